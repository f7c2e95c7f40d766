"""Typos: a word that is one slip from a far commoner word of the bag, alone or in a longer value.

Being near is not enough, since "Horton" is near "Norton". What tells is the sort of slip, the
length of the word, whether the mended value is in the bag, and how often its honest words are near
by chance.
"""

cimport cython
from libc.math cimport log
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from heresy._distance.kinds cimport DIGIT, SPACE, is_letter
from heresy._evidence.bag cimport Bag, Shape, Value, holds
from heresy._evidence.digests cimport Digests, Wordbook, digest, digest_text, look_up
from heresy._evidence.evidence cimport (
    LIKELY,
    SURE,
    Clue,
    Evidence,
    Weights,
    decoded,
    no_clue,
    replaced,
    text_of,
)
from heresy._evidence.letters cimport Word, extended, next_word
from heresy._evidence.lexicon cimport (
    ADDED,
    DOUBLED,
    DROPPED,
    NO_SLIP,
    REPLACED,
    SWAPPED,
    Lexicon,
    Slip,
)
from heresy._system.interrupt cimport count_steps
from heresy._values.column cimport Text
from heresy._values.table cimport table_data

from heresy._display import quoted
from heresy._evidence.checks import checked, checked_real, checked_reals

cdef enum:
    MAX_SIZE = 400  # bytes of a value whose words are read
    WORDS_PER_CHANCE = 4000  # for each so many words, one must recur once more to be common
    TRIED = 1024  # about so many words are tried, to see how often they are near by chance
    FAR_COMMONER = 10  # a word so much rarer than its neighbour may well be a typo
    MAX_LABEL = 4  # letters
    LENGTHS = 10  # longer words are taken together

cdef double FIXED = 0.97  # of the bag

cpdef enum _Term:
    BIAS
    RATIO
    OWN_COUNT
    SHORTNESS
    IS_TINY
    IS_SWAPPED
    IS_DOUBLED
    IS_DROPPED
    AT_START
    AT_END
    IS_PLURAL
    IS_CATEGORY
    RIVALS
    CROWDING
    CLOSEDNESS
    IS_UNSAYABLE
    TWIN_RATIO
    TWIN_CONTEXT
    DOMINANCE

cdef Weights WEIGHTS = Weights("typos", _Term)

cdef struct Phrase:
    uint64_t sum
    int place  # of the word that it is seen from
    int other_letters


cdef inline uint64_t key_of(const Word* word) noexcept nogil:
    return digest(word.hash, 0)


cdef inline uint64_t part_of_phrase(uint64_t key, int place) noexcept nogil:
    """A phrase's key is the sum of these, so that changing one word takes one step."""
    return digest(key, place + 1)


cdef Phrase phrase_of(Text text, int64_t start) noexcept nogil:
    """The words of a text, as seen from the one at `start`."""
    cdef Phrase phrase = Phrase(0, 0, 0)
    cdef Word word
    cdef int place = 0
    word.end = 0
    while next_word(text, &word):
        phrase.sum += part_of_phrase(key_of(&word), place)
        phrase.place += word.start < start
        phrase.other_letters += word.length * (word.start != start)
        place += 1
    return phrase


cdef inline bint is_vowel(Py_UCS4 letter) noexcept nogil:
    return letter in "aeiouy" or letter >= 0x80


cdef bint is_unsayable(const Word* word, int place) noexcept nogil:
    """Whether three consonants or three vowels meet at a place."""
    cdef int i
    for i in range(max(0, place - 2), min(place + 1, word.length - 2)):
        if (
            is_vowel(word.letters[i]) + is_vowel(word.letters[i + 1])
            + is_vowel(word.letters[i + 2])
        ) in (0, 3):
            return True
    return False


