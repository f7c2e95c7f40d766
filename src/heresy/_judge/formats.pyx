"""Classifies and refines a bag's reference shapes, and measures other shapes against them."""

cimport cython
from libc.math cimport INFINITY, ceil
from libc.stdint cimport INT32_MAX
from libc.stdlib cimport free

from heresy._cluster.merge cimport (
    AVERAGE,
    Merge,
    Pairs,
    Stop,
    at_majority,
    label_classes,
    merge,
    merge_scratch_size,
    square,
)
from heresy._cluster.refine cimport Move, refine_square
from heresy._distance.align cimport MAX_GAP, Alphabet, build_panel, free_panel, measure
from heresy._distance.kinds cimport GAP_COST, is_alphanumeric
from heresy._distance.panel cimport Sequence
from heresy._judge.alphabet cimport Run, before_runs, next_run, shape_at
from heresy._system.memory cimport allocate
from heresy._values.table cimport fixed_hash

from heresy._judge.checks import checked, checked_real

cdef enum:
    DOUBLING_COST = 2  # of making a run of letters or digits twice as long
    PRECISION = 64  # distances per token are kept as whole numbers of this many parts
    WIDEST_VECTOR = 64
    SCRATCH_SIZE = (MAX_TOKENS + 8) * WIDEST_VECTOR

cdef double FORMAT_WIDTH = 1.8  # classes further apart than this, per token, are not merged
cdef double FORMAT_SHARE = 0.08  # of the bag, that makes a class a format
cdef double NEAR_SHARE = 0.05  # of the bag, that a shape is measured against
cdef double USUAL_SHARE = 0.85  # of the bag, that is of usual length or shorter
cdef double OVERLONG = 4  # times the usual length

cdef struct Candidate:
    double priority
    int64_t id


cdef int draw(const Table* shapes, Candidate* drawn) noexcept nogil:
    """The MAX_REFERENCES + 1 shapes of highest priority, highest first, and how many there are.

    This is priority sampling (Duffield, Lund and Thorup, 2007), with a hash for its dice.
    """
    cdef int place, count = 0
    cdef int64_t id
    cdef Shape shape
    cdef double priority
    for id in range(shapes.count):
        shape = shape_at(shapes, id)
        priority = shapes.entries[id].count * 2.0 ** 64
        priority /= fixed_hash(shape.kinds, shape.length) | 1
        place = count
        while place and drawn[place - 1].priority < priority:
            drawn[place] = drawn[place - 1]
            place -= 1
        drawn[place] = Candidate(priority, id)
        count = min(count + 1, MAX_REFERENCES + 1)
    return count


