cimport cython
from libc.stdint cimport int32_t, int64_t

from heresy._distance.align cimport Alphabet
from heresy._distance.panel cimport Panel
from heresy._distance.shapes cimport Shapes


# Shapes laid out to be measured against, by one thread at a time. `ids` must outlive it.
@cython.final
cdef class Targets:
    cdef Shapes shapes
    cdef const Py_ssize_t* ids
    cdef Py_ssize_t count
    cdef int64_t _steps_per_symbol
    cdef Alphabet _alphabet
    cdef Panel _panel
    cdef bint _has_giants
    cdef void* _scratch

    # Once, with at most a tile's width of shapes.
    cdef int lay_out(self, const Py_ssize_t* ids, Py_ssize_t count) except -1 nogil
    cdef int64_t steps(self, Py_ssize_t query) noexcept nogil
    cdef int fill(
        self, const Py_ssize_t* queries, Py_ssize_t count, int32_t* out, Py_ssize_t stride
    ) except -1 nogil


# The distances from any one of some shapes to them all, aligned on demand.
@cython.final
cdef class Rows:
    cdef const Py_ssize_t[::1] _ids
    cdef list _owners
    cdef void** _parts  # the Targets in `_owners`, for use without the GIL
    cdef int32_t* _row
    cdef int64_t _unchecked

    cdef const int32_t* read(self, Py_ssize_t item) except NULL nogil


cdef int check_cells(int64_t first, int64_t second) except -1
cdef int32_t pair_distance(
    Shapes shapes, const Alphabet* alphabet, Py_ssize_t a, Py_ssize_t b
) except -1 nogil