@cython.final
cdef class Typos(Evidence):
    name = "typos"

    cdef Lexicon lexicon
    cdef Digests phrases  # all the words of a value, if one of them is common
    cdef Digests cleared  # common words that miss none; this only saves time
    cdef int64_t weight
    cdef double crowding[LENGTHS + 1]  # by length: the share of words that are near a like one
    cdef double closedness  # the share of the words that recur
    cdef Wordbook wordbook
    cdef Digests seen  # words and values, for learning and for suggestions; it is not saved

    def __cinit__(self):
        self.lexicon, self.wordbook = Lexicon(), Wordbook()
        self.phrases, self.seen, self.cleared = Digests(), Digests(), Digests()

    cdef bint learn(self, Bag bag) except -1 nogil:
        if bag.kind_map.noise:
            return False
        self.weight = bag.weight
        cdef int64_t words = self.count_words(bag)
        self.lexicon.least = 2 + words // WORDS_PER_CHANCE
        self.lexicon.counts.keep_from(2)
        if self.lexicon.counts.most() >= self.lexicon.least:
            self.lexicon.blanked.reserve(8 * min(self.lexicon.counts.count, bag.distinct))
            self.file_words(bag)
        if self.lexicon.blanked.count == 0:
            return False
        if bag.distinct > 2000:
            self.phrases.keep_from(2)
        self.clear_common_words()
        self.measure_crowding(bag, 1 + words // TRIED)
        return True

    cdef int64_t count_words(self, Bag bag) except -1 nogil:
        """Returns how many words the distinct values have in all."""
        cdef int64_t i, words = 0
        cdef Word word
        for i in range(bag.count):
            word.end = 0
            while is_read(bag, i) and next_word(bag.values[i].text, &word):
                self.lexicon.counts.at(key_of(&word))[0] += bag.weights[i]
                words += 1
            count_steps(&bag.unchecked, 8 * word.end)
        return words

    cdef int file_words(self, Bag bag) except -1 nogil:
        """Files the common words, and counts the phrases that they are in."""
        cdef int64_t i, count, total = 0, recurring = 0
        cdef uint64_t key, phrase
        cdef int place
        cdef bint is_common, has_common
        cdef Word word
        cdef Text text
        for i in range(bag.count):
            word.end, phrase, place, has_common, text = 0, 0, 0, False, bag.values[i].text
            if bag.weights[i]:
                self.seen.at(digest_text(text, 0))[0] = 1
            while is_read(bag, i) and next_word(text, &word):
                key = key_of(&word)
                count = look_up(self.lexicon.counts, key)
                is_common = count >= self.lexicon.least and (
                    word.length > 2 or 2 * count > bag.weight
                )
                total += bag.weights[i]
                recurring += bag.weights[i] * (count > 2)
                if is_common:
                    if not look_up(self.wordbook.ids, key):
                        self.lexicon.file(&word, key)
                    self.wordbook.offer(
                        key, Text(text.data + word.start, word.end - word.start), bag.weights[i]
                    )
                phrase += part_of_phrase(key, place)
                place += 1
                has_common |= is_common
            if has_common:
                self.phrases.at(digest(phrase, 0))[0] += bag.weights[i]
            count_steps(&bag.unchecked, 16 * word.end)
        self.closedness = recurring / <double>max(1, total)
        return 0

    cdef int clear_common_words(self) except -1 nogil:
        cdef int64_t id, size
        cdef Word word
        for id in range(self.wordbook.texts.count):
            word.end = 0
            size = self.wordbook.texts.entries[id].size
            next_word(Text(table_data(&self.wordbook.texts, id), size), &word)
            if self.slip_of(&word).sort == NO_SLIP:
                self.cleared.at(key_of(&word))[0] = 1
        return 0

    cdef int measure_crowding(self, Bag bag, int64_t stride) except -1 nogil:
        cdef int64_t[LENGTHS + 1] tried, near
        cdef int64_t i
        cdef uint64_t key
        cdef int length
        cdef Word word
        cdef Slip slip
        memset(tried, 0, sizeof(tried))
        memset(near, 0, sizeof(near))
        for i in range(bag.count):
            word.end = 0
            while is_read(bag, i) and next_word(bag.values[i].text, &word):
                key = key_of(&word)
                if (key >> 1) % stride or look_up(self.seen, key):
                    continue
                self.seen.at(key)[0] = 1
                length = min(word.length, <int>LENGTHS)
                tried[length] += 1
                slip = self.slip_of(&word)
                near[length] += (
                    slip.sort != NO_SLIP and slip.count < FAR_COMMONER * self.count_of(&word)
                )
            count_steps(&bag.unchecked, 8 * word.end)
        # One near miss is no sign of chance, since it may be the very typo.
        for length in range(LENGTHS + 1):
            self.crowding[length] = max(0, near[length] - 1) / (tried[length] + 4.0)
        return 0

    cdef Slip slip_of(self, const Word* word) noexcept nogil:
        if self.lexicon.may_be_near(word) and not look_up(self.cleared, key_of(word)):
            return self.lexicon.find_slip(word, self.count_of(word))
        return Slip(NO_SLIP, 0, 0, 0, 0)

    cdef int64_t count_of(self, const Word* word) noexcept nogil:
        return max(1, look_up(self.lexicon.counts, key_of(word)))

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        cdef int64_t i
        for i in range(shape.length if shape.length <= MAX_SIZE else 0):
            if is_letter(shape.kinds[i]):
                return True
        return False

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Clue clue = no_clue()
        cdef Word word
        cdef Slip slip
        cdef double log_odds
        word.end = 0
        while value.text.size <= MAX_SIZE and next_word(value.text, &word):
            slip = self.slip_of(&word)
            if slip.sort != NO_SLIP:
                log_odds = self.weigh(value, &word, &slip)
                if log_odds > clue.log_odds:
                    clue = Clue(log_odds, False, slip.sort, word.start, word.end)
        return clue

    cdef double weigh(self, const Value* value, const Word* word, const Slip* slip) noexcept nogil:
        cdef double[DOMINANCE + 1] terms
        cdef double scale = min(1, 2048.0 / self.weight)
        cdef int64_t own = self.count_of(word)
        cdef int length = word.length + (slip.sort == DROPPED) - (slip.sort == ADDED)
        cdef bint at_end = slip.place >= word.length - (slip.sort != DROPPED)
        if length <= MAX_LABEL and slip.count > max(FIXED * self.weight, FAR_COMMONER * own):
            if word.start == 0 and holds(value.shape, DIGIT) and not holds(value.shape, SPACE):
                return 2 * SURE  # the label of a code, such as "ORD"
        cdef Phrase phrase = phrase_of(value.text, word.start)
        cdef uint64_t mended = phrase.sum - part_of_phrase(key_of(word), phrase.place)
        mended += part_of_phrase(slip.key, phrase.place)
        cdef int64_t twins = look_up(self.phrases, digest(mended, 0))
        terms[<int>BIAS] = 1
        terms[<int>RATIO] = min(5, log(slip.count / <double>own))
        terms[<int>OWN_COUNT] = log(max(1, own * scale))
        terms[<int>SHORTNESS] = 8.0 / max(length, 2)
        terms[<int>IS_TINY] = length <= 2
        terms[<int>IS_SWAPPED] = slip.sort == SWAPPED
        terms[<int>IS_DOUBLED] = slip.sort == DOUBLED
        terms[<int>IS_DROPPED] = slip.sort == DROPPED
        terms[<int>AT_START] = slip.place == 0
        terms[<int>AT_END] = at_end
        terms[<int>IS_PLURAL] = at_end and is_plural(word, slip)
        terms[<int>IS_CATEGORY] = (phrase.other_letters == 0) * self.closedness ** 8
        terms[<int>RIVALS] = min(2, slip.rivals)
        terms[<int>CROWDING] = self.crowding[min(word.length, <int>LENGTHS)]
        terms[<int>CLOSEDNESS] = self.closedness
        terms[<int>IS_UNSAYABLE] = is_unsayable(word, slip.place)
        terms[<int>TWIN_RATIO] = min(3, log(max(1, twins / <double>own)))
        terms[<int>TWIN_CONTEXT] = (twins > 0) * log(1 + min(phrase.other_letters, 24) / 4.0)
        terms[<int>DOMINANCE] = min(1, 3.0 * slip.count / self.weight)
        return WEIGHTS.weigh(terms, value)

    cdef str meant(self, const Value* value, const Clue* clue):
        """The common word, in the case of the one that misses it. None after a model was saved."""
        cdef Word word
        word.end = clue.start
        next_word(value.text, &word)
        common = self.wordbook.recall(self.slip_of(&word).key)
        own = decoded(value.text, clue.start, clue.end)
        if common is None or common.isupper() and sum(map(str.islower, own)) == 1:
            return common
        if own.isupper():
            return common.upper()
        if own.istitle() and (common.isupper() or common.islower()):
            return common.title()
        return common.lower() if own.islower() else common

    cdef tuple explain(self, const Value* value, Clue* clue):
        meant = self.meant(value, clue)
        own = quoted(decoded(value.text, clue.start, clue.end))
        named = "a commoner word" if meant is None else f"the commoner {quoted(meant)}"
        return "spelling", "likely typos", f"{own} is one slip from {named}"

    cdef str suggest(self, const Value* value, Clue clue):
        meant = self.meant(value, &clue)
        cdef Word word
        word.end = clue.start
        next_word(value.text, &word)
        # Where both recur, the commoner may be the misspelt one.
        if meant is None or self.slip_of(&word).count <= 5 * (self.count_of(&word) - 1):
            return None
        mended = replaced(value, clue.start, clue.end, meant)
        cdef bytes encoded = mended.strip(" ").encode("utf-8", "surrogateescape")
        is_known = look_up(self.seen, digest_text(Text(encoded, len(encoded)), 0))
        # Another letter so often makes another word, as in "Cortland" and "Portland".
        if clue.cause == REPLACED and (clue.log_odds < LIKELY or mended[:1] != text_of(value)[:1]):
            return None
        return mended if is_known or clue.log_odds >= 2 * SURE else None

    def state(self):
        return {
            "lexicon": self.lexicon.state(),
            "phrases": self.phrases.state(),
            "cleared": self.cleared.state(),
            "weight": self.weight,
            "crowding": self.crowding,
            "closedness": self.closedness,
        }

    def restore(self, state):
        self.lexicon.restore(state["lexicon"])
        self.phrases.restore(state["phrases"])
        self.cleared.restore(state["cleared"])
        self.weight = checked(state["weight"], 1)
        self.crowding = checked_reals(state["crowding"], LENGTHS + 1, 0, 1)
        self.closedness = checked_real(state["closedness"], 0, 1)


cdef inline bint is_read(Bag bag, Py_ssize_t index) noexcept nogil:
    return bag.weights[index] and bag.values[index].text.size <= MAX_SIZE


cdef inline bint is_plural(const Word* word, const Slip* slip) noexcept nogil:
    """Whether one of the two words is the other with an "s" on the end."""
    if slip.sort == DROPPED:
        return slip.key == digest(extended(word.hash, ord("s")), 0)
    return slip.sort == ADDED and word.letters[word.length - 1] == "s"
