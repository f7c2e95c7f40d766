# The one scorer. Once learned or restored, a Judge never changes, so threads can share it.

cimport cython
from libc.stdint cimport int8_t, int64_t

from heresy._distance.kinds cimport Kind
from heresy._judge.alphabet cimport Alphabet, Shape
from heresy._judge.formats cimport MAX_REFERENCES, Distances, Formats
from heresy._judge.profile cimport Profile, Reading
from heresy._judge.rule cimport Clues
from heresy._judge.vocabulary cimport Vocabulary
from heresy._values.column cimport Text
from heresy._values.table cimport Table

cdef struct Evidence:
    Clues clues
    Reading reading
    int format


@cython.final
cdef class Judge:
    cdef Clues weights  # the rule's, scaled to this bag
    cdef Alphabet alphabet
    cdef Profile profile
    cdef Formats formats
    cdef Vocabulary vocabulary  # or None
    cdef double priors[<int>MAX_REFERENCES]  # by format: the log-odds before any clue
    cdef double highest_prior
    cdef Table shapes  # familiar ones, with their weights
    cdef double* shape_scores
    cdef int8_t* shape_formats

    cdef int allocate_memo(self) except -1 nogil
    cdef void examine(self, Shape shape, Evidence* evidence) noexcept nogil
    cdef void place(self, const Distances* distances, Evidence* evidence) noexcept nogil
    cdef double log_odds(self, const Evidence* evidence) noexcept nogil
    cdef double score_shape(self, Shape shape) noexcept nogil
    cdef double score(self, Text text) except -1 nogil
    cdef double _score(self, Text text, Kind* room) noexcept nogil
    cdef double _unaligned_log_odds(self, const Evidence* evidence) noexcept nogil
    cdef bint _is_plainly_honest(self, const Evidence* evidence) noexcept nogil
