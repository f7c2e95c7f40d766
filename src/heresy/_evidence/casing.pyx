"""Casing: a value in capitals, or in lower case, where the bag's values are written otherwise."""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint64_t

from heresy._distance.kinds cimport DIGIT, SPACE
from heresy._evidence.bag cimport Bag, Shape, Value, holds, shape_at
from heresy._evidence.digests cimport Digests, Wordbook, digest, look_up
from heresy._evidence.evidence cimport (
    SURE,
    Clue,
    Evidence,
    Weights,
    is_clear_minority,
    no_clue,
    replaced,
    so_many,
    text_of,
)
from heresy._evidence.fingerprints cimport CASE, fingerprint_of
from heresy._system.interrupt cimport count_steps

import re

from heresy._distance import kinds
from heresy._evidence.checks import checked_real, checked_reals

cdef enum:
    UNCASED
    CAPITALS
    SMALL
    CAPITALISED  # both cases, and the first letter is a capital
    STARTS_SMALL  # both cases, as in "de Gaulle" and in "dE gAULLE"
    STYLES

cdef enum:
    MAX_ACRONYM = 4  # letters
    WITNESSES = 4  # so many distinct values must keep a case for it to be a convention
    MAX_DISTINCT = 4096  # values among which twins are looked for
    SOUGHT = 1
    FOUND = 2

cdef double CLEAR = 0.8  # of the values of several words, for a way of capitalising them

cpdef enum _Term:
    BIAS
    RARITY
    VARIETY
    FEW_LETTERS
    HAS_DIGITS
    AMONG_CAPITALS
    PARTLY_CAPITALS
    IS_CAPITALS
    LONG_CAPITALS
    WORDS_IN_CAPITALS
    HAS_TWIN

cdef Weights WEIGHTS = Weights("casing", _Term)
cdef tuple NAMES = ("uncased", "in capitals", "in lower case", "capitalised", "in mixed case")
# Neither acronyms, nor the small words of titles, nor names such as "McCoy".
cdef object PLAIN_WORDS = re.compile(r"(?i)(?:(?:(?!mc|mac)[^\W\d_]{4,}|\d+)(?: |$))+")
cdef uint8_t[256] case_of

cdef struct Letters:
    int64_t capitals
    int64_t small
    int64_t longest_word


cdef int fill_table() except -1:
    for kind, example in enumerate(kinds.EXAMPLES):
        case_of[kind] = CAPITALS if example.isupper() else SMALL if example.islower() else UNCASED
    return 0


fill_table()


cdef int style_of(Shape shape) noexcept nogil:
    cdef int64_t i
    cdef uint8_t first = UNCASED, cases = UNCASED
    for i in range(shape.length):
        first = first or case_of[shape.kinds[i]]
        cases |= case_of[shape.kinds[i]]
        if cases == CAPITALISED:
            return STARTS_SMALL if first == SMALL and not holds(shape, DIGIT) else CAPITALISED
    return cases


cdef Letters letters_of(Shape shape) noexcept nogil:
    cdef Letters letters = Letters(0, 0, 0)
    cdef int64_t i, length = 0
    for i in range(shape.length):
        length = length + 1 if case_of[shape.kinds[i]] else 0
        letters.capitals += case_of[shape.kinds[i]] == CAPITALS
        letters.small += case_of[shape.kinds[i]] == SMALL
        letters.longest_word = max(letters.longest_word, length)
    return letters


cdef int case_of_last_word(Shape shape) noexcept nogil:
    """That of its first letter, or UNCASED if there is only one word."""
    cdef int64_t at = shape.length - 1
    while at > 0 and shape.kinds[at - 1] != SPACE:
        at -= 1
    return case_of[shape.kinds[at]] if at > 0 else UNCASED


cdef inline uint64_t key_of(const Value* value) noexcept nogil:
    return digest(fingerprint_of(value.text).hashes[<int>CASE], 0)


