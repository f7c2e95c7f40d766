"""Wording: one word of a longer value, in another form than the bag nearly always gives it.

Such as "Road" where the other addresses have "Rd", or "river" where the others have "River".
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t

from heresy._distance.kinds cimport SPACE
from heresy._evidence.bag cimport Bag, Shape, Value, holds
from heresy._evidence.digests cimport Digests, Wordbook, digest, digest_text, look_up
from heresy._evidence.evidence cimport (
    SURE,
    Clue,
    Evidence,
    Weights,
    decoded,
    no_clue,
    replaced,
    text_of,
)
from heresy._evidence.fingerprints cimport (
    ABBREVIATION,
    CASE,
    PUNCTUATION,
    Fingerprint,
    fingerprint_of,
)
from heresy._system.interrupt cimport count_steps
from heresy._values.column cimport Text

from heresy._display import quoted
from heresy._evidence.checks import checked_real

# The salts of keys, besides the levels of a fingerprint.
cdef enum:
    EXACT = ABBREVIATION + 1
    TWINS

cdef enum:
    MAX_LENGTH = 80  # of a name or an address; prose has no fixed wording
    MAX_DISTINCT = 4096  # values that are read; a larger bag is drawn from
    USUAL = 3  # so many distinct values give a form to a word
    RARER = 3  # times, for another form to be odd

cpdef enum _Term:
    BIAS
    RATIO
    OWN_COUNT
    IS_PUNCTUATION
    IS_ABBREVIATION
    IS_LAST
    HAS_TWIN
    UNTIDINESS

cdef Weights WEIGHTS = Weights("wording", _Term)


cdef inline bint next_token(Text text, int64_t* at, Text* token) noexcept nogil:
    """Moves to what stands between the next spaces, without the marks that part clauses."""
    while at[0] < text.size and text.data[at[0]] in b' ,;:()"':
        at[0] += 1
    token.data = text.data + at[0]
    while at[0] < text.size and text.data[at[0]] not in b' ,;:()"':
        at[0] += 1
    token.size = text.data + at[0] - token.data
    return token.size > 0


cdef inline uint64_t key_of(const Fingerprint* fingerprint, int level) noexcept nogil:
    return digest(fingerprint.hashes[level], level)


@cython.final
cdef class Wording(Evidence):
    name = "wording"

    cdef Digests counts  # of the distinct values with each form, and with each word's commonest
    cdef double untidiness  # the share of the values that have an odd form
    cdef Wordbook wordbook

    def __cinit__(self):
        self.counts, self.wordbook = Digests(), Wordbook()

    cdef bint is_read(self, Bag bag, Py_ssize_t index) noexcept nogil:
        return bag.weights[index] and self.reads_text(bag.values[index].shape) and (
            (digest_text(bag.values[index].text, 0) >> 1) % (1 + bag.count // MAX_DISTINCT) == 0
        )

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t i, at, read = 0, untidy = 0
        cdef Text token
        for i in range(bag.count):
            at = 0 if self.is_read(bag, i) else bag.values[i].text.size
            read += at == 0
            while next_token(bag.values[i].text, &at, &token):
                self.counts.at(digest_text(token, EXACT))[0] += 1
        if self.counts.most() < max(<int64_t>USUAL, read // 50):
            return False
        self.counts.keep_from(2)
        for i in range(bag.count):
            if self.is_read(bag, i):
                self.add_forms(bag.values[i].text)
                count_steps(&bag.unchecked, 16 * bag.values[i].text.size)
        self.counts.keep_from(2)
        for i in range(bag.count):
            untidy += self.is_read(bag, i) and self.examine(&bag.values[i]).end > 0
        self.untidiness = untidy / <double>read
        return self.wordbook.ids.count > 0

    cdef int add_forms(self, Text text) except -1 nogil:
        cdef Fingerprint fingerprint = fingerprint_of(text)
        cdef int64_t count, at = 0
        cdef int64_t* most
        cdef int level
        cdef Text token
        self.counts.at(digest(fingerprint.hashes[<int>ABBREVIATION], TWINS))[0] += 1
        while next_token(text, &at, &token):
            count = look_up(self.counts, digest_text(token, EXACT))
            if count >= USUAL:
                fingerprint = fingerprint_of(token)
                for level in range(ABBREVIATION + 1 if fingerprint.letters else 0):
                    most = self.counts.at(key_of(&fingerprint, level))
                    most[0] = max(most[0], count)
                self.wordbook.offer(key_of(&fingerprint, ABBREVIATION), token, count)
        return 0

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return shape.length <= MAX_LENGTH and holds(shape, SPACE)

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue = no_clue()
        cdef int64_t start, at = 0 if self.reads_text(value.shape) else value.text.size
        cdef double log_odds
        cdef Text token
        while next_token(value.text, &at, &token):
            log_odds, start = self.weigh(value, token), at - token.size
            if log_odds > clue.log_odds:
                clue = Clue(log_odds, False, 0, start, at)
        return clue

    cdef double weigh(self, const Value* value, Text token) noexcept nogil:
        cdef double[UNTIDINESS + 1] terms
        cdef Fingerprint fingerprint = fingerprint_of(token)
        cdef int64_t most = look_up(self.counts, key_of(&fingerprint, ABBREVIATION))
        cdef int64_t own = max(1, most and look_up(self.counts, digest_text(token, EXACT)))
        if most < RARER * own or fingerprint.letters == 0:
            return no_clue().log_odds
        cdef bint is_case = look_up(self.counts, key_of(&fingerprint, CASE)) == most
        cdef bint is_spelt_alike = look_up(self.counts, key_of(&fingerprint, PUNCTUATION)) == most
        terms[<int>BIAS] = 1
        terms[<int>RATIO] = min(5, log(most / <double>own))
        terms[<int>OWN_COUNT] = log(own)
        terms[<int>IS_PUNCTUATION] = is_spelt_alike and not is_case
        terms[<int>IS_ABBREVIATION] = not is_spelt_alike
        terms[<int>IS_LAST] = token.data + token.size == value.text.data + value.text.size
        fingerprint = fingerprint_of(value.text)
        cdef uint64_t twins = digest(fingerprint.hashes[<int>ABBREVIATION], TWINS)
        terms[<int>HAS_TWIN] = look_up(self.counts, twins) > 1
        terms[<int>UNTIDINESS] = log(self.untidiness + 0.003)
        return WEIGHTS.weigh(terms, value)

    cdef str meant(self, const Value* value, const Clue* clue):
        cdef Text token = Text(value.text.data + clue.start, clue.end - clue.start)
        cdef Fingerprint form = fingerprint_of(token)
        return self.wordbook.recall(key_of(&form, ABBREVIATION))

    cdef tuple explain(self, const Value* value, Clue* clue):
        meant, own = self.meant(value, clue), quoted(decoded(value.text, clue.start, clue.end))
        usual = "otherwise" if meant is None else quoted(meant)
        return "spelling", "other forms of a word", f"has {own}, which the others write {usual}"

    cdef str suggest(self, const Value* value, Clue clue):
        meant = self.meant(value, &clue)
        if meant is None or clue.log_odds < SURE / 2.0:
            return None
        text, mended = text_of(value), replaced(value, clue.start, clue.end, meant)
        if text.isupper() > mended.isupper() or text.islower() > mended.islower():
            return None  # the case of one word is no repair for that of the whole
        return mended

    def state(self):
        return {"counts": self.counts.state(), "untidiness": self.untidiness}

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.untidiness = checked_real(state["untidiness"], 0, 1)
