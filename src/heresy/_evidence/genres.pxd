# What sort of thing a shape is, to a reader who glances at it: a number, a code, a link or words.
#
# "West Point" among one-word towns has a new symbol, but is more of the same. "114" is not.

cimport cython
from libc.stdint cimport int64_t

from heresy._evidence.bag cimport Bag, Shape

cdef enum:
    NUMBER
    FIGURES  # digits with other marks than a number has
    CODE
    LINK  # a path, URL, domain or e-mail address
    ACRONYM
    CAPITALS
    CAPITALISED
    SMALL
    OTHER_SCRIPT
    GENRES

# Groups of genres.
cdef enum:
    DIGITS
    CODES
    WORDS
    GROUPS

cdef struct Look:
    int genre
    bint is_rough  # it has a mark where ordinary writing has none

# How a look fits into a bag. The numbers are 0 for the usual look.
cdef struct Kinship:
    int group
    bint is_more_words  # the value and most of the bag are words, and the value is not rough
    double rare_genre
    double rare_group
    double roughness
    double motley  # how many other genres are rare too, as where values of many columns were mixed
    double company  # how many distinct values of its genre there are, if it is the only rare one


@cython.final
cdef class Genres:
    cdef int64_t weights[<int>GENRES]
    cdef int64_t distinct[<int>GENRES]
    cdef int64_t rough  # the weight of such values
    # All this follows from the above.
    cdef int group  # of most of the bag
    cdef double roughness
    cdef Kinship usual
    cdef Kinship kinships[<int>GENRES]

    cdef int learn(self, Bag bag) except -1 nogil
    cdef Kinship kinship(self, Look look) noexcept nogil
    # The cause and the reason, if the group of a look is reason enough to convict it. Or None.
    cdef tuple describe(self, Look look)
    cdef void _derive(self) noexcept nogil


cdef Look look_of(Shape shape) noexcept nogil
