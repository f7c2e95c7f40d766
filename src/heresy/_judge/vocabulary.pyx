"""Learns a bag's common words, and finds the values that narrowly miss one."""

from libc.math cimport INFINITY, log, pow
from libc.stdint cimport UINT64_MAX
from libc.stdlib cimport free, qsort
from libc.string cimport memcmp, memset

from heresy._census.sketch cimport FREQUENT
from heresy._distance.kinds cimport decode, is_letter, kind_table
from heresy._system.memory cimport allocate
from heresy._values.table cimport ABSENT, table_data, table_find, table_free, table_intern

from heresy._judge.checks import checked

cdef enum:
    MAX_ANCHORS = 2048
    MAX_COMPARISONS = 1 << 20  # of rare words with anchors, in one fit
    SHORT = 3  # letters
    FEW_SHORT_WORDS = 8
    MAX_LABEL = 4  # letters
    LETTERS_PER_CHANGE = 3
    APART = -1

cdef double CLOSED_SHARE = 0.7  # of the bag, in words that are remembered
cdef double FIXED_SHARE = 0.85  # of the bag, with one prefix
# A word seen c times is a slip of one seen more than RARER * c ** REPEATS times.
cdef double RARER = 7
cdef double REPEATS = 1.72
cdef double MAX_LOG_ODDS = 9

ENCODING = ("utf-8", "surrogateescape")

cdef Slip NO_SLIP = Slip(NULL, 0, -INFINITY)
cdef const uint8_t* kinds = kind_table()


cdef inline int word_of(Text text, int reach, uint8_t* word) noexcept nogil:
    """Writes up to `reach` bytes, and returns how many."""
    cdef int64_t at = 0
    cdef int size = 0
    cdef bint is_digit, after_digit = False
    while at < text.size and size < reach:
        is_digit = <uint8_t>(text.data[at] - ord("0")) < 10
        word[size] = ord("0") if is_digit else text.data[at]
        size += not (is_digit & after_digit)
        after_digit = is_digit
        at += 1
    return size


cdef Spelling spell_out(const uint8_t* word, int size, uint32_t* codes) noexcept nogil:
    cdef int at = 0, length = 0
    while at < size:
        if word[at] < 0x80:
            codes[length] = word[at]
            at += 1
        else:
            at += decode(word + at, size - at, &codes[length])
        length += 1
    return Spelling(codes, length)


cdef int count_letters(Spelling word) noexcept nogil:
    cdef int i, letters = 0
    for i in range(word.length):
        letters += is_letter(kinds[word.codes[i]])
    return letters


cdef inline bint same(const uint32_t* a, const uint32_t* b, int length) noexcept nogil:
    return length == 0 or a[0] == b[0] and memcmp(a, b, length * sizeof(uint32_t)) == 0


cdef int place_of_slip(Spelling word, const Anchor* anchor) noexcept nogil:
    """Where a word leaves an anchor of about its length, or APART unless it is by one slip.

    A slip adds a character, drops one, swaps two, or has one stand for another, even repeatedly.
    """
    cdef const uint32_t* a = word.codes
    cdef const uint32_t* b = anchor.spelling.codes
    cdef int i, changes = 0, first = 0, length = min(word.length, anchor.spelling.length)
    while first < length and a[first] == b[first]:
        first += 1
    if word.length > length:
        return first if same(a + first + 1, b + first, length - first) else APART
    if anchor.spelling.length > length:
        return first if same(a + first, b + first + 1, length - first) else APART
    if first + 1 < length and a[first] == b[first + 1] and a[first + 1] == b[first]:
        if same(a + first + 2, b + first + 2, length - first - 2):
            return first
    for i in range(first, length):
        if a[i] != b[i]:
            if anchor.is_label and kinds[a[i]] == kinds[b[i]]:
                changes = 1
            elif a[i] == a[first] and b[i] == b[first]:
                changes += 1
            else:
                return APART
    return first if 0 < changes <= (length + 2) // LETTERS_PER_CHANGE else APART


cdef inline uint64_t place_bit(int place) noexcept nogil:
    return <uint64_t>1 << (place & 63)


cdef inline double outnumbering(int64_t count) noexcept nogil:
    """How common a word must be for one seen `count` times to be its slip."""
    return RARER if count == 1 else RARER * pow(count, REPEATS)


cdef inline double crowd(int letters) noexcept nogil:
    """More words of one length than this are near each other by chance."""
    return <int>FEW_SHORT_WORDS * pow(3, max(0, letters - <int>SHORT))


cdef int commoner_first(const void* first, const void* second) noexcept nogil:
    cdef const Anchor* a = <const Anchor*>first
    cdef const Anchor* b = <const Anchor*>second
    cdef int i
    if a.count != b.count:
        return -1 if a.count > b.count else 1
    for i in range(min(a.spelling.length, b.spelling.length)):
        if a.spelling.codes[i] != b.spelling.codes[i]:
            return -1 if a.spelling.codes[i] < b.spelling.codes[i] else 1
    return a.spelling.length - b.spelling.length


