"""Structure: how rare the parts of a value's shape are, and how far it is from the bag's shapes."""

cimport cython
from libc.math cimport INFINITY, exp, log
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from heresy._evidence.bag cimport Bag, Shape, Value, shape_at
from heresy._evidence.classes cimport Classes
from heresy._evidence.deviation cimport describe_deviation
from heresy._evidence.evidence cimport SURE, Clue, Evidence, Weights, replaced
from heresy._evidence.genres cimport DIGITS, WORDS, Genres, Kinship, look_of
from heresy._evidence.profile cimport (
    ALPHANUMERIC,
    BLANK,
    BRACKET,
    EXOTIC,
    JOINER,
    Profile,
    Rarities,
    novelty,
)
from heresy._evidence.references cimport MAX_TOKENS, Distances, References
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate

from heresy._evidence.checks import checked_real

cpdef enum _Term:
    # Of the bag.
    BIAS
    SPREAD
    SIZE
    VARIETY
    # Of the value.
    DISTANCE
    STRICT_DISTANCE
    MEAN_RARITY
    RARE_RUN
    STRICT_RUN
    STRICT_NEW_RUN
    NEW_STEP
    MANY_NEW_STEPS
    NEW_LETTER
    NEW_EXOTIC
    NEW_BRACKET
    NEW_JOINER
    NEW_SPACE
    OVERLONG
    TAINTED_RUN
    RARE_GENRE
    RARE_GROUP
    ROUGHNESS
    COMPANY
    # A new part means less in words than in a code.
    AMONG_DIGITS
    IS_MORE_WORDS
    STRICT_RUN_OF_WORDS
    NEW_STEP_OF_WORDS
    NEW_SPACE_OF_WORDS
    DISTANCE_OF_WORDS

cdef enum:
    TERMS = DISTANCE_OF_WORDS + 1
    RETRIALS = 2  # heretics hide each other, so more show once the worst are set aside
    PARTS = 1 << 12  # means are summed in whole parts, so that order cannot round them
    MANY_RUNS = 6

cdef double SUSPECT = -2.5  # log-odds that get a lone value tried again, against the others alone
cdef double FULL_TAINT = 0.12  # heretics for each accepted value; more raise no more suspicion
cdef double SETTLED = 1000  # values for each rare step, at which a bag is half settled
cdef double STRICTNESS_DECAY = 6  # per unit of the bag's mean surprise
cdef double LEAST_NOVELTY = 0.002  # no bag is trusted to have fewer new steps than this
cdef double COMMON_STEP = 0.02  # of the bag
cdef double COMMON_SHAPE = 0.06
cdef double FLOOR = 0.05  # keeps the logarithm finite in a bag of one shape

cdef Weights WEIGHTS = Weights("structure", _Term)

# What the bag is like.
cdef struct Context:
    double spread  # the logarithm of its values' mean distance
    double variety  # the logarithm of the share of its values that are distinct
    double strictness  # from 0 for free text to 1 for many values of one shape
    double trust  # higher the fewer new steps it has anyway
    double settledness  # from 0 to 1 for very many values with few rare steps
    double taint  # from 0 for a clean bag to 1

# What is known of one shape of the bag while it is learned.
cdef struct Record:
    Rarities rarities
    double distance
    double log_odds
    bint is_heretic


cdef inline double parts(double value, int64_t weight) noexcept nogil:
    return <double><int64_t>(value * <int>PARTS) * weight


