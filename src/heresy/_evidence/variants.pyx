"""Variants: another way of writing a value that the bag more often writes otherwise.

Values are the same if they differ only in case, accents, spaces, punctuation and abbreviations.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t

from heresy._distance.kinds cimport DIGIT, LOWER, is_letter
from heresy._evidence.bag cimport Bag, Shape, Value, holds
from heresy._evidence.digests cimport Digests, Wordbook, digest, digest_text, look_up
from heresy._evidence.evidence cimport SURE, Clue, Evidence, Weights, no_clue, replaced, text_of
from heresy._evidence.fingerprints cimport (
    ABBREVIATION,
    LEVELS,
    MAX_SHORT_FORMS,
    PUNCTUATION,
    SPACING,
    Fingerprint,
    fingerprint_of,
    short_forms_of,
)
from heresy._system.interrupt cimport count_steps
from heresy._values.column cimport Text

from unicodedata import combining, normalize

from heresy._display import quoted
from heresy._evidence.checks import checked_real

# The salts of keys, besides the levels of a fingerprint.
cdef enum:
    SHORTENED = LEVELS  # a short form of a common value
    LENGTHENED  # the same, the other way
    EXACT

cdef enum:
    MAX_SIZE = 200  # bytes
    MAX_SHORT = 4  # letters of a short form
    CATEGORY = 5  # so often must a value recur to be shortened or lengthened,
    MAX_CATEGORIES = 16  # and among more values than this, some would be so by chance

cpdef enum _Term:
    BIAS
    RATIO
    OWN_COUNT
    FEW_LETTERS
    IS_SPACING
    IS_PUNCTUATION
    IS_ABBREVIATION
    IS_OTHER_LENGTH
    LENGTH

cdef Weights WEIGHTS = Weights("variants", _Term)
cdef tuple WORDS = (
    ("other case or accents", "differs only in case or accents from"),
    ("other spacing", "differs only in spacing from"),
    ("other punctuation", "differs only in punctuation from"),
    ("other abbreviations", "differs only by an abbreviation from"),
    ("short forms", "is a short form of"),
    ("long forms", "is a long form of"),
)


cdef inline bint is_mostly_digits(Shape shape) noexcept nogil:
    cdef int64_t i, digits = 0
    for i in range(shape.length):
        digits += shape.kinds[i] == DIGIT
    return 2 * digits > shape.length


cdef inline bint is_short_form(const Value* value, const Fingerprint* fingerprint) noexcept nogil:
    """Unlike "Pen" beside "Pencil", which is a word of its own."""
    return fingerprint.letters <= (2 if holds(value.shape, LOWER) else <int>MAX_SHORT)


cdef int count_accents(str text) except -1:
    return sum([combining(character) > 0 for character in normalize("NFD", text)])


@cython.final
cdef class Variants(Evidence):
    name = "variants"

    cdef Digests counts  # of each value that recurs, and of the commonest with each fingerprint
    cdef double scale  # counts are judged as if the bag were no larger than a few thousand
    cdef double short_share  # of the values that are short codes
    cdef Wordbook wordbook

    def __cinit__(self):
        self.counts, self.wordbook = Digests(), Wordbook()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t i, count, short = 0, coded = 0
        cdef const Value* value
        if bag.weight == bag.distinct:
            return False
        for i in range(bag.count):
            value = &bag.values[i]
            if bag.weights[i] and self.reads_text(value.shape) and value.text.size <= MAX_SIZE:
                self.counts.at(digest_text(value.text, EXACT))[0] += bag.weights[i]
                coded += bag.weights[i] * is_mostly_digits(value.shape)
                short += bag.weights[i] * (value.shape.length <= MAX_SHORT)
        self.counts.keep_from(2)
        if self.counts.most() < max(5, bag.weight // 1024) and 2 * coded > bag.weight:
            return False  # codes that recur by chance
        self.short_share = short / <double>bag.weight
        self.scale = min(1, 2048.0 / bag.weight)
        for i in range(bag.count if self.counts.count else 0):
            count = bag.weights[i] and look_up(self.counts, digest_text(bag.values[i].text, EXACT))
            if count:
                self.add_leader(&bag.values[i], count, bag.distinct <= MAX_CATEGORIES)
                count_steps(&bag.unchecked, 16 * bag.values[i].text.size)
        return self.counts.count > 0

    cdef int add_leader(self, const Value* value, int64_t count, bint is_among_few) except -1 nogil:
        cdef Fingerprint fingerprint = fingerprint_of(value.text)
        cdef uint64_t[<int>MAX_SHORT_FORMS] forms
        cdef int i
        for i in range(LEVELS):
            self.lead(digest(fingerprint.hashes[i], i), count)
        cdef uint64_t key = digest(fingerprint.hashes[<int>ABBREVIATION], ABBREVIATION)
        self.wordbook.offer(key, value.text, count)
        if count < CATEGORY or fingerprint.has_digits or not is_among_few:
            return 0
        if is_short_form(value, &fingerprint):
            self.lead(digest(fingerprint.letters_hash, LENGTHENED), count)
            self.wordbook.offer(digest(fingerprint.letters_hash, LENGTHENED), value.text, count)
        elif self.short_share < 0.5 and count * self.scale >= CATEGORY:
            for i in range(short_forms_of(value.text, forms)):
                self.lead(digest(forms[i], SHORTENED), count)
                self.wordbook.offer(digest(forms[i], SHORTENED), value.text, count)
        return 0

    cdef int lead(self, uint64_t key, int64_t count) except -1 nogil:
        cdef int64_t* most = self.counts.at(key)
        most[0] = max(most[0], count)
        return 0

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        cdef int64_t i, letters = 0
        for i in range(shape.length if shape.length <= MAX_SIZE else 0):
            letters += is_letter(shape.kinds[i])
        return letters > 0

    cdef int find_leader(
        self, const Value* value, const Fingerprint* fingerprint, int64_t own, uint64_t* key
    ) noexcept nogil:
        """How a commoner way of writing the value differs from it, or -1. Sets that way's key."""
        cdef uint64_t[<int>MAX_SHORT_FORMS] forms
        cdef int i
        key[0] = digest(fingerprint.hashes[<int>ABBREVIATION], ABBREVIATION)
        cdef int64_t most = look_up(self.counts, key[0])
        if most > own:
            for i in range(ABBREVIATION):
                if look_up(self.counts, digest(fingerprint.hashes[i], i)) == most:
                    return i
            return ABBREVIATION
        if fingerprint.has_digits:
            return -1
        if self.short_share < 0.5:
            key[0] = digest(fingerprint.letters_hash, SHORTENED)
            if is_short_form(value, fingerprint) and look_up(self.counts, key[0]) > own:
                return SHORTENED
        elif fingerprint.letters > MAX_SHORT:
            for i in range(short_forms_of(value.text, forms)):
                key[0] = digest(forms[i], LENGTHENED)
                if look_up(self.counts, key[0]) > own:
                    return LENGTHENED
        return -1

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef double[LENGTH + 1] terms
        cdef uint64_t key
        if not 0 < value.text.size <= MAX_SIZE:
            return no_clue()
        cdef Fingerprint fingerprint = fingerprint_of(value.text)
        cdef int64_t own = max(1, look_up(self.counts, digest_text(value.text, EXACT)))
        cdef int cause = self.find_leader(value, &fingerprint, own, &key)
        if cause < 0 or fingerprint.letters == 0:
            return no_clue()
        terms[<int>BIAS] = 1
        terms[<int>RATIO] = min(4, log(look_up(self.counts, key) / <double>own))
        terms[<int>OWN_COUNT] = log(max(1, own * self.scale))
        terms[<int>FEW_LETTERS] = (cause < SHORTENED) / <double>fingerprint.letters
        terms[<int>IS_SPACING] = cause == SPACING
        terms[<int>IS_PUNCTUATION] = cause == PUNCTUATION
        terms[<int>IS_ABBREVIATION] = cause == ABBREVIATION
        terms[<int>IS_OTHER_LENGTH] = cause >= SHORTENED
        terms[<int>LENGTH] = log(1 + value.shape.length / 20.0)
        return Clue(WEIGHTS.weigh(terms, value), False, cause, 0, value.text.size)

    cdef str leader_of(self, const Value* value):
        cdef Fingerprint fingerprint = fingerprint_of(value.text)
        cdef int64_t own = max(1, look_up(self.counts, digest_text(value.text, EXACT)))
        cdef uint64_t key
        self.find_leader(value, &fingerprint, own, &key)
        return self.wordbook.recall(key)

    cdef tuple explain(self, const Value* value, Clue* clue):
        cause, reason = WORDS[clue.cause]
        leader = self.leader_of(value)
        named = "a commoner value" if leader is None else f"the commoner {quoted(leader)}"
        return "spelling", cause, f"{reason} {named}"

    cdef str suggest(self, const Value* value, Clue clue):
        if clue.cause >= SHORTENED:
            return None  # "Nevada" is not "NE"
        leader = self.leader_of(value)
        if leader is None or clue.log_odds < (SURE if clue.cause > SPACING else 0):
            return None
        text = text_of(value)
        if count_accents(leader) < count_accents(text):
            return None  # the commoner may be the one that lost them
        if clue.cause in (SPACING, PUNCTUATION) and self.may_differ(text, leader):
            return None
        return replaced(value, 0, value.text.size, leader)

    cdef bint may_differ(self, str text, str leader):
        """Whether two values with the same letters may be two things. "U.S." and "US" are not."""
        if text.replace(".", "") == leader.replace(".", ""):
            return False
        if sum(map(str.isalnum, text)) <= MAX_SHORT and not any(map(str.isdigit, text)):
            return True  # as "AF" and "A/F"
        # A large bag of names has both "George Town" and "Georgetown".
        cdef bytes encoded = leader.encode("utf-8", "surrogateescape")
        cdef int64_t count = look_up(self.counts, digest_text(Text(encoded, len(encoded)), EXACT))
        return count * self.scale < 2

    def state(self):
        return {
            "counts": self.counts.state(),
            "scale": self.scale,
            "short_share": self.short_share,
        }

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.scale = checked_real(state["scale"], 0, 1)
        self.short_share = checked_real(state["short_share"], 0, 1)
