"""Truncation: values that were cut off at a field's width, so that too many have that length."""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t

from heresy._distance.kinds cimport Kind, is_letter
from heresy._evidence.bag cimport Bag, Shape, Value
from heresy._evidence.digests cimport Digests, digest, look_up
from heresy._evidence.evidence cimport Clue, Evidence, Weights, no_clue
from heresy._evidence.letters cimport MAX_WORD, Word, extended, next_word
from heresy._system.interrupt cimport count_steps

from heresy._evidence.checks import checked, checked_real

cdef enum:
    LEAST_WIDTH = 12
    MAX_WIDTH = 4096
    MANY = 2000  # among so many distinct values, a width would cut more than one
    NEARBY = 5  # so many shorter lengths say how many values to expect at the longest

# What the shorter values say of the last word of a longest one.
cdef enum:
    UNKNOWN = 1
    WHOLE = 2
    BEGINNING = 4

cdef double EXCESS = 2.2  # times as many values as expected make any width suspect

cpdef enum _Term:
    BIAS
    IS_ROUND
    SHARE
    ENDS_WHOLE
    ENDS_IN_BEGINNING
    ENDS_IN_STUB
    CUT_SHARE
    VARIETY

cdef Weights WEIGHTS = Weights("truncation", _Term)


cdef inline bint is_round(int64_t width) noexcept nogil:
    return width % 10 == 0 or width in (15, 25, 32, 35, 64, 75, 128, 254, 255, 256)


cdef inline bint is_stub(Shape shape) noexcept nogil:
    """Whether the word that ends a shape has only one letter or two."""
    cdef const Kind* end = shape.kinds + shape.length
    return not (is_letter(end[-2]) and is_letter(end[-3]))


cdef uint64_t key_of_last_word(const Value* value) noexcept nogil:
    """Or 0 if the value does not end in one."""
    cdef Word word
    word.end = 0
    while next_word(value.text, &word):
        if word.end == value.text.size:
            return digest(word.hash, 0)
    return 0


@cython.final
cdef class Truncation(Evidence):
    name = "truncation"

    cdef int64_t width
    cdef double share  # of the distinct values that have it
    cdef double variety  # the logarithm of their number
    cdef double cut_share  # of the longest values, that plainly end in the middle of a word
    cdef Digests endings

    def __cinit__(self):
        self.endings = Digests()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t i, short, longest = 0, nearby = 0, cut = 0
        cdef uint64_t key
        for i in range(bag.count):
            self.width = max(self.width, bag.values[i].shape.length if bag.weights[i] else 0)
        if not LEAST_WIDTH <= self.width <= MAX_WIDTH or bag.kind_map.noise:
            return False
        for i in range(bag.count):
            short = self.width - bag.values[i].shape.length if bag.weights[i] else -1
            longest += short == 0
            nearby += 0 < short <= NEARBY
        self.share = longest / <double>bag.distinct
        self.variety = log(min(bag.distinct, 1000) / 50.0)
        cdef double expected = 0.5 + nearby / <double>NEARBY
        if self.share >= 0.5 or longest < expected * (1 if is_round(self.width) else EXCESS):
            return False
        if longest == 1 and bag.distinct > MANY:
            return False
        for i in range(bag.count):
            if bag.weights[i] and bag.values[i].shape.length == self.width:
                key = key_of_last_word(&bag.values[i])
                if key:
                    self.endings.at(key)[0] = UNKNOWN
        if self.endings.count:
            self.look_for_endings(bag)
        for i in range(bag.count):
            if bag.weights[i] and bag.values[i].shape.length == self.width:
                key = key_of_last_word(&bag.values[i])
                cut += look_up(self.endings, key) & (WHOLE | BEGINNING) == BEGINNING
        self.cut_share = cut / (longest + 1.0)
        return self.endings.count > 0

    cdef int look_for_endings(self, Bag bag) except -1 nogil:
        cdef int64_t i
        cdef uint64_t hash
        cdef int at, ending
        cdef Word word
        for i in range(bag.count):
            word.end = 0
            while bag.weights[i] and next_word(bag.values[i].text, &word):
                if word.end == bag.values[i].text.size and bag.values[i].shape.length == self.width:
                    break
                hash = 0
                for at in range(min(word.length, <int>MAX_WORD)):
                    hash = extended(hash, word.letters[at])
                    if look_up(self.endings, digest(hash, 0)):
                        ending = WHOLE if at + 1 == word.length else BEGINNING
                        self.endings.at(digest(hash, 0))[0] |= ending
            count_steps(&bag.unchecked, 8 * word.end)
        return 0

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return shape.length == self.width

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef double[VARIETY + 1] terms
        if value.shape.length != self.width:
            return no_clue()
        cdef uint64_t key = key_of_last_word(value)
        cdef int64_t ending = key and look_up(self.endings, key)
        terms[<int>BIAS] = 1
        terms[<int>IS_ROUND] = is_round(self.width)
        terms[<int>SHARE] = self.share
        terms[<int>ENDS_WHOLE] = ending & WHOLE > 0
        terms[<int>ENDS_IN_BEGINNING] = ending & (WHOLE | BEGINNING) == BEGINNING
        terms[<int>ENDS_IN_STUB] = key != 0 and not ending & WHOLE and is_stub(value.shape)
        terms[<int>CUT_SHARE] = self.cut_share
        terms[<int>VARIETY] = self.variety
        return Clue(WEIGHTS.weigh(terms, value), False, 0, value.text.size, value.text.size)

    cdef tuple explain(self, const Value* value, Clue* clue):
        reason = f"seems cut off at {self.width:,} characters, which no value exceeds"
        return "damage", f"text cut off at {self.width:,} characters", reason

    def state(self):
        return {
            "width": self.width,
            "share": self.share,
            "cut_share": self.cut_share,
            "variety": self.variety,
            "endings": self.endings.state(),
        }

    def restore(self, state):
        self.width = checked(state["width"], LEAST_WIDTH, MAX_WIDTH)
        self.share = checked_real(state["share"], 0, 1)
        self.cut_share = checked_real(state["cut_share"], 0, 1)
        self.variety = checked_real(state["variety"], -9, 9)
        self.endings.restore(state["endings"])