@cython.final
cdef class Structure(Evidence):
    name = "structure"

    cdef Profile profile
    cdef References references
    cdef Classes classes
    cdef Genres genres
    cdef Context context
    cdef double log_size
    cdef double usual_distance
    cdef bint is_loose  # no one shape is common
    cdef double* learned_odds  # by shape of the bag

    def __cinit__(self):
        self.profile = Profile.__new__(Profile)
        self.references = References(self.profile)
        self.classes = Classes(self.references)
        self.genres = Genres()

    def __dealloc__(self):
        free(self.learned_odds)

    cdef bint learn(self, Bag bag) except -1 nogil:
        cdef int64_t id, count = bag.shapes.count
        self.learned_odds = <double*>allocate(count * sizeof(double))
        cdef Record* records = <Record*>allocate(count * sizeof(Record))
        cdef Distances* distances = NULL
        try:
            distances = <Distances*>allocate(count * sizeof(Distances))
            self.count_shapes(bag, records, distances)
            self.genres.learn(bag)
            self.classes.learn(bag, distances)
            self.try_shapes(bag, records, distances)
            for _ in range(RETRIALS):
                if not self.set_heretics_aside(bag, records):
                    break
                self.try_shapes(bag, records, distances)
            for id in range(count):
                self.learned_odds[id] = records[id].log_odds
        finally:
            free(records)
            free(distances)
        return True

    cdef int count_shapes(self, Bag bag, Record* records, Distances* distances) except -1 nogil:
        cdef int64_t id
        self.profile.lay_out(&bag.shapes)
        for id in range(bag.shapes.count):
            records[id].is_heretic = False
            self.profile.count(shape_at(&bag.shapes, id), bag.shapes.entries[id].count)
            count_steps(&bag.unchecked, bag.shapes.entries[id].size)
        self.profile.scale()
        self.references.choose(&bag.shapes)
        for id in range(bag.shapes.count):
            self.references.align(shape_at(&bag.shapes, id), &distances[id])
            count_steps(&bag.unchecked, <int>MAX_TOKENS * <int>MAX_TOKENS)
        self.context.variety = log(<double>bag.distinct / bag.weight)
        return 0

    cdef int try_shapes(self, Bag bag, Record* records, const Distances* distances) except -1 nogil:
        """Learns the context from the accepted shapes, and then judges every shape."""
        cdef double distance = 0, surprise = 0, new_step = 0, rare_steps = 0
        cdef double accepted = self.profile.weight, whole = <int>PARTS * accepted
        cdef int64_t id, weight
        cdef Record* record
        cdef Value value
        for id in range(bag.shapes.count):
            record = &records[id]
            record.rarities = self.profile.examine(shape_at(&bag.shapes, id))
            record.distance = self.distance_of(&distances[id], &record.rarities)
            weight = 0 if record.is_heretic else bag.shapes.entries[id].count
            distance += parts(record.distance, weight)
            surprise += parts(record.rarities.mean_surprise, weight)
            new_step += parts(novelty(record.rarities.step, self.profile.size), weight)
            rare_steps += parts(self.profile.size / <double>record.rarities.step, weight)
            count_steps(&bag.unchecked, bag.shapes.entries[id].size)

        self.context.spread = log(FLOOR + distance / whole)
        # Few distinct values of one shape are categories, which need not all be of one length.
        self.context.strictness = exp(-STRICTNESS_DECAY * (surprise / whole + 0.5 / bag.distinct))
        # Good and Turing's idea: the new steps of the bag's own values foretell how many to expect.
        self.context.trust = -log(new_step / whole + 1 / accepted + LEAST_NOVELTY)
        self.context.settledness = accepted / (accepted + SETTLED * rare_steps / whole)
        # One heretic is no sign of others.
        self.context.taint = min(1, max(0, bag.weight - accepted - 1) / accepted / FULL_TAINT)
        self.derive()
        value.trace = NULL
        for id in range(bag.shapes.count):
            value.shape, record = shape_at(&bag.shapes, id), &records[id]
            record.log_odds = self.log_odds(&value, &record.rarities, &distances[id])
        return 0

    cdef void derive(self) noexcept nogil:
        cdef int i
        self.is_loose = True
        for i in range(self.references.count):
            self.is_loose &= self.references.weights[i] < COMMON_SHAPE * self.references.weight
        self.usual_distance = exp(self.context.spread) - FLOOR
        self.log_size = log(self.profile.size / 100.0)

    cdef bint set_heretics_aside(self, Bag bag, Record* records) except -1 nogil:
        """Takes the odd shapes out of the profile, if there are any and they are a minority."""
        cdef int64_t id, weight, odd_weight = 0
        cdef double lone_bar = -INFINITY
        # In a small bag one odd value makes the whole bag look loose, and so hides itself.
        for id in range(bag.shapes.count):
            if bag.shapes.entries[id].count == 1:
                lone_bar = max(lone_bar, records[id].log_odds)
        if self.profile.weight < bag.weight or not SUSPECT < lone_bar < 0:
            lone_bar = 0
        for id in range(bag.shapes.count):
            weight = bag.shapes.entries[id].count
            odd_weight += weight * is_newly_odd(&records[id], weight, lone_bar)
        if odd_weight == 0 or 2 * (self.profile.weight - odd_weight) <= bag.weight:
            return False
        for id in range(bag.shapes.count):
            weight = bag.shapes.entries[id].count
            if is_newly_odd(&records[id], weight, lone_bar):
                records[id].is_heretic = True
                self.profile.count(shape_at(&bag.shapes, id), -weight)
                self.references.dismiss(id)
                count_steps(&bag.unchecked, bag.shapes.entries[id].size)
        self.profile.scale()
        return True

    cdef double distance_of(
        self, const Distances* distances, const Rarities* rarities
    ) noexcept nogil:
        return log(1 + self.references.distance(distances) / min(rarities.runs, <int>MAX_TOKENS))

    cdef double log_odds(
        self, const Value* value, const Rarities* rarest, const Distances* distances
    ) noexcept nogil:
        """Aligns the shape if that can matter, unless `distances` are given."""
        cdef double[<int>TERMS] terms
        cdef Context* bag = &self.context
        cdef int size = self.profile.size
        cdef double excess = value.shape.length / self.references.long_length
        cdef Distances aligned
        terms[<int>BIAS] = 1
        terms[<int>SPREAD] = bag.spread
        terms[<int>SIZE] = self.log_size
        terms[<int>VARIETY] = bag.variety
        terms[<int>DISTANCE] = terms[<int>STRICT_DISTANCE] = 0
        terms[<int>MEAN_RARITY] = rarest.mean_rarity
        terms[<int>RARE_RUN] = self.profile.rarity(rarest.run)
        terms[<int>STRICT_RUN] = bag.strictness * self.profile.rarity(rarest.run)
        terms[<int>STRICT_NEW_RUN] = bag.strictness * bag.strictness * novelty(rarest.run, size)
        terms[<int>NEW_STEP] = bag.trust * novelty(rarest.step, size)
        # One stray character makes two new steps.
        terms[<int>MANY_NEW_STEPS] = bag.settledness * min(max(0, rarest.new_steps - 2) / 3, 1)
        terms[<int>NEW_LETTER] = bag.trust * novelty(rarest.symbol[<int>ALPHANUMERIC], size)
        terms[<int>NEW_EXOTIC] = novelty(rarest.symbol[<int>EXOTIC], size)
        terms[<int>NEW_BRACKET] = novelty(rarest.symbol[<int>BRACKET], size)
        terms[<int>NEW_JOINER] = novelty(rarest.symbol[<int>JOINER], size)
        terms[<int>NEW_SPACE] = bag.settledness * novelty(rarest.symbol[<int>BLANK], size)
        terms[<int>OVERLONG] = log(excess) if excess > 1 else 0
        terms[<int>TAINTED_RUN] = bag.taint * novelty(rarest.run, size)
        if self.is_plain_text(rarest):
            terms[<int>DISTANCE] = self.usual_distance
            return self.weigh(terms, value, &self.genres.usual)
        cdef Kinship kin = self.genres.kinship(look_of(value.shape))
        if distances == NULL:
            self.references.align(value.shape, &aligned)
            distances = &aligned
        terms[<int>DISTANCE] = self.distance_of(distances, rarest)
        terms[<int>STRICT_DISTANCE] = bag.strictness * min(1, terms[<int>DISTANCE])
        return max(self.weigh(terms, value, &kin), self.classes.log_odds(value, &kin, distances))

    cdef double weigh(self, double* terms, const Value* value, const Kinship* kin) noexcept nogil:
        """Adds the terms of genre to those of the shape's parts."""
        terms[<int>RARE_GENRE] = kin.rare_genre
        terms[<int>RARE_GROUP] = kin.rare_group
        terms[<int>ROUGHNESS] = kin.roughness
        terms[<int>COMPANY] = kin.company
        terms[<int>AMONG_DIGITS] = self.genres.group == DIGITS
        terms[<int>IS_MORE_WORDS] = kin.is_more_words
        terms[<int>STRICT_RUN_OF_WORDS] = kin.is_more_words * terms[<int>STRICT_RUN]
        terms[<int>NEW_STEP_OF_WORDS] = kin.is_more_words * terms[<int>NEW_STEP]
        terms[<int>NEW_SPACE_OF_WORDS] = kin.is_more_words * terms[<int>NEW_SPACE]
        terms[<int>DISTANCE_OF_WORDS] = kin.is_more_words * terms[<int>DISTANCE]
        return WEIGHTS.weigh(terms, value)

    cdef bint is_plain_text(self, const Rarities* rarest) noexcept nogil:
        """Whether a long value in a loose bag has only common steps, so needs no closer look."""
        return (
            rarest.runs >= MANY_RUNS and self.is_loose
            and rarest.step > COMMON_STEP * self.profile.size + 1
            and 10 * rarest.lacked_symbol < 9 * self.profile.size
        )

    cdef Clue examine(self, const Value* value) noexcept nogil:
        cdef Rarities rarest = self.profile.examine(value.shape)
        return Clue(self.log_odds(value, &rarest, NULL), False, 0, 0, value.text.size)

    cdef bint reads_text(self, Shape shape) noexcept nogil:
        return False

    cdef double recall(self, const Value* value, int64_t shape_id) noexcept nogil:
        return self.learned_odds[shape_id]

    cdef tuple explain(self, const Value* value, Clue* clue):
        words = self.genres.describe(look_of(value.shape))
        if words is not None:
            return "stray", *words
        return describe_deviation(self.profile, self.references.long_length, value, clue)

    cdef str suggest(self, const Value* value, Clue clue):
        """Drops a mark from the end of a value, if that leaves a common shape."""
        cdef Value rest = value[0]
        if rest.shape.length < 2 or value.text.data[value.text.size - 1] not in b".*'`":
            return None
        rest.shape.length -= 1
        cdef Rarities rarest = self.profile.examine(rest.shape)
        if self.genres.group == WORDS or clue.log_odds < SURE:
            return None
        if 20 * rarest.run < self.profile.size:
            return None
        return replaced(value, value.text.size - 1, value.text.size, "")

    def state(self):
        return {
            "genres": self.genres.state(),
            "context": self.context,
            "profile": self.profile.state(),
            "references": self.references.state(),
            "classes": self.classes.state(),
        }

    def restore(self, state):
        self.genres.restore(state["genres"])
        self.context = {name: checked_real(x, -99, 99) for name, x in state["context"].items()}
        self.profile = Profile.restore(state["profile"])
        self.references = References.restore(state["references"], self.profile)
        self.classes = Classes(self.references)
        self.classes.restore(state["classes"])
        self.derive()


cdef inline bint is_newly_odd(const Record* record, int64_t weight, double lone_bar) noexcept nogil:
    return not record.is_heretic and record.log_odds >= (lone_bar if weight == 1 else 0)
