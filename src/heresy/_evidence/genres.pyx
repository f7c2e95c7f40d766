"""Tells the genre of a shape, and how usual that is in a bag."""

from libc.math cimport log
from libc.stdint cimport uint8_t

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
    allow(b'.,-/:()"', ANYTHING, ANYTHING)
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


cdef inline bint is_in_place(Shape shape, int64_t at) noexcept nogil:
    cdef Kind mark = shape.kinds[at]
    cdef uint8_t before = bit_of[shape.kinds[at - 1]] if at else IS_EDGE
    cdef uint8_t after = bit_of[shape.kinds[at + 1]] if at + 1 < shape.length else IS_EDGE
    if at and shape.kinds[at - 1] == DOT and mark == SLASH:
        return False
    return may_follow[mark] & before and may_precede[mark] & after


cdef Look look_of(Shape shape) noexcept nogil:
    cdef int64_t at, digits = 0, letters = 0, dots = 0, hyphens = 0, links = 0
    cdef uint8_t bit, bits = 0, first = 0
    cdef Look look = Look(CODE, False)
    cdef Kind kind
    for at in range(shape.length):
        kind = shape.kinds[at]
        bit = bit_of[kind]
        bits |= bit
        digits += bit == IS_DIGIT
        letters += bit & IS_LETTER != 0
        first = first or <uint8_t>(bit & IS_LETTER)
        if bit > IS_SPACE:
            look.is_rough |= not is_in_place(shape, at)
            dots += kind == DOT
            hyphens += kind == HYPHEN and at > 0
            links += is_linking[kind] * (at + 1 < shape.length)
    if letters == 0:
        look.genre = FIGURES if bits & (IS_MARK | IS_SPACE) or hyphens or dots > 1 else NUMBER
    elif not bits & IS_SPACE and links and first == IS_SMALL and letters > digits:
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
    cdef int learn(self, Bag bag, Look* looks) except -1 nogil:
        cdef int64_t id, i
        for id in range(bag.shapes.count):
            looks[id] = look_of(shape_at(&bag.shapes, id))
            self.weights[looks[id].genre] += bag.shapes.entries[id].count
            self.rough += bag.shapes.entries[id].count * looks[id].is_rough
            count_steps(&bag.unchecked, bag.shapes.entries[id].size)
        for i in range(bag.count):
            self.distinct[looks[bag.shape_ids[i]].genre] += bag.weights[i] > 0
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
