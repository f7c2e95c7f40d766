"""Tells the genre of a shape, and how usual that is in a bag."""

from libc.math cimport log
from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from heresy._distance.kinds cimport (
    ACCENTED_LOWER,
    ACCENTED_UPPER,
    DIGIT,
    LINE_BREAK,
    LOWER,
    OTHER_DIGIT,
    OTHER_PUNCTUATION,
    SPACE,
    SYMBOL,
    UPPER,
    Kind,
    is_letter,
    kind_table,
)
from heresy._evidence.bag cimport shape_at
from heresy._evidence.evidence cimport so_many
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate

from heresy._evidence.checks import checked

# What a symbol is, as a bit.
cdef enum:
    IS_DIGIT = 1
    IS_CAPITAL = 2
    IS_SMALL = 4
    IS_OTHER_LETTER = 8
    IS_SPACE = 16
    IS_STOP = 32  # a mark that numbers have
    IS_MARK = 64
    IS_EDGE = 128
    IS_LETTER = IS_CAPITAL | IS_SMALL | IS_OTHER_LETTER
    IS_ALPHANUMERIC = IS_DIGIT | IS_LETTER
    IS_GAP = IS_SPACE | IS_EDGE
    ANYTHING = 255

cdef enum:
    MAX_ACRONYM = 4  # letters
    MAX_COMPANY = 30
    GLANCE = 255  # symbols that are counted, so that a byte holds any count

cdef double MINOR = 0.15  # of a bag
cdef double MOST = 0.6

cdef uint8_t[256] bit_of
cdef uint8_t[256] may_follow  # by mark: the bits of what ordinary writing puts before it
cdef uint8_t[256] may_precede
cdef uint8_t[256] is_linking
cdef Kind DOT = kind_table()[ord(".")], SLASH = kind_table()[ord("/")]
cdef Kind HYPHEN = kind_table()[ord("-")]


cdef void allow(bytes marks, int before, int after) noexcept:
    for mark in marks:
        may_follow[kind_table()[mark]], may_precede[kind_table()[mark]] = before, after


cdef void fill_tables() noexcept:
    cdef int kind
    for kind in range(256):
        bit_of[kind] = IS_OTHER_LETTER if is_letter(kind) else IS_MARK
    bit_of[<int>DIGIT] = bit_of[<int>OTHER_DIGIT] = IS_DIGIT
    bit_of[<int>UPPER] = bit_of[<int>ACCENTED_UPPER] = IS_CAPITAL
    bit_of[<int>LOWER] = bit_of[<int>ACCENTED_LOWER] = IS_SMALL
    bit_of[<int>SPACE] = bit_of[<int>LINE_BREAK] = IS_SPACE
    for kind in b".,-":
        bit_of[kind_table()[kind]] = IS_STOP
    for kind in b"./@_":
        is_linking[kind_table()[kind]] = True
    for kind in (OTHER_PUNCTUATION, SYMBOL):
        may_follow[kind] = may_precede[kind] = ANYTHING
    allow(b'/:()"', ANYTHING, ANYTHING)
    allow(b"&@_", IS_ALPHANUMERIC | IS_SPACE | IS_STOP, IS_ALPHANUMERIC | IS_SPACE)
    allow(b"'", IS_ALPHANUMERIC | IS_SPACE, IS_ALPHANUMERIC | IS_SPACE)
    allow(b"#", ANYTHING, IS_DIGIT | IS_CAPITAL | IS_SPACE)
    allow(b"$", IS_GAP | IS_STOP | IS_MARK, IS_DIGIT)
    allow(b"%", IS_DIGIT, IS_GAP | IS_STOP | IS_MARK)
    allow(b"+", IS_ALPHANUMERIC | IS_GAP, IS_ALPHANUMERIC | IS_GAP)
    allow(b"!", IS_LETTER, IS_GAP)
    allow(b"?;", IS_ALPHANUMERIC | IS_STOP, IS_SPACE)
    allow(b"<>", IS_GAP, IS_DIGIT | IS_SPACE)


fill_tables()


cdef bint is_rough(Shape shape) noexcept nogil:
    cdef int64_t at
    cdef Kind mark
    cdef uint8_t before, after
    for at in range(shape.length):
        mark = shape.kinds[at]
        if bit_of[mark] == IS_MARK:
            before = bit_of[shape.kinds[at - 1]] if at else IS_EDGE
            after = bit_of[shape.kinds[at + 1]] if at + 1 < shape.length else IS_EDGE
            if not (may_follow[mark] & before and may_precede[mark] & after):
                return True
            if mark == SLASH and at and shape.kinds[at - 1] == DOT:
                return True
    return False


cdef inline int count_of(Shape shape, Kind least, Kind most) noexcept nogil:
    """The symbols of a range of kinds, with no table, so that it is vectorised."""
    cdef int at
    cdef uint8_t count = 0
    for at in range(shape.length):
        count += <uint8_t>(shape.kinds[at] - least) <= <uint8_t>(most - least)
    return count


cdef bint has_links(Shape shape) noexcept nogil:
    cdef int64_t at
    for at in range(shape.length - 1):
        if is_linking[shape.kinds[at]]:
            return True
    return False


cdef bint is_number(Shape shape) noexcept nogil:
    """Of a shape that has only digits, dots, commas and hyphens."""
    cdef int signs = shape.length > 0 and shape.kinds[0] == HYPHEN
    return count_of(shape, HYPHEN, HYPHEN) == signs and count_of(shape, DOT, DOT) <= 1


