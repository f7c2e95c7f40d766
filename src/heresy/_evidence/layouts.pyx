"""Layouts: the letters and digits of one of the bag's main shapes, but other marks between them.

One consistent edit turns "312.600.6915" into "312-600-6915", so it is that format written wrongly,
whether 1% of the bag have it or 30%.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from heresy._distance.kinds cimport (
    DIGIT,
    OTHER_PUNCTUATION,
    OTHER_SPACE,
    Kind,
    is_alphanumeric,
    kind_table,
)
from heresy._evidence.bag cimport Bag, Shape, Value, shape_at
from heresy._evidence.digests cimport Digests, digest, look_up
from heresy._evidence.evidence cimport (
    LIKELY,
    Clue,
    Evidence,
    Weights,
    is_clear_minority,
    no_clue,
    replaced,
    so_many,
    text_of,
)
from heresy._evidence.letters cimport extended

from heresy._display import printable
from heresy._distance.kinds import EXAMPLES
from heresy._evidence.checks import checked

cdef enum:
    MAX_LEADERS = 6  # so each has over a seventh of the bag
    MAX_LENGTH = 64
    LEAST_DIGITS = 3

cdef double NEARLY_ALL = 0.95

cpdef enum _Term:
    BIAS
    SHARE
    LEADER_SHARE
    HAS_NO_MARKS

cdef Weights WEIGHTS = Weights("layouts", _Term)

cdef uint8_t[256] is_separator

cdef struct Layout:
    uint64_t characters  # a hash of the kinds of its letters and digits; 0 if it is no code
    uint64_t marks  # a hash of its marks, wherever they stand; 0 if it has none
    int count  # of letters and digits

cdef struct Leader:
    Layout layout
    int64_t weight
    int length
    Kind kinds[<int>MAX_LENGTH]


cdef void fill_table() noexcept:
    """Other marks, as in "<7.25" and "12%", say something."""
    for mark in b" -./\\_,:()":
        is_separator[kind_table()[mark]] = True
    is_separator[<int>OTHER_PUNCTUATION] = is_separator[<int>OTHER_SPACE] = True


fill_table()


cdef Layout layout_of(Shape shape) noexcept nogil:
    cdef Layout layout = Layout(0, 0, 0)
    cdef int i, digits = 0
    cdef Kind kind
    for i in range(shape.length if shape.length <= MAX_LENGTH else 0):
        kind = shape.kinds[i]
        if is_alphanumeric(kind):
            layout.characters = extended(layout.characters, kind)
            layout.count += 1
            digits += kind == DIGIT
        elif not is_separator[kind]:
            return Layout(0, 0, 0)
        elif kind != kind_table()[ord("-")] or i and is_alphanumeric(shape.kinds[i - 1]):
            layout.marks = extended(layout.marks, kind)  # but not a minus sign
    if digits < LEAST_DIGITS:
        layout.characters = 0
    return layout


@cython.final
cdef class Layouts(Evidence):
    name = "layouts"

    cdef Leader leaders[<int>MAX_LEADERS]  # the main shapes, commonest first
    cdef int count
    cdef Digests weights  # of the layouts that have a leader's characters
    cdef int64_t weight

    def __cinit__(self):
        self.weights = Digests()

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t id
        cdef Layout layout
        self.weight = bag.weight
        for id in range(bag.shapes.count):
            if bag.shapes.entries[id].count > max(2, bag.weight // (MAX_LEADERS + 1)):
                self.add_leader(shape_at(&bag.shapes, id), bag.shapes.entries[id].count)
        for id in range(bag.shapes.count if self.count else 0):
            layout = layout_of(shape_at(&bag.shapes, id))
            if bag.shapes.entries[id].count and self.leader_of(layout) != NULL:
                self.weights.at(key_of(layout))[0] += bag.shapes.entries[id].count
        return self.count > 0

    cdef void add_leader(self, Shape shape, int64_t weight) noexcept nogil:
        cdef Leader leader
        cdef int place = self.count
        leader.layout, leader.weight, leader.length = layout_of(shape), weight, shape.length
        if not leader.layout.characters:
            return
        memset(leader.kinds, 0, MAX_LENGTH)
        memcpy(leader.kinds, shape.kinds, shape.length)
        while place and comes_before(&leader, &self.leaders[place - 1]):
            self.leaders[place] = self.leaders[place - 1]
            place -= 1
        self.leaders[place] = leader
        self.count += 1

    cdef const Leader* leader_of(self, Layout layout) noexcept nogil:
        cdef int i
        for i in range(self.count):
            if self.leaders[i].layout.characters == layout.characters:
                return &self.leaders[i]
        return NULL

    cdef double share_of(self, Layout layout) noexcept nogil:
        return min(1, look_up(self.weights, key_of(layout)) / <double>self.weight)

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return False

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Layout layout = layout_of(value.shape)
        cdef const Leader* leader = self.leader_of(layout)
        cdef double[HAS_NO_MARKS + 1] terms
        if leader == NULL:
            return no_clue()
        if not is_clear_minority(self.share_of(layout), self.share_of(leader.layout)):
            return no_clue()
        cdef double both = self.share_of(layout) + self.share_of(leader.layout)
        if both > NEARLY_ALL and layout.count >= 2 * LEAST_DIGITS:
            return Clue(LIKELY, False, 0, 0, value.text.size)
        terms[<int>BIAS] = 1
        terms[<int>SHARE] = self.share_of(layout)
        terms[<int>LEADER_SHARE] = self.share_of(leader.layout)
        terms[<int>HAS_NO_MARKS] = layout.marks == 0
        return Clue(WEIGHTS.weigh(terms, value), False, 0, 0, value.text.size)

    cdef bint is_split(self) noexcept nogil:
        return self.count > 1 and self.leaders[0].layout.count >= 2 * LEAST_DIGITS

    cdef int rival(self, const Value* value) noexcept nogil:
        cdef Layout layout = layout_of(value.shape)
        cdef int i
        cdef bint is_minor
        if self.leader_of(layout) != &self.leaders[0]:
            return 0
        for i in range(self.count):
            if key_of(self.leaders[i].layout) == key_of(layout):
                is_minor = is_clear_minority(
                    self.share_of(layout), self.share_of(self.leaders[0].layout)
                )
                return 0 if is_minor else 1 + i
        return 0

    cdef tuple explain(self, const Value* value, Clue* clue):
        cdef const Leader* leader = self.leader_of(layout_of(value.shape))
        own = written(value.shape.kinds, value.shape.length)
        usual = written(leader.kinds, leader.length)
        reason = f"is written {own}, but {so_many(self.share_of(leader.layout))} are {usual}"
        return "format", f"the layout {own}, not {usual}", reason

    cdef str suggest(self, const Value* value, Clue clue):
        """Pours the letters and digits into the leader's shape."""
        cdef const Leader* leader = self.leader_of(layout_of(value.shape))
        text, usual = text_of(value), written(leader.kinds, leader.length)
        if not (text + usual).isascii():
            return None
        if leader.layout.count < 2 * LEAST_DIGITS and not any(map(str.isalpha, text)):
            return None  # "10-12", "10.12" and "10:12" are different things
        is_regrouped = not breaks_in(text) <= breaks_in(usual)
        if is_regrouped and (2 * leader.weight <= self.weight or len(breaks_in(text)) < 2):
            return None
        characters = filter(str.isalnum, text)
        mended = "".join([next(characters) if sign.isalnum() else sign for sign in usual])
        return replaced(value, 0, value.text.size, mended)

    def state(self):
        leaders = [
            [list(self.leaders[i].kinds[:self.leaders[i].length]), self.leaders[i].weight]
            for i in range(self.count)
        ]
        return {"leaders": leaders, "weights": self.weights.state(), "weight": self.weight}

    def restore(self, state):
        cdef bytes shape
        self.weights.restore(state["weights"])
        self.weight = checked(state["weight"], 1)
        for kinds, weight in state["leaders"][:MAX_LEADERS]:
            shape = bytes([checked(kind, 0, len(EXAMPLES) - 1) for kind in kinds])
            self.add_leader(Shape(shape, len(shape)), checked(weight, 1))


cdef inline uint64_t key_of(Layout layout) noexcept nogil:
    return digest(layout.characters, layout.marks)


cdef inline bint comes_before(const Leader* a, const Leader* b) noexcept nogil:
    return a.weight > b.weight or a.weight == b.weight and memcmp(a.kinds, b.kinds, MAX_LENGTH) < 0


cdef str written(const Kind* kinds, int length):
    return printable("".join([EXAMPLES[kinds[i]] for i in range(length)]))


cdef set breaks_in(str text):
    """After how many letters and digits each mark between them stands."""
    cdef set breaks = set()
    cdef int count = 0
    for character in text:
        if character.isalnum():
            count += 1
        elif count:
            breaks.add(count)
    return breaks - {count}
