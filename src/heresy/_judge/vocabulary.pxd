# Literal letters, for bags that keep to a few words or to a fixed prefix.
#
# A value's word is its text with each number written "0", so "tt0405422" is the word "tt0".
# A word is odd only if it is one slip away from a much commoner one: being rare is not enough.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from heresy._census.census cimport Sample
from heresy._values.column cimport Text
from heresy._values.table cimport Table

cdef enum:
    MAX_WORD = 255  # bytes; a longer word is never odd
    WHOLE = MAX_WORD + 1  # the `reach` of a vocabulary of whole values
    # What was seen less often is not remembered, since it may be somebody's token or address.
    REMEMBERED = 5

cdef struct Spelling:
    const uint32_t* codes
    int length

# A common word that others are compared with.
cdef struct Anchor:
    Spelling spelling
    int64_t count
    int32_t word
    uint8_t is_label  # a short prefix of nearly all values, which no other letters may replace
    uint64_t open  # a bit for each place, modulo 64, where honest words differ from it

cdef struct Slip:
    const Anchor* anchor  # NULL if there is no slip
    int place  # in the anchor, of the first difference
    double log_odds


@cython.final
cdef class Vocabulary:
    cdef int reach  # how many bytes of a word count
    cdef Table words
    cdef Slip* slips  # by word
    cdef Anchor* anchors  # by length, then commonest first
    cdef int anchor_count
    cdef int32_t first_of_length[<int>MAX_WORD + 3]
    cdef uint32_t* _codes

    cdef Slip slip(self, Text text) noexcept nogil
    cdef str word(self, int64_t id)
    cdef int _learn(self, Sample sample) except -1 nogil
    cdef int _count_words(self, Sample sample) except -1 nogil
    cdef int _spell_anchors(self) except -1 nogil
    cdef void _sort_anchors(self) noexcept nogil
    cdef void _mark_anchors(self, int64_t weight) noexcept nogil
    cdef int _settle(self) except -1 nogil
    cdef Slip _find_slip(self, const uint8_t* word, int size, int64_t count) noexcept nogil
    cdef bint _has_rival(self, const Anchor* anchor, int place) noexcept nogil


cdef Vocabulary learn_vocabulary(Sample sample)  # None if letters say nothing in this bag
