"""Finds the core of a bag's reference shapes, and judges the class of each other one."""

from libc.math cimport INFINITY, log
from libc.string cimport memset

from heresy._evidence.evidence cimport Weights

from heresy._evidence.checks import checked_real

cdef enum:
    CORE = MAX_REFERENCES  # its label

cdef double LARGE = 0.04  # of the bag, from which a class may be a format

cpdef enum _Term:
    BIAS
    RARITY
    VARIETY
    IS_FAR
    FOREIGNNESS
    CORE_SHARE
    CORE_SPREAD
    LONE_AMONG_MANY
    NEAR_AND_FOREIGN
    AMONG_DIGITS
    SCATTER
    UNIQUENESS
    CORE_UNIQUENESS
    IS_MORE_WORDS
    RARE_GROUP
    MOTLEY
    COMPANY

cdef Weights SMALL_WEIGHTS = Weights("small classes", _Term)
cdef Weights LARGE_WEIGHTS = Weights("large classes", _Term)


cdef class Classes:
    def __cinit__(self, References references not None):
        self.references = references

    cdef void learn(self, Bag bag, const Distances* of_shapes) noexcept nogil:
        cdef int64_t[MAX_REFERENCES + 1] weights, distinct
        cdef uint8_t[<int>MAX_REFERENCES] in_core
        cdef int64_t i, label, scattered = 0
        cdef Class* own
        if self.references.count < 2:
            return
        self._find_core(of_shapes, in_core)
        memset(weights, 0, sizeof(weights))
        memset(distinct, 0, sizeof(distinct))
        for i in range(bag.count):
            label = self.nearest(&of_shapes[bag.shape_ids[i]])
            label = CORE if in_core[label] else label
            weights[label] += bag.weights[i]
            distinct[label] += bag.weights[i] > 0
        for i in range(self.references.count):
            label = CORE if in_core[i] else i
            own = &self.core if in_core[i] else &self.classes[i]
            own.share = weights[label] / <double>bag.weight
            own.variety = log(max(1, min(distinct[label], 200)))
            own.uniqueness = distinct[label] / (weights[label] + 1.0)
            own.foreignness = self.references.foreignness(i)
            scattered += weights[i] * (weights[i] < LARGE * bag.weight)
        self.scatter = scattered / <double>bag.weight
        self.core.foreignness = self.references.profile.letter_share() < 0.5

    cdef void _find_core(self, const Distances* of_shapes, uint8_t* in_core) noexcept nogil:
        """The half of the bag that is nearest to its medoid. Also finds each reference's gap."""
        cdef const double* weights = self.references.weights
        cdef double[<int>MAX_REFERENCES] gaps
        cdef double nearer, weight = 0, spread = 0
        cdef int a, b, medoid = 0, count = self.references.count
        memset(in_core, True, count)
        for a in range(count):
            gaps[a] = self._gap(of_shapes, a, in_core)
            medoid = a if gaps[a] < gaps[medoid] else medoid
        cdef const Distances* from_medoid = &of_shapes[self.references.shape_ids[medoid]]
        for a in range(count):
            nearer = 0
            for b in range(count):
                nearer += weights[b] * (from_medoid.to[b] < from_medoid.to[a])
            in_core[a] = 2 * nearer <= self.references.weight
        for a in range(count):
            gaps[a] = self._gap(of_shapes, a, in_core)
            self.classes[a].gap = gaps[a]
            spread += in_core[a] * weights[a] * gaps[a]
            weight += in_core[a] * weights[a]
        self.core.gap = spread / weight

    cdef double _gap(
        self, const Distances* of_shapes, int index, const uint8_t* among
    ) noexcept nogil:
        """The mean distance for each token, from one reference to some others."""
        cdef const Distances* distances = &of_shapes[self.references.shape_ids[index]]
        cdef double own, total = 0, weight = 0
        cdef int i, length = self.references.outlines[index].length + 2
        for i in range(self.references.count):
            own = among[i] * self.references.weights[i]
            total += own * distances.to[i] / (length + self.references.outlines[i].length)
            weight += own
        return total / weight

    cdef int nearest(self, const Distances* distances) noexcept nogil:
        cdef int32_t i, rank = distances.to[0] * MAX_REFERENCES
        for i in range(1, self.references.count):
            rank = min(rank, distances.to[i] * MAX_REFERENCES + i)
        return rank % MAX_REFERENCES

    cdef double log_odds(
        self, const Value* value, const Kinship* kin, const Distances* distances
    ) noexcept nogil:
        cdef double[COMPANY + 1] terms
        if self.references.count < 2:
            return -INFINITY
        cdef const Class* own = &self.classes[self.nearest(distances)]
        if own.share == 0:
            return -INFINITY
        cdef double tightness = 1 / (1 + 8 * self.core.gap)
        terms[<int>BIAS] = 1
        terms[<int>RARITY] = -log(own.share + 0.01)
        terms[<int>VARIETY] = own.variety
        terms[<int>IS_FAR] = own.gap * tightness
        terms[<int>FOREIGNNESS] = own.foreignness
        terms[<int>CORE_SHARE] = self.core.share
        terms[<int>CORE_SPREAD] = tightness
        terms[<int>LONE_AMONG_MANY] = self.core.variety * min(own.gap, 2) / (1 + 4 * own.variety)
        terms[<int>NEAR_AND_FOREIGN] = own.foreignness * own.foreignness * tightness / (1 + own.gap)
        terms[<int>AMONG_DIGITS] = own.foreignness * self.core.foreignness
        terms[<int>SCATTER] = self.scatter
        terms[<int>UNIQUENESS] = own.uniqueness
        terms[<int>CORE_UNIQUENESS] = self.core.uniqueness
        terms[<int>IS_MORE_WORDS] = kin.is_more_words
        terms[<int>RARE_GROUP] = kin.rare_group
        terms[<int>MOTLEY] = kin.motley
        terms[<int>COMPANY] = kin.company
        if own.share < LARGE:
            return SMALL_WEIGHTS.weigh(terms, value)
        return LARGE_WEIGHTS.weigh(terms, value)

    def state(self):
        rest = [self.classes[i] for i in range(self.references.count)]
        return {"core": self.core, "rest": rest, "scatter": self.scatter}

    def restore(self, state):
        self.scatter = checked_real(state["scatter"], 0, 1)
        self.core = checked_class(state["core"])
        for i, each in zip(range(self.references.count), state["rest"], strict=True):
            self.classes[i] = checked_class(each)


cdef Class checked_class(dict state) except *:
    return {name: checked_real(number, 0, 999) for name, number in state.items()}
