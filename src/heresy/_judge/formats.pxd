# A few reference shapes that stand for the whole bag, grouped into formats.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t

from heresy._distance.panel cimport Panel, Token
from heresy._judge.alphabet cimport Shape
from heresy._judge.profile cimport Profile
from heresy._values.table cimport Table

cdef enum:
    MAX_REFERENCES = 32  # one AVX2 vector
    MAX_TOKENS = 64  # of a shape that are aligned

cdef struct Outline:
    int length
    Token tokens[<int>MAX_TOKENS]

cdef struct Distances:
    int32_t to[<int>MAX_REFERENCES]

cdef struct Neighbours:
    int format  # of the nearest reference
    double distance  # the mean, to the nearest part of the bag


@cython.final
cdef class Formats:
    cdef Profile profile
    cdef int count  # of references
    cdef int format_count
    cdef int64_t shape_ids[<int>MAX_REFERENCES]
    cdef double weights[<int>MAX_REFERENCES]  # 0 once turned away
    cdef double weight
    cdef double long_length  # a shape longer than this is overlong
    cdef int formats[<int>MAX_REFERENCES]
    cdef uint8_t in_core[<int>MAX_REFERENCES]
    cdef Outline outlines[<int>MAX_REFERENCES]
    cdef uint8_t costs[256]  # by slot
    cdef Panel panel

    cdef int choose(self, const Table* shapes) except -1 nogil
    cdef int classify(self, const Distances* of_shapes) except -1 nogil
    cdef int refine(self, const Distances* of_shapes, const uint8_t* is_heretic) except -1 nogil
    cdef void align(self, Shape shape, Distances* distances) noexcept nogil
    cdef Neighbours neighbours(self, const Distances* distances) noexcept nogil
    cdef void _outline(self, Shape shape, Outline* outline) noexcept nogil
    cdef void _find_long_length(self, const Table* shapes) noexcept nogil
    cdef int _build_panel(self) except -1 nogil
    cdef double _form_core(self, const Py_ssize_t* labels) noexcept nogil
