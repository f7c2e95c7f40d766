cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memcpy

from heresy._values.column cimport Column, Text

cdef struct Cell:
    uint32_t end  # in `data`; it starts where the one before ends
    uint32_t record


@cython.final
cdef class Cells(Column):
    cdef uint8_t* data
    cdef Cell* cells
    cdef Py_ssize_t used
    cdef Py_ssize_t data_capacity
    cdef Py_ssize_t cell_capacity

    cdef int grow(self, Py_ssize_t size) except -1


@cython.final
cdef class Records:
    cdef readonly dict fields
    cdef readonly dict context
    cdef readonly list malformed
    cdef int64_t* lines
    cdef Py_ssize_t count
    cdef Py_ssize_t capacity
    cdef set names

    cpdef Cells cells(self, str name)
    cpdef Py_ssize_t begin(self, int64_t line) except -1
    cpdef add(self, str name, object value, Py_ssize_t record)
    cdef int add_plain(self, str name, object value, Py_ssize_t record) except -1
    cpdef reject(self, int64_t line, bytes text, str reason)


cdef inline Text between(const uint8_t* start, const uint8_t* end) noexcept nogil:
    cdef Text text
    text.data, text.size = start, end - start
    return text


cdef inline Text text_at(Cells cells, Py_ssize_t index) noexcept:
    cdef uint32_t start = cells.cells[index - 1].end if index else 0
    return between(cells.data + start, cells.data + cells.cells[index].end)


cdef inline uint8_t* reserve(Cells cells, Py_ssize_t size) except NULL:
    """Where to write the next cell, of at most this size, before `commit`."""
    if cells.size == cells.cell_capacity or size >= cells.data_capacity - cells.used:
        cells.grow(size)
    return cells.data + cells.used


cdef inline void commit(Cells cells, Py_ssize_t size, Py_ssize_t record) noexcept:
    cells.used += size
    cells.cells[cells.size].end = <uint32_t>cells.used
    cells.cells[cells.size].record = <uint32_t>record
    cells.size += 1


cdef inline int append(Cells cells, Text text, Py_ssize_t record) except -1:
    memcpy(reserve(cells, text.size), text.data, text.size)
    commit(cells, text.size, record)
    return 0
