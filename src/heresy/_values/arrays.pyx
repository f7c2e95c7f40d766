"""Reads one-dimensional NumPy arrays."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.sequence cimport PySequence_Fast_ITEMS
from libc.stdint cimport int64_t, uint8_t, uint32_t

from heresy._values.column cimport BATCH_BYTES, Batch, Column, Text
from heresy._values.table cimport load64

cdef enum:
    SLICE_VALUES = 128  # how many values become objects before their size is known


cdef inline Py_ssize_t unpadded_size(const uint8_t* item, Py_ssize_t size) noexcept nogil:
    while size >= 8 and load64(item + size - 8) == 0:
        size -= 8
    while size and item[size - 1] == 0:
        size -= 1
    return size


@cython.final
cdef class PaddedColumn(Column):
    """An aligned array of dtype S, or of dtype U in native byte order, read in place."""

    cdef object array
    cdef Py_buffer view
    cdef bint is_unicode

    def __cinit__(self, array):
        PyObject_GetBuffer(array, &self.view, PyBUF_STRIDES)
        self.array, self.size = array, self.view.shape[0]
        self.is_unicode = array.dtype.kind == "U"

    def __dealloc__(self):
        PyBuffer_Release(&self.view)

    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t i, size, width = self.view.itemsize
        cdef const uint8_t* item
        for i in range(min(stop - start, BATCH_BYTES // (width + 1) + 1)):
            item = <const uint8_t*>self.view.buf + (start + i) * self.view.strides[0]
            size = unpadded_size(item, width)
            if self.is_unicode:
                batch.encode(item, sizeof(uint32_t), (size + 3) // 4, &batch.texts[i])
            else:
                batch.texts[i] = Text(item, size)
            batch.count += 1
        return 0

    cdef object value(self, Py_ssize_t index):
        return self.array.item(index)


@cython.final
cdef class SlicedColumn(Column):
    """Any other array, which NumPy turns into Python values a slice at a time."""

    cdef object array

    def __cinit__(self, array):
        self.array, self.size = array, len(array)

    cdef list values(self, Py_ssize_t start, Py_ssize_t stop):
        cdef list values = self.array[start:stop].tolist()
        if len(values) != stop - start:
            raise RuntimeError("the array of values shrank while it was being read")
        return values

    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef int64_t size = 0
        cdef Py_ssize_t i
        while start < stop and size < BATCH_BYTES:
            values = self.values(start, min(stop, start + SLICE_VALUES))
            batch.hold(values)
            for i in range(len(values)):
                batch.extend(PySequence_Fast_ITEMS(values) + i, 1, start + i)
                size += batch.texts[batch.count - 1].size
            start += len(values)
        return 0

    cdef object value(self, Py_ssize_t index):
        return self.values(index, index + 1)[0]
