"""Substitutions: a common value in which one character stands for another, even repeatedly.

A slip of the finger does it once ("1O MILE RD"). A bad scan, encoding or search-and-replace does it
throughout a value, and in many values. Each common value is filed once for each of its characters,
with that character blanked wherever it stands.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memchr, memset

from heresy._evidence.ascii cimport is_digit, is_letter as is_ascii_letter
from heresy._evidence.bag cimport Bag, Value
from heresy._evidence.digests cimport Digests, Wordbook, digest, digest_text, look_up
from heresy._evidence.evidence cimport SURE, Clue, Evidence, Weights, no_clue, replaced, text_of
from heresy._evidence.letters cimport extended
from heresy._values.column cimport Text

from heresy._display import quoted
from heresy._evidence.checks import checked, checked_real

# The salts of keys. The first are for the commonest value that has such a character in a blank.
cdef enum:
    LETTER
    DIGIT
    MARK
    FITTING  # how many common values fit a blank
    EXACT
    HABIT  # how many values have a character in place of another

cdef enum:
    MAX_SIZE = 256  # bytes
    COMMON = 5  # times in a bag of up to JUDGED_SIZE
    JUDGED_SIZE = 2048
    MAX_CODE = 4  # bytes
    RARER = 3  # a value is less than a third as common as one that it spoils

cdef double CLOSED = 0.5  # of the bag, in common values

cpdef enum _Term:
    BIAS
    RATIO
    SHORTNESS
    IS_REPEATED
    IS_OTHER_SORT
    RIVALS
    CROWDING
    DOMINANCE
    IS_HABIT

cdef Weights WEIGHTS = Weights("substitutions", _Term)

# A text's distinct ASCII characters, each with the hash of the text without it.
cdef struct Blanks:
    int count
    uint8_t characters[128]
    uint64_t hashes[128]

cdef struct Match:
    int64_t count  # of the common value; 0 if there is none
    uint64_t blank
    int sort  # of the character that it has there
    uint8_t character  # that stands in its place


cdef inline int sort_of(uint8_t byte) noexcept nogil:
    return LETTER if is_ascii_letter(byte) else DIGIT if is_digit(byte) else MARK


cdef void find_blanks(Text text, Blanks* blanks) noexcept nogil:
    cdef uint8_t[128] place_of
    cdef uint64_t hash = 0, shift = 1
    cdef int64_t at
    cdef uint8_t byte
    memset(place_of, 0, sizeof(place_of))
    blanks.count = 0
    for at in range(text.size):
        byte = text.data[at]
        hash += (byte + 1) * shift
        if byte < 0x80:
            if not place_of[byte]:
                blanks.characters[blanks.count], blanks.hashes[blanks.count] = byte, 0
                blanks.count += 1
                place_of[byte] = blanks.count
            blanks.hashes[place_of[byte] - 1] -= (byte + 1) * shift
        shift = extended(shift, 0)
    for at in range(blanks.count):
        blanks.hashes[at] += hash + shift * 0x200


@cython.final
cdef class Substitutions(Evidence):
    name = "substitutions"

    cdef Digests counts
    cdef int64_t weight
    cdef int64_t commonest
    cdef double crowding  # the share of the common values that are a substitution apart
    cdef Wordbook wordbook

    def __cinit__(self):
        self.counts, self.wordbook = Digests(), Wordbook()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t i, common = 0, crowded = 0, weight = 0
        cdef int64_t least = COMMON * max(1, bag.weight // JUDGED_SIZE)
        cdef Match match
        self.weight = bag.weight
        for i in range(bag.count):
            if bag.weights[i] >= least and bag.values[i].text.size <= MAX_SIZE:
                weight += bag.weights[i]
                self.commonest = max(self.commonest, bag.weights[i])
        if weight < CLOSED * bag.weight:
            return False
        for i in range(bag.count):
            if bag.weights[i] > 1 and bag.values[i].text.size <= MAX_SIZE:
                self.counts.at(digest_text(bag.values[i].text, EXACT))[0] += bag.weights[i]
                if bag.weights[i] >= least:
                    self.file(bag.values[i].text, bag.weights[i])
        for i in range(bag.count):
            if bag.weights[i] >= least and bag.values[i].text.size <= MAX_SIZE:
                common += 1
                crowded += self.has_rival(bag.values[i].text)
            match = self.match_of(bag.values[i].text)
            if bag.weights[i] and match.count > 3 * RARER * bag.weights[i]:
                # Codes often differ in their last letter, as "074X" and "074Y" do.
                if bag.values[i].text.data[bag.values[i].text.size - 1] != match.character:
                    self.counts.at(digest(match.character, HABIT))[0] += 1
        self.crowding = crowded / (common + 1.0)
        return True

    cdef int file(self, Text text, int64_t count) except -1 nogil:
        cdef Blanks blanks
        cdef int64_t* most
        cdef uint64_t key
        cdef int i
        find_blanks(text, &blanks)
        for i in range(blanks.count):
            key = digest(blanks.hashes[i], sort_of(blanks.characters[i]))
            most = self.counts.at(key)
            most[0] = max(most[0], count)
            self.wordbook.offer(key, text, count)
            self.counts.at(digest(blanks.hashes[i], FITTING))[0] += 1
        return 0

    cdef bint has_rival(self, Text text) noexcept nogil:
        cdef Blanks blanks
        cdef int i
        find_blanks(text, &blanks)
        for i in range(blanks.count):
            if not is_digit(blanks.characters[i]):
                if look_up(self.counts, digest(blanks.hashes[i], FITTING)) > 1:
                    return True
        return False

    cdef int64_t count_of(self, Text text) noexcept nogil:
        return max(1, look_up(self.counts, digest_text(text, EXACT)))

    cdef Match match_of(self, Text text) noexcept nogil:
        cdef Match match = Match(0, 0, 0, 0)
        cdef Blanks blanks
        cdef int64_t count, least
        cdef int i, sort
        if not 2 <= text.size <= MAX_SIZE:
            return match
        least = RARER * self.count_of(text)
        if least > self.commonest or least * 20 > RARER * self.weight:
            return match
        find_blanks(text, &blanks)
        for i in range(blanks.count):
            if not look_up(self.counts, digest(blanks.hashes[i], FITTING)):
                continue
            for sort in range(FITTING):
                count = look_up(self.counts, digest(blanks.hashes[i], sort))
                # Another digit makes another number, and no fault.
                if sort == DIGIT == sort_of(blanks.characters[i]):
                    continue
                if count > max(least, match.count):
                    match = Match(count, blanks.hashes[i], sort, blanks.characters[i])
        return match

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef double[IS_HABIT + 1] terms
        cdef Text text = value.text
        cdef Match match = self.match_of(text)
        if not match.count:
            return no_clue()
        cdef int64_t own = self.count_of(text)
        cdef int64_t habit = look_up(self.counts, digest(match.character, HABIT))
        cdef int64_t at = <const uint8_t*>memchr(text.data, match.character, text.size) - text.data
        terms[<int>BIAS] = 1
        terms[<int>RATIO] = min(5, log(match.count / <double>own))
        terms[<int>SHORTNESS] = 4.0 / text.size
        terms[<int>IS_REPEATED] = (
            memchr(text.data + at + 1, match.character, text.size - at - 1) != NULL
        )
        terms[<int>IS_OTHER_SORT] = match.sort != sort_of(match.character)
        terms[<int>RIVALS] = (
            match.sort == LETTER and look_up(self.counts, digest(match.blank, FITTING)) > 1
        )
        terms[<int>CROWDING] = self.crowding
        terms[<int>DOMINANCE] = min(1, match.count / <double>self.weight)
        terms[<int>IS_HABIT] = log(max(1, min(habit, 12)))
        return Clue(WEIGHTS.weigh(terms, value), False, 0, at, at + 1)

    cdef str meant(self, const Value* value):
        cdef Match match = self.match_of(value.text)
        return self.wordbook.recall(digest(match.blank, match.sort))

    cdef tuple explain(self, const Value* value, Clue* clue):
        meant = self.meant(value)
        named = "a commoner value" if meant is None else f"the commoner {quoted(meant)}"
        own = quoted(chr(value.text.data[clue.start]))
        return "spelling", "likely typos", f"would be {named} but for its {own}"

    cdef str suggest(self, const Value* value, Clue clue):
        meant = self.meant(value)
        cdef Match match = self.match_of(value.text)
        if meant is None or clue.log_odds < SURE:
            return None
        if look_up(self.counts, digest(match.blank, FITTING)) > 1:
            return None
        # One letter for another may make an honest word or code, unless many values have the same.
        is_slight = text_of(value).count(chr(match.character)) == 1 or value.text.size <= MAX_CODE
        if is_slight and match.sort == sort_of(match.character):
            if look_up(self.counts, digest(match.character, HABIT)) < RARER:
                return None
        return replaced(value, 0, value.text.size, meant)

    def state(self):
        return {
            "counts": self.counts.state(),
            "weight": self.weight,
            "commonest": self.commonest,
            "crowding": self.crowding,
        }

    def restore(self, state):
        self.counts.restore(state["counts"])
        self.weight, self.commonest = checked(state["weight"], 1), checked(state["commonest"], 0)
        self.crowding = checked_real(state["crowding"], 0, 1)
