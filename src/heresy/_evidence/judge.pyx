"""The rule: each sort of evidence is heard in turn, and the gravest clue is the score.

Hearing stops at a final clue. The reason comes from the first sort whose clue would convict alone,
since the sorts are listed from the most specific to the most general.
"""

cimport cython
from libc.math cimport NAN, isnan
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from heresy._census.census cimport Sample
from heresy._evidence.bag cimport Shape, set_noise, shape_at, shape_of, trimmed, value_of
from heresy._evidence.evidence cimport LIKELY, SURE
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate
from heresy._values.column cimport MISSING, read_value
from heresy._values.table cimport ABSENT, table_find, table_free, table_intern

from heresy._display import as_text
from heresy._evidence.checks import checked

cdef enum:
    MIN_BAG = 3  # fewer values have no minority
    SHORT_TEXT = 512  # bytes whose shape is kept on the stack
    MAX_REPAIRS = 6  # of one value
    # Which familiar shapes are saved. They only save time: any other gets the same score afresh.
    SAVED_SHAPES = 256
    SAVED_LENGTH = 256
    SAVED_WEIGHT = 5


@cython.final
cdef class Reading:
    """A Python value as a Value, with the memory that it points into."""

    cdef Value value
    cdef object owner
    cdef bytearray room

    def __cinit__(self, Judge judge, object given):
        cdef Text text
        self.owner = read_value(given, &text)
        if text.size == MISSING:
            raise ValueError(f"{given!r} is a missing value, so there is nothing to explain")
        self.room = bytearray(text.size)
        self.value = value_of(&judge.kind_map, text, self.room)


