# Every input becomes batches of UTF-8 texts, which can be read without the GIL.
#
#     column = as_column(values)                  stream = Stream(values)
#     batch = Batch()                             batch = Batch()
#     while start < column.size:                  while stream.read(batch):
#         start = column.read(batch, start, stop)     use(batch.texts, batch.count)
#         use(batch.texts, batch.count)

cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t

cdef extern from "Python.h":
    bint is_exact_str "PyUnicode_CheckExact"(PyObject*)
    bint is_exact_bytes "PyBytes_CheckExact"(PyObject*)
    bint is_compact_ascii "PyUnicode_IS_COMPACT_ASCII"(PyObject*)
    char* bytes_data "PyBytes_AS_STRING"(PyObject*)
    Py_ssize_t bytes_size "PyBytes_GET_SIZE"(PyObject*)

    ctypedef struct PyASCIIObject:
        Py_ssize_t length

cdef enum:
    MISSING = -1  # the size of a missing value's Text
    BATCH_VALUES = 2048  # few enough to stay in the cache from one pass to the next
    BATCH_BYTES = 1 << 20  # a batch ends with the value that passes this, so that Ctrl-C is heard

# Lone surrogates take three bytes, as with "surrogatepass". What came as bytes may be anything.
# There is no terminator and no padding: read nothing past `size`.
cdef struct Text:
    const uint8_t* data
    int64_t size


# Reusable, by one thread at a time. Texts last until it is refilled, if their source lives.
# To fill one by hand: `clear(n)`, write up to n `texts`, set `count`.
@cython.final
cdef class Batch:
    cdef Text* texts
    cdef Py_ssize_t count
    cdef Py_ssize_t _capacity
    cdef uint8_t* _free
    cdef uint8_t* _end
    cdef bytes _scratch
    cdef list _owners

    cdef int clear(self, Py_ssize_t capacity) except -1
    # Keeps an object that texts point into alive until the next `clear`.
    cdef int hold(self, object owner) except -1
    # Copies code points of 1, 2 or 4 bytes each into the batch, as UTF-8.
    cdef int encode(self, const void* codes, int width, Py_ssize_t length, Text* text) except -1
    # Appends Python values until BATCH_BYTES are passed. `index` is the first one's, for errors.
    cdef int extend(self, PyObject** values, Py_ssize_t count, Py_ssize_t index) except -1
    cdef int _convert(self, object value, Text* text, Py_ssize_t index) except -1


# Values that can be read again, in any order and from several threads, each with its own Batch.
# From Python: len(column), and column[index] for the original value.
# A list is copied as it is first read, so once read to its end the column never changes.
cdef class Column:
    cdef Py_ssize_t size

    # Fills the batch from `start` on, with at least one value and none from `stop` on, and
    # returns where to go on. Needs start < stop <= size. Raises on Ctrl-C and on a non-string.
    cdef Py_ssize_t read(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1
    # What a subclass provides. The batch comes cleared, with room for all that is asked for.
    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1
    cdef object value(self, Py_ssize_t index)
    # For a Stream whose source comes in pieces: the next piece. None unless overridden.
    cdef Column following(self)


# Values that are read once and not kept.
@cython.final
cdef class Stream:
    cdef object _source
    cdef Py_ssize_t _position

    # False at the end. If it raises, the batch holds the values that came before the fault.
    cdef bint read(self, Batch batch) except -1
    cdef int _read_column(self, Batch batch) except -1
    cdef int _read_list(self, Batch batch) except -1
    cdef int _read_iterator(self, Batch batch) except -1


cpdef Column as_column(object values)  # a Column is returned as it is

cdef object convert_value(object value, Text* text)


cdef inline bint point_at(PyObject* value, Text* text) noexcept:
    """Reads ASCII str and bytes in place. False for anything else."""
    if is_exact_str(value) and is_compact_ascii(value):
        text.data = <const uint8_t*>(<PyASCIIObject*>value + 1)
        text.size = (<PyASCIIObject*>value).length
        return True
    if is_exact_bytes(value):
        text.data = <const uint8_t*>bytes_data(value)
        text.size = bytes_size(value)
        return True
    return False


cdef inline object read_value(object value, Text* text):
    """Reads one value, or raises TypeError. Keep what it returns for as long as the text."""
    return value if point_at(<PyObject*>value, text) else convert_value(value, text)
