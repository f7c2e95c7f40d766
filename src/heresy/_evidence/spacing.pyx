"""Spacing: spaces at the start or end of a value, or several in a row, where few have them."""

cimport cython
from libc.stdint cimport int64_t

from heresy._evidence.bag cimport Bag, Value
from heresy._evidence.evidence cimport (
    Clue,
    Evidence,
    Weights,
    no_clue,
    replaced,
    so_many,
    text_of,
)
from heresy._system.interrupt cimport count_steps

import re

from heresy._evidence.checks import checked_reals

cdef enum:
    LEADING
    TRAILING
    DOUBLED
    CAUSES

cpdef enum _Term:
    BIAS
    SHARE
    IS_DOUBLED
    AFTER_SENTENCE

cdef Weights WEIGHTS = Weights("spacing", _Term)
cdef tuple WORDS = (
    ("spaces at the start", "starts with a space"),
    ("spaces at the end", "ends with a space"),
    ("doubled spaces", "has several spaces in a row"),
)
cdef object SPACES = re.compile("  +")


cdef inline int64_t find_doubled(const Value* value) noexcept nogil:
    """Where two spaces first stand in a row, or -1."""
    cdef const unsigned char* data = value.text.data
    cdef int64_t at
    cdef unsigned char is_found = False
    for at in range(value.text.size - 1):  # with no branch, so that it is vectorised
        is_found |= (data[at] == b" ") & (data[at + 1] == b" ")
    if is_found:
        for at in range(value.text.size - 1):
            if data[at] == b" " and data[at + 1] == b" ":
                return at
    return -1


cdef inline Clue find(const Value* value, int cause) noexcept nogil:
    """The spaces of one cause. They end where they start if there are none."""
    cdef Clue clue = no_clue()
    cdef int64_t leading = value.text.data - value.whole.data
    clue.cause = cause
    if cause == LEADING:
        clue.start = -leading
    elif cause == TRAILING:
        clue.start, clue.end = value.text.size, value.whole.size - leading
    else:
        clue.start = clue.end = find_doubled(value)
        while clue.end >= 0 and value.text.data[clue.end] == b" ":
            clue.end += 1
    return clue


@cython.final
cdef class Spacing(Evidence):
    name = "spacing"

    cdef double shares[<int>CAUSES]  # of the values that have such spaces

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t[<int>CAUSES] weights = [0, 0, 0]
        cdef int64_t i
        cdef int cause
        cdef Clue clue
        for i in range(bag.count):
            for cause in range(CAUSES):
                clue = find(&bag.values[i], cause)
                weights[cause] += bag.weights[i] * (clue.start < clue.end)
            count_steps(&bag.unchecked, bag.values[i].whole.size)
        for cause in range(CAUSES):
            self.shares[cause] = weights[cause] / <double>max(1, bag.weight)
        # Later sorts never see the spaces at the ends, but could take doubled ones for the norm.
        for i in range(bag.count if weights[<int>DOUBLED] else 0):
            if find_doubled(&bag.values[i]) >= 0 and self.shares[<int>DOUBLED] < 0.5:
                bag.set_aside(i)
        return True

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue, gravest = no_clue()
        cdef double[AFTER_SENTENCE + 1] terms
        cdef int cause
        for cause in range(LEADING if value.text.size < value.whole.size else DOUBLED, CAUSES):
            clue = find(value, cause)
            if clue.start == clue.end or self.shares[cause] >= 0.5:
                continue
            terms[<int>BIAS] = 1
            terms[<int>SHARE] = self.shares[cause]
            terms[<int>IS_DOUBLED] = cause == DOUBLED
            terms[<int>AFTER_SENTENCE] = (
                cause == DOUBLED and value.text.data[clue.start - 1] in b".?!"
            )
            clue.log_odds = WEIGHTS.weigh(terms, value)
            if clue.log_odds > gravest.log_odds:
                gravest = clue
        return gravest

    cdef tuple explain(self, const Value* value, Clue* clue):
        cause, reason = WORDS[clue.cause]
        share = self.shares[clue.cause]
        return "damage", cause, f"{reason}, unlike {so_many(1 - share)}{' of values' * (share > 0)}"

    cdef str suggest(self, const Value* value, Clue clue):
        if clue.cause == DOUBLED:
            return replaced(value, 0, value.text.size, SPACES.sub(" ", text_of(value)))
        return replaced(value, clue.start, clue.end, "")

    def state(self):
        return {"shares": self.shares}

    def restore(self, state):
        self.shares = checked_reals(state["shares"], CAUSES, 0, 1)
