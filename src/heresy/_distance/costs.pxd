cimport cython
from libc.stdint cimport uint8_t

from heresy._distance.kinds cimport Kind


@cython.final
cdef class Costs:
    cdef readonly int gap, run, related, unrelated
    cdef int largest_gap
    cdef dict _gaps, _substitutions  # as they were given
    cdef uint8_t _gap_of[256]
    cdef bytes _owner
    cdef const uint8_t* _substitute  # [kind][kind], or NULL if no pair is singled out

    cdef uint8_t gap_cost(self, Kind kind, bint lengthens) noexcept nogil
    cdef uint8_t substitution(self, Kind a, Kind b) noexcept nogil


cdef Costs costs_or_default(object costs)
cdef int kind_of_character(object character) except -1