cdef class Formats:
    def __cinit__(self, Profile profile not None):
        self.profile = profile
        self.format_count = 1
        self.long_length = 1

    def __dealloc__(self):
        free_panel(&self.panel)

    cdef int choose(self, const Table* shapes) except -1 nogil:
        """Draws the references, and sets the costs: a symbol is dearer the rarer it is."""
        cdef Candidate[MAX_REFERENCES + 2] drawn
        cdef int i, count = draw(shapes, drawn)
        # Each reference also stands for the light shapes that were not drawn.
        cdef double least = ceil(drawn[count - 1].priority) if count > MAX_REFERENCES else 0
        self.count = min(count, MAX_REFERENCES)
        for i in range(self.count):
            self.shape_ids[i] = drawn[i].id
            self.weights[i] = max(least, shapes.entries[drawn[i].id].count)
            self.weight += self.weights[i]
            self._outline(shape_at(shapes, drawn[i].id), &self.outlines[i])
        for i in range(self.profile.slot_count):
            self.costs[i] = GAP_COST + <int>(self.profile.surprise(i) + 0.5)
        self._find_long_length(shapes)
        return self._build_panel()

    cdef void _find_long_length(self, const Table* shapes) noexcept nogil:
        cdef int a, b
        cdef double no_longer, usual = INFINITY
        cdef int64_t[MAX_REFERENCES] lengths
        for a in range(self.count):
            lengths[a] = shapes.entries[self.shape_ids[a]].size
        for a in range(self.count):
            no_longer = 0
            for b in range(self.count):
                no_longer += self.weights[b] * (lengths[b] <= lengths[a])
            if no_longer >= USUAL_SHARE * self.weight:
                usual = min(usual, lengths[a])
        self.long_length = OVERLONG * (usual + 1 if self.count else 1)

    cdef void _outline(self, Shape shape, Outline* outline) noexcept nogil:
        """A token starts each run, and one more stands for each doubling of its length."""
        cdef Run run = before_runs()
        cdef int64_t length
        cdef int count = 0
        cdef Token token
        while count < MAX_TOKENS and next_run(shape, &run) and run.start < shape.length:
            token = 2 * self.profile.slots[run.kind]
            length = run.end - run.start
            while length and count < MAX_TOKENS:
                outline.tokens[count] = token
                token |= 1
                length >>= 1
                count += 1
        outline.length = count

    cdef int _build_panel(self) except -1 nogil:
        cdef int a, b, size = 2 * self.profile.slot_count
        cdef uint8_t[512] gap
        cdef uint8_t[512] symbol_cost
        cdef Sequence[MAX_REFERENCES] targets
        for a in range(self.count):
            targets[a] = Sequence(&self.outlines[a].tokens[0], self.outlines[a].length)
        for a in range(0, size, 2):
            gap[a] = symbol_cost[a] = symbol_cost[a + 1] = self.costs[a // 2]
            gap[a + 1] = (
                DOUBLING_COST if is_alphanumeric(self.profile.kinds[a // 2]) else gap[a] // 2
            )
        cdef uint8_t* substitute = <uint8_t*>allocate(size * size)
        for a in range(size):
            for b in range(size):
                substitute[a * size + b] = max(symbol_cost[a], symbol_cost[b])
            substitute[a * size + a] = 0
            substitute[a * size + (a ^ 1)] = gap[a & ~1] - gap[a | 1]
        cdef Alphabet alphabet = Alphabet(size, &gap[0], substitute)
        try:
            return build_panel(&self.panel, &alphabet, targets, self.count)
        finally:
            free(substitute)

    cdef void align(self, Shape shape, Distances* distances) noexcept nogil:
        cdef Outline outline
        cdef uint8_t[SCRATCH_SIZE] scratch
        self._outline(shape, &outline)
        cdef Sequence query = Sequence(&outline.tokens[0], outline.length)
        measure(&self.panel, &query, 1, scratch, distances.to, 0)

    cdef int classify(self, const Distances* of_shapes) except -1 nogil:
        """Merges what is alike, and then on until formats hold most of the bag if they do not."""
        cdef int32_t[MAX_REFERENCES * MAX_REFERENCES] per_token
        cdef Merge[MAX_REFERENCES] merges
        cdef Py_ssize_t[2 * MAX_REFERENCES] labels
        cdef int a, b, nearest
        for a in range(self.count):
            for b in range(a + 1, self.count):
                per_token[a * self.count + b] = (
                    PRECISION * of_shapes[self.shape_ids[a]].to[b]
                    // (self.outlines[a].length + self.outlines[b].length + 2)
                )
        cdef Pairs pairs = square(per_token, self.count)
        cdef Stop stop = Stop(INFINITY, 0, PRECISION * FORMAT_WIDTH)
        cdef void* scratch = allocate(merge_scratch_size(self.count))
        try:
            for _ in range(2):
                label_classes(
                    merges, merge(&pairs, self.weights, AVERAGE, stop, scratch, merges),
                    self.count, labels,
                )
                if 2 * self._form_core(labels) > self.weight:
                    break
                stop = at_majority(self.weight)
        finally:
            free(scratch)

        # Until refinement decides, each of the rest goes with the format that is nearest to it.
        for a in range(self.count):
            if not self.in_core[a]:
                nearest = INT32_MAX
                for b in range(self.count):
                    if self.in_core[b] and of_shapes[self.shape_ids[a]].to[b] < nearest:
                        nearest = of_shapes[self.shape_ids[a]].to[b]
                        self.formats[a] = self.formats[b]
        return 0

    cdef double _form_core(self, const Py_ssize_t* labels) noexcept nogil:
        """Makes a format of each class that is large enough, and returns their weight."""
        cdef double[2 * MAX_REFERENCES] class_weights
        cdef int[2 * MAX_REFERENCES] class_formats
        cdef double core_weight = 0, least = min(max(2, FORMAT_SHARE * self.weight), self.weight)
        cdef int i
        for i in range(self.count):
            class_weights[labels[i]] = 0
            class_formats[labels[i]] = -1
        for i in range(self.count):
            class_weights[labels[i]] += self.weights[i]
        self.format_count = 0
        for i in range(self.count):
            self.in_core[i] = class_weights[labels[i]] >= least
            if self.in_core[i]:
                if class_formats[labels[i]] < 0:
                    class_formats[labels[i]] = self.format_count
                    self.format_count += 1
                self.formats[i] = class_formats[labels[i]]
                core_weight += self.weights[i]
        return core_weight

    cdef int refine(self, const Distances* of_shapes, const uint8_t* is_heretic) except -1 nogil:
        """Admits the rest, nearest first, as far as agrees best with the judge."""
        cdef int32_t[MAX_REFERENCES * MAX_REFERENCES] between
        cdef Move[MAX_REFERENCES] moves
        cdef int a, b, admitted = 0
        cdef double agreement = 0, best = 0
        for a in range(self.count):
            for b in range(self.count):
                between[a * self.count + b] = of_shapes[self.shape_ids[a]].to[b]
        cdef int rest = refine_square(between, self.count, self.weights, self.in_core, moves)
        for a in range(rest):
            b = moves[a].item
            agreement += -self.weights[b] if is_heretic[self.shape_ids[b]] else self.weights[b]
            if agreement > best:
                best, admitted = agreement, a + 1
        for a in range(rest):
            b = moves[a].item
            if a >= admitted or is_heretic[self.shape_ids[b]]:
                self.weight -= self.weights[b]
                self.weights[b] = 0
        return 0

    cdef Neighbours neighbours(self, const Distances* distances) noexcept nogil:
        cdef int32_t[MAX_REFERENCES] ranks  # by distance, then by index
        cdef int32_t rank, distance
        cdef int i, nearest, format = -1
        cdef double weight, total = 0, wanted = max(1, NEAR_SHARE * self.weight), missing = wanted
        for i in range(self.count):
            ranks[i] = distances.to[i] * MAX_REFERENCES + i if self.weights[i] else INT32_MAX
        while missing > 0:
            rank = INT32_MAX
            for i in range(self.count):
                rank = min(rank, ranks[i])
            if rank == INT32_MAX:
                break
            distance, nearest = rank // MAX_REFERENCES, rank % MAX_REFERENCES
            ranks[nearest] = INT32_MAX
            weight = self.weights[nearest]
            if format < 0:
                format = self.formats[nearest]
                weight -= distance == 0  # that may be the value itself, which is no witness
            total += distance * min(weight, missing)
            missing -= weight
        return Neighbours(max(0, format), total / wanted)

    def state(self):
        references = [
            {
                "format": self.formats[i],
                "weight": self.weights[i],
                "tokens": list(self.outlines[i].tokens)[:self.outlines[i].length],
            }
            for i in range(self.count)
            if self.weights[i]
        ]
        return {
            "count": self.format_count,
            "costs": [self.costs[slot] for slot in range(self.profile.slot_count)],
            "long_length": self.long_length,
            "references": references,
        }

    @staticmethod
    @cython.boundscheck(True)  # the lists come from a file
    def restore(state, Profile profile):
        cdef Formats self = Formats(profile)
        cdef int i, j
        self.format_count = checked(state["count"], 1, MAX_REFERENCES)
        self.long_length = checked_real(state["long_length"], 1)
        for i in range(profile.slot_count):
            self.costs[i] = checked(state["costs"][i], GAP_COST, MAX_GAP)
        self.count = checked(len(state["references"]), 0, MAX_REFERENCES)
        for i in range(self.count):
            reference = state["references"][i]
            self.formats[i] = checked(reference["format"], 0, self.format_count - 1)
            self.weights[i] = checked_real(reference["weight"], 1)
            self.weight += self.weights[i]
            self.outlines[i].length = checked(len(reference["tokens"]), 0, MAX_TOKENS)
            for j in range(self.outlines[i].length):
                token = checked(reference["tokens"][j], 0, 2 * profile.slot_count - 1)
                self.outlines[i].tokens[j] = token
        self._build_panel()
        return self
