# How a bag writes its numbers, and how large they are.

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from heresy._evidence.bag cimport Bag
from heresy._evidence.digests cimport Digests
from heresy._evidence.numerals cimport Numeral
from heresy._evidence.scale cimport Scale

# What is counted. The first few are counted for each width, unit, mark and so on.
cdef enum:
    DIGITS
    PLACES
    UNIT
    POINT
    PADDED_TO
    SENTINELS
    PADDED  # those with a leading zero
    LARGE  # those of four digits or more
    GROUPED
    NEGATIVE

cdef enum:
    MAX_DIGITS = 48


@cython.final
cdef class Notation:
    cdef Digests counts
    cdef Scale scale  # without what may be sentinels
    cdef int64_t weight  # of the bag
    cdef int64_t numbers  # of its numbers
    cdef int64_t distinct
    cdef uint64_t unit  # the commonest of each
    cdef uint8_t point
    cdef int width
    cdef int places
    cdef int code_width  # if they are codes that may start with zeros, and otherwise 0
    cdef bint is_years
    # All this follows from the above.
    cdef double width_shares[MAX_DIGITS + 1]
    cdef double places_shares[MAX_DIGITS + 1]
    cdef double width_share
    cdef double places_share
    cdef int most_digits
    cdef bint groups
    cdef bint is_padded
    cdef bint needs_minus

    # False unless most of the bag is numbers.
    cdef bint learn(self, Bag bag) except -1 nogil
    cdef int64_t count(self, int tally, uint64_t which) noexcept nogil
    cdef double share(self, int tally, uint64_t which) noexcept nogil
    cdef int64_t count_of_sentinel(self, const Numeral* numeral) noexcept nogil
    # Whether it lies clear of the other numbers, and whether so far that it can be none of them.
    cdef bint is_apart(self, const Numeral* numeral) noexcept nogil
    cdef bint is_surely_sentinel(self, const Numeral* numeral) noexcept nogil
    # Whether a number of this size is the natural tail of the bag's, or where they count to next.
    cdef bint may_grow_to(self, const Numeral* numeral) noexcept nogil
    cdef Py_ssize_t _find_point(self, Bag bag) noexcept nogil
    cdef int _count_numbers(self, Bag bag, double* drawn, Py_ssize_t stride) except -1 nogil
    cdef int _add(self, int tally, uint64_t which, int64_t weight) except -1 nogil
    cdef void _find_code_width(self, Bag bag) noexcept nogil
    cdef bint _looks_stripped(self, Bag bag) noexcept nogil
    cdef void _derive(self) noexcept nogil


cdef inline bint may_be_sentinel(const Numeral* numeral) noexcept nogil:
    return numeral.is_all_nines or numeral.number == 0 or numeral.number == -1
