"""From a census to a judge: count, classify, judge, refine, and judge again."""

cimport cython
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int64_t, uint8_t
from libc.stdlib cimport free

from heresy._census.census cimport Sample
from heresy._distance.kinds cimport Kind
from heresy._judge.alphabet cimport Shape, find_noise, set_alphabet, shape_at, spell
from heresy._judge.formats cimport MAX_REFERENCES, MAX_TOKENS, Distances, Formats
from heresy._judge.judge cimport Evidence, Judge
from heresy._judge.profile cimport Profile
from heresy._judge.rule cimport Clues, Context, Rule, dot, to_score
from heresy._judge.vocabulary cimport learn_vocabulary
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate
from heresy._values.table cimport Table, table_find, table_free, table_intern, table_reserve

cdef enum:
    RETRIALS = 2  # heretics hide each other, so more show once the worst are set aside
    MIN_BAG = 3  # fewer values have no minority
    NEVER_ODD = -1000  # log-odds
    # Means are summed in whole parts of one in this many, so that order cannot round them.
    PARTS = 1 << 12

cdef double SUSPECT = -2.5  # log-odds that get a lone value tried again, against the others alone
cdef double FULL_TAINT = 0.12  # heretics for each accepted value; more raise no more suspicion
cdef double SETTLED = 1000  # values for each rare step, at which a bag is half settled
cdef double STRICTNESS_DECAY = 6  # per unit of the bag's mean surprise
cdef double LEAST_NOVELTY = 0.002  # no bag is trusted to have fewer new steps than this
cdef double FLOOR = 0.05  # keeps the logarithm finite in a bag of one shape


cdef inline double parts(double value, int64_t weight) noexcept nogil:
    return <double><int64_t>(value * <int>PARTS) * weight