cdef int shorter_first(const void* first, const void* second) noexcept nogil:
    return (
        (<const Anchor*>first).spelling.length - (<const Anchor*>second).spelling.length
        or commoner_first(first, second)
    )


cdef int fixed_prefix(const Table* words, int64_t weight) noexcept nogil:
    """The size of the prefix that nearly all words share, cut back to end on no letter."""
    cdef uint8_t[<int>WHOLE] prefix
    cdef int64_t[256] followers
    cdef const uint8_t* word
    cdef int64_t id
    cdef int size, byte, commonest, whole = 0
    for size in range(MAX_WORD):
        memset(followers, 0, sizeof(followers))
        commonest = 0
        for id in range(words.count):
            word = table_data(words, id)
            if words.entries[id].size > size and memcmp(word, prefix, size) == 0:
                byte = word[size]
                followers[byte] += words.entries[id].count
                if followers[byte] > followers[commonest]:
                    commonest = byte
        if followers[commonest] < FIXED_SHARE * weight:
            break
        prefix[size] = commonest
        if commonest < 0x80 and not is_letter(kinds[commonest]):
            whole = size + 1
    return whole


cdef class Vocabulary:
    def __dealloc__(self):
        table_free(&self.words)
        free(self.slips)
        free(self.anchors)
        free(self._codes)

    cdef Slip slip(self, Text text) noexcept nogil:
        cdef uint8_t[<int>WHOLE] word
        cdef int size = word_of(text, self.reach, word)
        if size == WHOLE:
            return NO_SLIP
        cdef int64_t id = table_find(&self.words, word, size)
        return self._find_slip(word, size, 1) if id == ABSENT else self.slips[id]

    cdef Slip _find_slip(self, const uint8_t* word, int size, int64_t count) noexcept nogil:
        cdef uint32_t[<int>MAX_WORD] codes
        cdef Spelling spelling = spell_out(word, size, codes)
        cdef const Anchor* anchor
        cdef Slip slip = NO_SLIP
        cdef double needed = outnumbering(count), commonest = needed
        cdef int length, i, place
        for length in range(max(0, spelling.length - 1), spelling.length + 2):
            for i in range(self.first_of_length[length], self.first_of_length[length + 1]):
                anchor = &self.anchors[i]
                if anchor.count <= commonest:
                    break
                place = place_of_slip(spelling, anchor)
                if place == APART or anchor.open & place_bit(place):
                    continue
                if not self._has_rival(anchor, place):
                    commonest = anchor.count
                    slip = Slip(anchor, place, min(MAX_LOG_ODDS, 2 * log(commonest / needed)))
        return slip

    cdef bint _has_rival(self, const Anchor* anchor, int place) noexcept nogil:
        """Beside "Plan A" and "Plan B", a rare "Plan C" is only a rare plan."""
        cdef int i, length = anchor.spelling.length
        cdef const Anchor* other
        for i in range(self.first_of_length[length - 1], self.first_of_length[length + 2]):
            other = &self.anchors[i]
            if place_of_slip(other.spelling, anchor) == place:
                if outnumbering(other.count) >= anchor.count:
                    return True
        return False

    cdef int _learn(self, Sample sample) except -1 nogil:
        self.reach = WHOLE
        cdef int rare_words = self._count_words(sample)
        # In a sampled census only the frequent values are sure to be there.
        cdef int64_t frequent = sample.weight // FREQUENT if sample.level else 0
        cdef int64_t id, remembered = 0, least = max(frequent, <int64_t>REMEMBERED)
        for id in range(self.words.count):
            if self.words.entries[id].count >= least:
                remembered += self.words.entries[id].count
        if remembered < CLOSED_SHARE * sample.weight:
            self.reach = fixed_prefix(&self.words, sample.weight)
            if self.reach == 0:
                return 0
            rare_words = self._count_words(sample)
        self._spell_anchors()
        cdef int limit = min(MAX_ANCHORS, MAX_COMPARISONS // (rare_words + 1))
        if self.anchor_count > limit:
            qsort(self.anchors, self.anchor_count, sizeof(Anchor), commoner_first)
            self.anchor_count = limit
        self._sort_anchors()
        self._mark_anchors(sample.weight)
        return self._settle()

    cdef int _count_words(self, Sample sample) except -1 nogil:
        """Returns how many words are too rare to be remembered."""
        cdef uint8_t[<int>WHOLE] word
        cdef int64_t i, id
        cdef int size, rare_words = 0
        table_free(&self.words)
        for i in range(sample.count):
            size = word_of(sample.texts[i], self.reach, word)
            id = table_intern(&self.words, word, size)
            self.words.entries[id].count += sample.weights[i]
        for id in range(self.words.count):
            rare_words += self.words.entries[id].count < REMEMBERED
        return rare_words

    cdef int _spell_anchors(self) except -1 nogil:
        """Makes an anchor of each remembered word that has a letter."""
        cdef int64_t id, count, size
        cdef Spelling spelling
        self.anchors = <Anchor*>allocate(self.words.count * sizeof(Anchor))
        self._codes = <uint32_t*>allocate(self.words.arena_size * sizeof(uint32_t))
        cdef uint32_t* codes = self._codes
        for id in range(self.words.count):
            count, size = self.words.entries[id].count, self.words.entries[id].size
            if count >= REMEMBERED and size < WHOLE:
                spelling = spell_out(table_data(&self.words, id), size, codes)
                if count_letters(spelling):
                    self.anchors[self.anchor_count] = Anchor(spelling, count, id, False, 0)
                    self.anchor_count += 1
                    codes += spelling.length
        return 0

    cdef void _sort_anchors(self) noexcept nogil:
        cdef int length, i = 0
        qsort(self.anchors, self.anchor_count, sizeof(Anchor), shorter_first)
        for length in range(MAX_WORD + 3):
            while i < self.anchor_count and self.anchors[i].spelling.length < length:
                i += 1
            self.first_of_length[length] = i

    cdef void _mark_anchors(self, int64_t weight) noexcept nogil:
        """Draws what can be drawn from the rare words, which are not remembered."""
        cdef int32_t[<int>WHOLE + 1] words_of_size
        cdef int64_t id, count, size
        cdef int i, letters
        cdef Anchor* anchor
        cdef Slip slip
        memset(words_of_size, 0, sizeof(words_of_size))
        for id in range(self.words.count):
            words_of_size[self.words.entries[id].size] += 1
        for i in range(self.anchor_count):
            anchor = &self.anchors[i]
            letters, size = count_letters(anchor.spelling), self.words.entries[anchor.word].size
            if letters < anchor.spelling.length and anchor.count >= FIXED_SHARE * weight:
                anchor.is_label = letters <= MAX_LABEL
            elif letters == 1 or words_of_size[size] > crowd(letters):
                anchor.open = UINT64_MAX

        # A word seen a few times will be judged as if seen once. Where that is too harsh, relent.
        cdef uint64_t[<int>MAX_ANCHORS] opened
        memset(opened, 0, self.anchor_count * sizeof(uint64_t))
        for id in range(self.words.count):
            count, size = self.words.entries[id].count, self.words.entries[id].size
            if 1 < count < REMEMBERED and size < WHOLE:
                slip = self._find_slip(table_data(&self.words, id), size, 1)
                if slip.anchor and outnumbering(count) >= slip.anchor.count:
                    opened[slip.anchor - self.anchors] |= place_bit(slip.place)
        for i in range(self.anchor_count):
            self.anchors[i].open |= opened[i]

    cdef int _settle(self) except -1 nogil:
        cdef int64_t id, count, size
        self.slips = <Slip*>allocate(self.words.count * sizeof(Slip))
        for id in range(self.words.count):
            count, size = self.words.entries[id].count, self.words.entries[id].size
            if size < WHOLE:
                self.slips[id] = self._find_slip(
                    table_data(&self.words, id), size, count if count >= REMEMBERED else 1
                )
        return 0

    cdef str word(self, int64_t id):
        return table_data(&self.words, id)[:self.words.entries[id].size].decode(*ENCODING)

    def state(self):
        """Words map to their counts, and anchors to [is_label, open]."""
        words = {
            self.word(id): self.words.entries[id].count
            for id in range(self.words.count)
            if self.words.entries[id].count >= REMEMBERED and self.words.entries[id].size < WHOLE
        }
        anchors = {
            self.word(self.anchors[i].word): [self.anchors[i].is_label, self.anchors[i].open]
            for i in range(self.anchor_count)
        }
        return {"reach": self.reach, "words": dict(sorted(words.items())), "anchors": anchors}

    @staticmethod
    def restore(state):
        cdef Vocabulary self = Vocabulary.__new__(Vocabulary)
        cdef bytes encoded
        cdef int i, kept = 0
        self.reach = checked(state["reach"], 1, WHOLE)
        for word, count in state["words"].items():
            encoded = word.encode(*ENCODING)
            id = table_intern(&self.words, encoded, checked(len(encoded), 0, MAX_WORD))
            self.words.entries[id].count = checked(count, REMEMBERED)
        self._spell_anchors()
        for i in range(self.anchor_count):
            if marks := state["anchors"].get(self.word(self.anchors[i].word)):
                self.anchors[kept] = self.anchors[i]
                self.anchors[kept].is_label, self.anchors[kept].open = marks
                kept += 1
        self.anchor_count = checked(kept, 0, MAX_ANCHORS)
        self._sort_anchors()
        self._settle()
        return self


cdef Vocabulary learn_vocabulary(Sample sample):
    cdef Vocabulary vocabulary = Vocabulary.__new__(Vocabulary)
    cdef int i
    with nogil:
        vocabulary._learn(sample)
    for i in range(vocabulary.anchor_count):
        if vocabulary.anchors[i].open != UINT64_MAX:
            return vocabulary
    return None