cdef Look look_of(Shape shape) noexcept nogil:
    cdef int64_t at
    cdef uint8_t bits = 0, first = 0
    for at in range(shape.length):
        bits |= bit_of[shape.kinds[at]]
    cdef Look look = Look(CODE, bits & IS_MARK != 0 and is_rough(shape))
    shape.length = min(shape.length, <int64_t>GLANCE)
    cdef int letters = count_of(shape, UPPER, 255)
    cdef int digits = count_of(shape, DIGIT, OTHER_DIGIT) if bits & IS_DIGIT else 0
    for at in range(shape.length):
        first = bit_of[shape.kinds[at]] & IS_LETTER
        if first:
            break
    if letters == 0:
        look.genre = NUMBER if not bits & (IS_MARK | IS_SPACE) and is_number(shape) else FIGURES
    elif not bits & IS_SPACE and first == IS_SMALL and letters > digits and has_links(shape):
        look.genre = LINK
    elif digits > (letters if bits & IS_SPACE else 0):
        look.genre = CODE
    elif bits & IS_OTHER_LETTER:
        look.genre = OTHER_SCRIPT
    elif not bits & IS_SMALL:
        look.genre = ACRONYM if letters <= MAX_ACRONYM else CAPITALS
    else:
        look.genre = SMALL if first == IS_SMALL else CAPITALISED
    return look


cdef inline int group_of(int genre) noexcept nogil:
    return DIGITS if genre < CODE else CODES if genre < ACRONYM else WORDS


cdef inline double rareness(double part, double leader) noexcept nogil:
    """1 for nothing, a half for a sixth of the leader, and next to 0 from two thirds."""
    return (1 - min(1, part / leader)) ** 4


cdef class Genres:
    cdef int learn(self, Bag bag) except -1 nogil:
        cdef int64_t id, i
        cdef Look look
        cdef uint8_t* genres = <uint8_t*>allocate(bag.shapes.count)
        try:
            for id in range(bag.shapes.count):
                look = look_of(shape_at(&bag.shapes, id))
                genres[id] = look.genre
                self.weights[look.genre] += bag.shapes.entries[id].count
                self.rough += bag.shapes.entries[id].count * look.is_rough
                count_steps(&bag.unchecked, bag.shapes.entries[id].size)
            for i in range(bag.count):
                self.distinct[genres[bag.shape_ids[i]]] += bag.weights[i] > 0
        finally:
            free(genres)
        self._derive()
        return 0

    cdef void _derive(self) noexcept nogil:
        cdef double[<int>GROUPS] groups = [0, 0, 0]
        cdef double total = 0, leader = 0, own
        cdef int genre, minors = 0
        cdef Kinship* kin
        for genre in range(GENRES):
            groups[group_of(genre)] += self.weights[genre]
            total += self.weights[genre]
            leader = max(leader, self.weights[genre])
        if total == 0:
            return
        for genre in range(GENRES):
            minors += 0 < self.weights[genre] < MINOR * total
            if groups[group_of(genre)] > groups[self.group]:
                self.group = group_of(genre)
        self.usual.group, self.usual.is_more_words = self.group, self.group == WORDS
        self.roughness = rareness(max(0, self.rough - 1), total / 2)
        for genre in range(GENRES):
            # Seen once counts as never seen, so a value scores alike in the bag and outside it.
            kin, own = &self.kinships[genre], max(1, self.weights[genre])
            kin.group = group_of(genre)
            kin.rare_genre = rareness(own - 1, leader) * leader / total
            kin.rare_group = rareness(max(0, groups[kin.group] - 1), groups[self.group])
            kin.rare_group *= groups[self.group] / total
            kin.motley = kin.rare_genre * log(max(1, minors + (self.weights[genre] == 0)))
            kin.company = log(max(1, min(self.distinct[genre], <int64_t>MAX_COMPANY)))
            kin.company *= kin.rare_genre * own / max(own, total - leader)

    cdef Kinship kinship(self, Look look) noexcept nogil:
        cdef Kinship kin = self.kinships[look.genre]
        kin.roughness = look.is_rough * self.roughness
        kin.is_more_words = kin.group == self.group == WORDS and kin.roughness < 0.25
        return kin

    cdef tuple describe(self, Look look):
        cdef int genre, usual = NUMBER
        cdef double total = 0, alike = 0
        for genre in range(GENRES):
            total += self.weights[genre]
            alike += self.weights[genre] * (group_of(genre) == self.group)
            if self.weights[genre] > self.weights[usual]:
                usual = genre
        is_text = look.genre >= LINK and self.group == DIGITS
        if not (is_text or look.genre < CODE and usual >= LINK) or alike <= MOST * total:
            return None
        share = so_many(alike / max(alike, total - (self.weights[look.genre] == 1)))
        if is_text:
            return "text among numbers or codes", f"is text, where {share} are numbers or codes"
        own = "is a number" if look.genre == NUMBER else "has no letters"
        return "numbers among text", f"{own}, where {share} are text"

    def state(self):
        return {"weights": self.weights, "distinct": self.distinct, "rough": self.rough}

    def restore(self, state):
        self.weights = [checked(weight, 0) for weight in state["weights"]]
        self.distinct = [checked(count, 0) for count in state["distinct"]]
        self.rough = checked(state["rough"], 0)
        self._derive()
