"""Scores values against what was accepted."""

cimport cython
from libc.math cimport NAN, log
from libc.stdlib cimport free

from heresy._judge.alphabet cimport set_alphabet, shape_at, spell
from heresy._judge.formats cimport MAX_TOKENS, Neighbours
from heresy._judge.rule cimport dot, to_score
from heresy._system.memory cimport allocate
from heresy._values.column cimport MISSING
from heresy._values.table cimport ABSENT, table_find, table_free, table_intern

from heresy._judge.checks import checked, checked_real

cdef enum:
    SHORT_TEXT = 512  # bytes that are spelt on the stack
    # Over this many runs, distance per run is too small to make up for log-odds this low.
    MANY_RUNS = 8
    PLAINLY_HONEST = -10
    # Which familiar shapes are saved. They only save time: any other gets the same score afresh.
    SAVED_SHAPES = 512
    SAVED_LENGTH = 256
    SAVED_WEIGHT = 5


cdef class Judge:
    def __dealloc__(self):
        table_free(&self.shapes)
        free(self.shape_scores)

    cdef int allocate_memo(self) except -1 nogil:
        self.shape_scores = <double*>allocate(self.shapes.count * (sizeof(double) + 1))
        self.shape_formats = <int8_t*>(self.shape_scores + self.shapes.count)
        return 0

    cdef void examine(self, Shape shape, Evidence* evidence) noexcept nogil:
        """Gathers the evidence that takes linear time. `place` adds the rest."""
        cdef double excess = shape.length / self.formats.long_length
        evidence.reading = self.profile.examine(shape, &evidence.clues)
        evidence.clues.overlong = log(excess) if excess > 1 else 0

    cdef void place(self, const Distances* distances, Evidence* evidence) noexcept nogil:
        cdef Neighbours neighbours = self.formats.neighbours(distances)
        evidence.format = neighbours.format
        cdef int64_t aligned_runs = min(evidence.reading.runs, MAX_TOKENS)
        evidence.clues.distance = log(1 + neighbours.distance / aligned_runs)

    cdef double _unaligned_log_odds(self, const Evidence* evidence) noexcept nogil:
        cdef size_t skipped = sizeof(evidence.clues.distance)
        return dot(&self.weights.mean_rarity, &evidence.clues.mean_rarity, sizeof(Clues) - skipped)

    cdef bint _is_plainly_honest(self, const Evidence* evidence) noexcept nogil:
        return (
            evidence.reading.runs >= MANY_RUNS
            and self.highest_prior + self._unaligned_log_odds(evidence) < PLAINLY_HONEST
        )

    cdef double log_odds(self, const Evidence* evidence) noexcept nogil:
        cdef double unaligned = self._unaligned_log_odds(evidence)
        if self._is_plainly_honest(evidence):
            return self.highest_prior + unaligned
        return (
            self.priors[evidence.format]
            + unaligned
            + self.weights.distance * evidence.clues.distance
        )

    cdef double score_shape(self, Shape shape) noexcept nogil:
        cdef Evidence evidence
        cdef Distances distances
        self.examine(shape, &evidence)
        if not self._is_plainly_honest(&evidence):
            self.formats.align(shape, &distances)
            self.place(&distances, &evidence)
        return to_score(self.log_odds(&evidence))

    cdef double score(self, Text text) except -1 nogil:
        cdef Kind[<int>SHORT_TEXT] short_room
        if text.size <= SHORT_TEXT:
            return NAN if text.size == MISSING else self._score(text, short_room)
        cdef Kind* room = <Kind*>allocate(text.size)
        cdef double score = self._score(text, room)
        free(room)
        return score

    cdef double _score(self, Text text, Kind* room) noexcept nogil:
        cdef Shape shape = spell(&self.alphabet, text, room)
        cdef int64_t id = table_find(&self.shapes, shape.kinds, shape.length)
        cdef double slip, score = self.score_shape(shape) if id == ABSENT else self.shape_scores[id]
        if self.vocabulary is not None:
            slip = self.vocabulary.slip(text).log_odds
            if slip > 0:
                return max(score, to_score(slip))
        return score

    @property
    def noise(self):
        return self.alphabet.noise

    @property
    def weight(self):
        """Of the familiar shapes, odd ones included."""
        return sum([self.shapes.entries[id].count for id in range(self.shapes.count)])

    def accepted_shapes(self):
        """Yields (shape, weight, format) for each familiar shape that is not odd."""
        cdef Shape shape
        for id in range(self.shapes.count):
            if self.shape_scores[id] <= 0.5:
                shape = shape_at(&self.shapes, id)
                weight = self.shapes.entries[id].count
                yield shape.kinds[:shape.length], weight, self.shape_formats[id]

    def state(self):
        familiar = sorted(
            (-weight, shape)
            for shape, weight, _ in self.accepted_shapes()
            if weight >= SAVED_WEIGHT and len(shape) <= SAVED_LENGTH
        )
        return {
            "weights": self.weights,
            "noise": self.alphabet.noise,
            "profile": self.profile.state(),
            "formats": self.formats.state(),
            "priors": [self.priors[i] for i in range(self.formats.format_count)],
            "vocabulary": self.vocabulary and self.vocabulary.state(),
            "familiar": [[shape.hex(), -weight] for weight, shape in familiar[:SAVED_SHAPES]],
        }

    @staticmethod
    @cython.boundscheck(True)  # the lists come from a file
    def restore(state):
        cdef Judge self = Judge.__new__(Judge)
        cdef bytes shape
        self.weights = {name: checked_real(value) for name, value in state["weights"].items()}
        set_alphabet(&self.alphabet, checked(state["noise"], 0, 63))
        self.profile = Profile.restore(state["profile"])
        self.formats = Formats.restore(state["formats"], self.profile)
        priors = [checked_real(state["priors"][i]) for i in range(self.formats.format_count)]
        for i, prior in enumerate(priors):
            self.priors[i] = prior
        self.highest_prior = max(priors)
        if state["vocabulary"] is not None:
            self.vocabulary = Vocabulary.restore(state["vocabulary"])
        for digits, weight in state["familiar"][:SAVED_SHAPES]:
            shape = bytes.fromhex(digits)
            id = table_intern(&self.shapes, shape, len(shape))
            self.shapes.entries[id].count = checked(weight, 1)
        self.allocate_memo()
        for id in range(self.shapes.count):
            self.shape_scores[id] = self.score_shape(shape_at(&self.shapes, id))
            self.shape_formats[id] = 0
        return self