@cython.final
cdef class Trial:
    """What is needed only while a judge learns, by shape."""

    cdef Judge judge
    cdef Rule rule
    cdef Sample sample
    cdef Table* shapes
    cdef Distances* distances
    cdef Evidence* evidence
    cdef uint8_t* is_heretic
    cdef int64_t heretic_weight
    cdef Context contexts[<int>MAX_REFERENCES]  # by format
    cdef double strictness  # from 0 for free text to 1 for many values of one shape
    cdef double trust  # higher the fewer new steps the bag has anyway
    cdef double settledness  # from 0 to 1 for very many values with few rare steps
    cdef double taint  # from 0 for a clean bag to 1
    cdef int64_t unchecked

    def __cinit__(self, Sample sample not None, Rule rule not None):
        self.sample = sample
        self.judge = Judge.__new__(Judge)
        self.rule = rule
        self.judge.profile = Profile.__new__(Profile)
        self.judge.formats = Formats(self.judge.profile)
        self.shapes = &self.judge.shapes
        with nogil:
            self.run()
        self.judge.vocabulary = learn_vocabulary(sample)

    def __dealloc__(self):
        free(self.evidence)

    cdef int run(self) except -1 nogil:
        cdef int64_t id
        self.spell_sample(0)
        cdef int noise = find_noise(self.sample, self.shapes)
        if noise:
            self.spell_sample(noise)
        self.classify()
        self.weigh()
        for _ in range(RETRIALS):
            if not self.set_heretics_aside():
                break
            self.judge.formats.refine(self.distances, self.is_heretic)
            self.weigh()
        self.judge.allocate_memo()
        for id in range(self.shapes.count):
            self.judge.shape_scores[id] = to_score(self.judge.log_odds(&self.evidence[id]))
            self.judge.shape_formats[id] = self.evidence[id].format
        return 0

    cdef int spell_sample(self, int noise) except -1 nogil:
        cdef int64_t i, id, longest = 0
        cdef Shape shape
        set_alphabet(&self.judge.alphabet, noise)
        table_free(self.shapes)
        table_reserve(self.shapes, min(self.sample.count, 32))
        for i in range(self.sample.count):
            longest = max(longest, self.sample.texts[i].size)
        cdef Kind* room = <Kind*>allocate(longest)
        try:
            for i in range(self.sample.count):
                shape = spell(&self.judge.alphabet, self.sample.texts[i], room)
                id = table_intern(self.shapes, shape.kinds, shape.length)
                self.shapes.entries[id].count += self.sample.weights[i]
                count_steps(&self.unchecked, shape.length)
        finally:
            free(room)
        return 0

    cdef int classify(self) except -1 nogil:
        cdef int64_t id, count = self.shapes.count
        self.evidence = <Evidence*>allocate(count * (sizeof(Evidence) + sizeof(Distances) + 1))
        self.distances = <Distances*>(self.evidence + count)
        self.is_heretic = <uint8_t*>(self.distances + count)
        self.judge.profile.lay_out(self.shapes)
        for id in range(count):
            self.is_heretic[id] = False
            self.judge.profile.count(shape_at(self.shapes, id), self.shapes.entries[id].count)
            count_steps(&self.unchecked, self.shapes.entries[id].size)
        self.judge.profile.settle()
        self.judge.formats.choose(self.shapes)
        for id in range(count):
            self.judge.formats.align(shape_at(self.shapes, id), &self.distances[id])
            count_steps(&self.unchecked, <int>MAX_TOKENS * <int>MAX_TOKENS)
        return self.judge.formats.classify(self.distances) if count else 0

    cdef int weigh(self) except -1 nogil:
        """Gathers the evidence on every shape, and from the accepted ones each format's prior."""
        cdef double[<int>MAX_REFERENCES] distances, weights
        cdef double distance = 0, surprise = 0, new_step = 0, rare_steps = 0
        cdef int64_t id, weight
        cdef int format, format_count = self.judge.formats.format_count
        cdef Evidence* evidence
        for format in range(format_count):
            distances[format] = weights[format] = 0
        for id in range(self.shapes.count):
            evidence = &self.evidence[id]
            self.judge.examine(shape_at(self.shapes, id), evidence)
            self.judge.place(&self.distances[id], evidence)
            weight = 0 if self.is_heretic[id] else self.shapes.entries[id].count
            weights[evidence.format] += weight
            distances[evidence.format] += parts(evidence.clues.distance, weight)
            distance += parts(evidence.clues.distance, weight)
            surprise += parts(evidence.reading.surprise, weight)
            new_step += parts(evidence.clues.new_step, weight)
            rare_steps += parts(evidence.reading.step_odds, weight)
            count_steps(&self.unchecked, self.shapes.entries[id].size)

        cdef double accepted = max(1, self.judge.profile.weight)
        surprise /= <int>PARTS * accepted
        new_step /= <int>PARTS * accepted
        rare_steps /= <int>PARTS * accepted
        # Few distinct values of one shape are categories, which need not all be of one length.
        self.strictness = exp(-STRICTNESS_DECAY * (surprise + 0.5 / max(1, self.sample.count)))
        # Good and Turing's idea: the new steps of the bag's own values foretell how many to expect.
        self.trust = -log(new_step + 1 / accepted + LEAST_NOVELTY)
        self.settledness = accepted / (accepted + SETTLED * rare_steps)
        # One heretic is no sign of others.
        self.taint = min(1, max(0, self.heretic_weight - 1) / accepted / FULL_TAINT)
        self.judge.weights = self.scaled(self.rule.clues)

        cdef Context context
        context.bias = 1
        self.judge.highest_prior = -INFINITY
        for format in range(format_count):
            # A small format borrows from the bag, as if it had one more member of average distance.
            distances[format] = (distances[format] + distance / accepted) / (weights[format] + 1)
            context.spread = log(FLOOR + distances[format] / <int>PARTS)
            self.contexts[format] = context
            self.judge.priors[format] = (
                dot(&self.rule.context, &context, sizeof(Context))
                if self.sample.weight >= MIN_BAG
                else NEVER_ODD
            )
            self.judge.highest_prior = max(self.judge.highest_prior, self.judge.priors[format])
        return 0

    cdef Clues scaled(self, Clues clues) noexcept nogil:
        clues.strict_run *= self.strictness
        clues.strict_new_run *= self.strictness * self.strictness
        clues.new_step *= self.trust
        clues.new_letter *= self.trust
        clues.new_in_numbers *= self.judge.profile.letterlessness()
        clues.many_new_steps *= self.settledness
        clues.tainted_run *= self.taint
        clues.tainted_start *= self.taint
        return clues

    cdef double bar_for_lone_values(self) noexcept nogil:
        """In a small bag one odd value makes the whole bag look loose, and so hides itself."""
        cdef int64_t id
        cdef double worst = -INFINITY
        for id in range(self.shapes.count):
            if self.shapes.entries[id].count == 1:
                worst = max(worst, self.judge.log_odds(&self.evidence[id]))
        return worst if self.heretic_weight == 0 and SUSPECT < worst < 0 else 0

    cdef bint is_newly_odd(self, int64_t id, double lone_bar) noexcept nogil:
        cdef double bar = lone_bar if self.shapes.entries[id].count == 1 else 0
        return not self.is_heretic[id] and self.judge.log_odds(&self.evidence[id]) >= bar

    cdef bint set_heretics_aside(self) except -1 nogil:
        """Takes the odd shapes out of the profile, if there are any and they are a minority."""
        cdef int64_t id, weight = 0
        cdef double lone_bar = self.bar_for_lone_values()
        for id in range(self.shapes.count):
            weight += self.is_newly_odd(id, lone_bar) * self.shapes.entries[id].count
        if weight == 0 or 2 * (self.heretic_weight + weight) >= self.sample.weight:
            return False
        self.heretic_weight += weight
        for id in range(self.shapes.count):
            if self.is_newly_odd(id, lone_bar):
                self.is_heretic[id] = True
                self.judge.profile.count(shape_at(self.shapes, id), -self.shapes.entries[id].count)
                count_steps(&self.unchecked, self.shapes.entries[id].size)
        self.judge.profile.settle()
        return True


def learn(Sample sample, Rule rule):
    return Trial(sample, rule).judge


def terms(Sample sample, Rule rule):
    """What the rule weighs, for fitting it: each shape's terms, and each sample value's shape."""
    cdef Trial trial = Trial(sample, rule)
    cdef Shape shape
    cdef bytearray room
    shape_ids = []
    for i in range(sample.count):
        room = bytearray(sample.texts[i].size)
        shape = spell(&trial.judge.alphabet, sample.texts[i], room)
        shape_ids.append(table_find(trial.shapes, shape.kinds, shape.length))
    return shape_ids, [
        <dict>trial.scaled(trial.evidence[id].clues) | trial.contexts[trial.evidence[id].format]
        for id in range(trial.shapes.count)
    ]