@cython.final
cdef class Casing(Evidence):
    name = "casing"

    cdef double shares[<int>STYLES]  # of the values that have cased letters
    cdef double titled  # the share of the capitalised values whose last word is capitalised too
    cdef double variety  # the logarithm of the number of distinct values
    cdef int usual
    cdef Digests twins  # values in an odd case that the bag also has in the usual one
    cdef Wordbook wordbook

    def __cinit__(self):
        self.twins, self.wordbook = Digests(), Wordbook()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t[<int>STYLES] weights = [0, 0, 0, 0, 0], last_words = [0, 0, 0, 0, 0]
        cdef int64_t id, cased
        cdef int style
        for id in range(bag.shapes.count):
            style = style_of(shape_at(&bag.shapes, id))
            weights[style] += bag.shapes.entries[id].count
            if style == CAPITALISED and bag.shapes.entries[id].count:
                last_words[case_of_last_word(shape_at(&bag.shapes, id))] += 1
            count_steps(&bag.unchecked, bag.shapes.entries[id].size)
        cased = bag.weight - weights[<int>UNCASED]
        if cased < 5 or 4 * cased < bag.weight:
            return False
        for style in range(CAPITALS, STYLES):
            self.shares[style] = weights[style] / <double>cased
        self.titled = (last_words[<int>CAPITALS] + 0.5) / (
            last_words[<int>CAPITALS] + last_words[<int>SMALL] + 1
        )
        self.variety = log(min(bag.distinct, 1000) / 50.0)
        self.find_usual()
        if self.shares[self.usual] <= 0.5 or self.usual == STARTS_SMALL or not self.is_kept(bag):
            return False
        if self.shares[self.usual] < 1 and bag.distinct <= MAX_DISTINCT:
            self.find_twins(bag)
        return True

    cdef bint is_kept(self, Bag bag) except -1 nogil:
        """Whether many values keep the usual case, and not one that recurs, or only acronyms."""
        cdef int64_t i, keepers = 0, others = 0
        cdef int style
        cdef Shape shape
        for i in range(bag.count):
            shape = bag.values[i].shape
            style = style_of(shape) if bag.weights[i] else UNCASED
            if style != CAPITALS or shape.length > MAX_ACRONYM:
                keepers += style == self.usual
                others += style not in (UNCASED, self.usual)
            count_steps(&bag.unchecked, shape.length)
        return keepers >= max(<int64_t>WITNESSES, others)

    cdef int find_twins(self, Bag bag) except -1 nogil:
        cdef int64_t i
        cdef uint64_t key
        for i in range(bag.count):
            if bag.weights[i] and self.is_odd(style_of(bag.values[i].shape)):
                self.twins.at(key_of(&bag.values[i]))[0] = SOUGHT
            count_steps(&bag.unchecked, 16 * bag.values[i].text.size)
        for i in range(bag.count if self.twins.count else 0):
            if bag.weights[i] and style_of(bag.values[i].shape) == self.usual:
                key = key_of(&bag.values[i])
                if look_up(self.twins, key):
                    self.twins.at(key)[0] = FOUND
                    self.wordbook.offer(key, bag.values[i].text, bag.weights[i])
            count_steps(&bag.unchecked, 16 * bag.values[i].text.size)
        return self.twins.keep_from(FOUND)

    cdef bint is_odd(self, int style) noexcept nogil:
        return style != UNCASED and is_clear_minority(self.shares[style], self.shares[self.usual])

    cdef void find_usual(self) noexcept nogil:
        cdef int style
        for style in range(CAPITALS, STYLES):
            if self.shares[style] > self.shares[self.usual]:
                self.usual = style

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return self.twins.count and self.is_odd(style_of(shape))

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef int own = style_of(value.shape)
        cdef double[HAS_TWIN + 1] terms
        if not self.is_odd(own):
            return no_clue()
        cdef Letters letters = letters_of(value.shape)
        cdef double count = letters.capitals + letters.small
        if self.usual != CAPITALS and own == STARTS_SMALL and letters.capitals <= 2 * letters.small:
            return no_clue()  # "de Gaulle" is right as it is
        if self.usual == CAPITALISED and own == SMALL and value.shape.kinds[0] == DIGIT:
            return no_clue()  # "17 days ago" has no first letter to capitalise
        terms[<int>BIAS] = 1
        terms[<int>RARITY] = -log(self.shares[own] + 0.003)
        terms[<int>VARIETY] = self.variety
        terms[<int>FEW_LETTERS] = 3 / max(3, count)
        terms[<int>HAS_DIGITS] = holds(value.shape, DIGIT)
        terms[<int>AMONG_CAPITALS] = self.usual == CAPITALS
        terms[<int>PARTLY_CAPITALS] = (self.usual == CAPITALS) * letters.capitals / count
        terms[<int>IS_CAPITALS] = own == CAPITALS
        terms[<int>LONG_CAPITALS] = (own == CAPITALS) * min(letters.longest_word, 8) / 8.0
        terms[<int>WORDS_IN_CAPITALS] = (
            own == CAPITALS and letters.longest_word > 3 and holds(value.shape, SPACE)
        )
        terms[<int>HAS_TWIN] = self.twins.count and look_up(self.twins, key_of(value)) > 0
        return Clue(WEIGHTS.weigh(terms, value), False, own, 0, value.text.size)

    cdef tuple explain(self, const Value* value, Clue* clue):
        own = NAMES[STARTS_SMALL if clue.cause == CAPITALISED else clue.cause]
        usual = f"{so_many(self.shares[self.usual])} are {NAMES[self.usual]}"
        return "format", own.removeprefix("in "), f"is {own}, where {usual}"

    cdef str suggest(self, const Value* value, Clue clue):
        text, mended = text_of(value), self.wordbook.recall(key_of(value))
        if mended is None or mended.casefold() != text.casefold():
            mended = self.recased(text, clue.cause) if clue.log_odds > SURE / 2.0 else None
        return None if mended is None else replaced(value, 0, value.text.size, mended)

    cdef str recased(self, str text, int own):
        if self.usual == CAPITALS:
            return text.upper()
        if self.usual == SMALL:
            return text.lower() if text == text.capitalize() else None
        if own == STARTS_SMALL:
            return text.swapcase()
        if not PLAIN_WORDS.fullmatch(text) or own == CAPITALS and len(text) < 7:
            return None
        if text.title() == text.capitalize() or self.titled > CLEAR:
            return text.title()
        return text.capitalize() if own == SMALL and self.titled < 1 - CLEAR else None

    def state(self):
        return {
            "shares": self.shares,
            "titled": self.titled,
            "variety": self.variety,
            "twins": self.twins.state(),
        }

    def restore(self, state):
        self.shares = checked_reals(state["shares"], STYLES, 0, 1)
        self.titled = checked_real(state["titled"], 0, 1)
        self.variety = checked_real(state["variety"], -9, 9)
        self.twins.restore(state["twins"])
        self.find_usual()