cdef class Judge:
    def __dealloc__(self):
        table_free(&self.shapes)
        free(self.known)

    @staticmethod
    def learn(Sample sample not None, sorts):
        """`sorts` are subclasses of Evidence, in the order in which they learn and are heard.

        An instance among them has learned already, and is only heard.
        """
        cdef Judge self = Judge.__new__(Judge)
        cdef Bag bag = Bag(sample)
        cdef list evidence = [sort() if isinstance(sort, type) else sort for sort in sorts]
        cdef bint[<int>MAX_SORTS] has_learned
        cdef int i
        self._seat(evidence)
        for i in range(self.count):
            has_learned[i] = evidence[i] is sorts[i]
        with nogil:
            for i in range(self.count):
                if not has_learned[i] and bag.weight >= MIN_BAG:
                    has_learned[i] = (<Evidence>self._evidence[i]).learn(bag)
        self._seat([evidence[i] for i in range(self.count) if has_learned[i]])
        self.kind_map = bag.kind_map
        self.shapes = bag.shapes
        memset(&bag.shapes, 0, sizeof(Table))
        with nogil:
            self._remember_shapes(bag)
        return self

    @staticmethod
    def of(evidence):
        """From evidence that has learned already."""
        cdef Judge self = Judge.__new__(Judge)
        self._seat(list(evidence))
        set_noise(&self.kind_map, 0)
        return self

    cdef int _seat(self, list evidence) except -1:
        self.count = checked(len(evidence), 0, MAX_SORTS)
        self.evidence = tuple(evidence)
        self.reads_shapes = False
        for i in range(self.count):
            self._evidence[i] = <void*><Evidence?>evidence[i]
            self.reads_shapes |= (<Evidence>self._evidence[i]).reads_shapes()
        return 0

    cdef int _remember_shapes(self, Bag bag) except -1 nogil:
        """`bag` is the one just learned from, or None."""
        cdef int64_t id, unchecked = 0
        cdef int i
        cdef Value value
        cdef double* known
        memset(&value, 0, sizeof(Value))
        self.known = <double*>allocate(self.shapes.count * self.count * sizeof(double))
        for id in range(self.shapes.count):
            value.shape, known = shape_at(&self.shapes, id), self.known + id * self.count
            for i in range(self.count):
                if (<Evidence>self._evidence[i]).reads_text(value.shape):
                    known[i] = NAN
                elif bag is None:
                    known[i] = (<Evidence>self._evidence[i]).examine(&value).log_odds
                else:
                    known[i] = (<Evidence>self._evidence[i]).recall(&value, id)
            count_steps(&unchecked, value.shape.length * self.count)
        return 0

    cdef double score(self, Text text) except -1 nogil:
        cdef Kind[<int>SHORT_TEXT] short_room
        cdef Value value
        if text.size == MISSING:
            return NAN
        if not self.reads_shapes:
            value.whole, value.text, value.trace = text, trimmed(text), NULL
            return to_score(self.log_odds(&value, ABSENT))
        if text.size <= SHORT_TEXT:
            return self._score(text, short_room)
        cdef Kind* room = <Kind*>allocate(text.size)
        cdef double score = self._score(text, room)
        free(room)
        return score

    cdef inline double _score(self, Text text, Kind* room) noexcept nogil:
        cdef Value value = value_of(&self.kind_map, text, room)
        cdef int64_t id = table_find(&self.shapes, value.shape.kinds, value.shape.length)
        return to_score(self.log_odds(&value, id))

    cdef double log_odds(self, const Value* value, Py_ssize_t shape_id) noexcept nogil:
        cdef double gravest = INNOCENT
        cdef Clue clue
        cdef int i
        for i in range(self.count):
            if shape_id != ABSENT and not isnan(self.known[shape_id * self.count + i]):
                gravest = max(gravest, self.known[shape_id * self.count + i])
                continue
            clue = (<Evidence>self._evidence[i]).examine(value)
            gravest = max(gravest, clue.log_odds)
            if clue.is_final:
                break
        return gravest

    cdef Evidence _decide(self, const Value* value, double cut, Clue* deciding):
        """The sort that convicts a value under a cut, with its clue, or None."""
        cdef Evidence evidence, gravest = None
        cdef Clue clue
        for evidence in self.evidence:
            clue = evidence.examine(value)
            if clue.log_odds > INNOCENT and to_score(clue.log_odds) > cut:
                if gravest is None or clue.log_odds > deciding.log_odds:
                    gravest, deciding[0] = evidence, clue
                if clue.log_odds > 0:
                    break
            if clue.is_final:
                break
        return gravest

    def explain(self, value, double cut=0.5):
        """(kind, cause, reason, span) of a str or bytes, or None unless it scores above the cut."""
        cdef Reading reading = Reading(self, value)
        cdef Clue clue, graver
        cdef Evidence evidence = self._decide(&reading.value, cut, &clue)
        if evidence is None:
            return None
        words = evidence.explain(&reading.value, &clue)
        if clue.log_odds < LIKELY / 2.0:
            # A stray comma is beside the point in a value that is wholly unlike the rest.
            evidence = self._decide(&reading.value, to_score(LIKELY), &graver)
            if evidence is not None:
                graver_words = evidence.explain(&reading.value, &graver)
                if graver_words[0] == "stray":
                    words, clue = graver_words, graver
        cdef const char* whole = <const char*>reading.value.whole.data
        cdef int64_t padding = reading.value.text.data - reading.value.whole.data
        errors = "surrogatepass" if isinstance(value, str) else "surrogateescape"
        start = len(whole[:padding + clue.start].decode("utf-8", errors))
        end = len(whole[:padding + clue.end].decode("utf-8", errors))
        return *words, (start, end)

    def suggest(self, value, double cut=0.5):
        """The value with its faults mended, as a str. None if a grave one would remain."""
        cdef Reading reading = Reading(self, value)
        cdef list tried = [as_text(value)]
        for _ in range(MAX_REPAIRS):
            mended = self._mend(&reading.value, cut)
            if not mended or mended in tried:
                break
            tried.append(mended)
            cut = max(cut, to_score(SURE / 2.0))  # a doubtful repair must not ride on a sure one
            reading = Reading(self, mended.encode("utf-8", "surrogateescape"))
        if len(tried) == 1 or self._has_grave_fault(&reading.value):
            return None
        return tried.pop()

    cdef str _mend(self, const Value* value, double cut):
        """The first repair that a convicting sort has."""
        cdef Evidence evidence
        cdef Clue clue
        for evidence in self.evidence:
            clue = evidence.examine(value)
            if clue.log_odds > 0 and to_score(clue.log_odds) > cut:
                mended = evidence.suggest(value, clue)
                if mended is not None:
                    return mended
            if clue.is_final:
                break
        return None

    cdef bint _has_grave_fault(self, const Value* value):
        """Being unusual is not one, since a mended value may be of a form that the bag lacks."""
        cdef Clue clue
        cdef Evidence evidence = self._decide(value, 0.5, &clue)
        if evidence is None:
            return False
        return clue.log_odds > (SURE if evidence.reads_text(value.shape) else LIKELY)

    def is_placeholder(self, value):
        cdef Reading reading = Reading(self, value)
        cdef Evidence evidence
        for evidence in self.evidence:
            if evidence.is_placeholder(&reading.value):
                return True
        return False

    def accepted_shapes(self, Sample sample not None):
        """Maps (shape, rival) to the weight of the sample's values that have it and are not odd.

        `rival` is 0, or names the value's convention in a bag that is split between several.
        """
        cdef bytearray room = bytearray()
        cdef dict weights = {}
        cdef Evidence evidence
        cdef Value value
        cdef Shape shape
        cdef int rival
        cdef bint is_split = self.is_split
        for i in range(sample.count):
            if self.score(sample.texts[i]) > 0.5:
                continue
            if len(room) < sample.texts[i].size:
                room = bytearray(sample.texts[i].size)
            value, rival = value_of(&self.kind_map, sample.texts[i], room), 0
            for evidence in self.evidence if is_split else ():
                rival = evidence.rival(&value) if evidence.is_split() else 0
                if rival or evidence.examine(&value).is_final:
                    break
            shape = value.shape
            if value.text.size < value.whole.size:
                shape = shape_of(&self.kind_map, value.whole, room)
            key = shape.kinds[:shape.length], rival
            weights[key] = weights.get(key, 0) + sample.weights[i]
        return weights

    def trace(self, value):
        """For fitting: (name of the Weights, terms) for each sum, and the gravest other clue."""
        cdef Reading reading = Reading(self, value)
        cdef Evidence evidence
        cdef Clue clue
        cdef list sums = []
        cdef double unfitted = INNOCENT
        reading.value.trace = <void*>sums
        for evidence in self.evidence:
            earlier = len(sums)
            clue = evidence.examine(&reading.value)
            if len(sums) == earlier:
                unfitted = max(unfitted, clue.log_odds)
            if clue.is_final:
                break
        return sums, unfitted

    @property
    def is_split(self):
        """False if no two conventions are rivals."""
        return any([(<Evidence>evidence).is_split() for evidence in self.evidence])

    @property
    def noise(self):
        return self.kind_map.noise

    def state(self):
        cdef Shape shape
        familiar = []
        for id in range(self.shapes.count):
            shape, weight = shape_at(&self.shapes, id), self.shapes.entries[id].count
            if weight >= SAVED_WEIGHT and shape.length <= SAVED_LENGTH:
                familiar.append((-weight, shape.kinds[:shape.length]))
        return {
            "noise": self.kind_map.noise,
            "evidence": {evidence.name: evidence.state() for evidence in self.evidence},
            "familiar": [[list(kinds), -lack] for lack, kinds in sorted(familiar)[:SAVED_SHAPES]],
        }

    @staticmethod
    def restore(state, sorts):
        """The reverse of `state`. `sorts` must have every sort that was saved."""
        cdef Judge self = Judge.__new__(Judge)
        cdef bytes shape
        saved = state["evidence"]
        evidence = [sort() for sort in sorts if sort.name in saved]
        if len(evidence) < len(saved):
            raise ValueError("it holds an unknown sort of evidence")
        for each in evidence:
            each.restore(saved[each.name])
        self._seat(evidence)
        set_noise(&self.kind_map, checked(state["noise"], 0, 63))
        for kinds, weight in state["familiar"][:SAVED_SHAPES]:
            shape = bytes([checked(kind, 0, 254) for kind in kinds])
            id = table_intern(&self.shapes, shape, len(shape))
            self.shapes.entries[id].count = checked(weight, 1)
        self._remember_shapes(None)
        return self
