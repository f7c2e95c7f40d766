# How many of a bag's values hold each symbol, each step from one symbol to the next, and each
# run: a step together with how often its second symbol then repeats.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t

from heresy._distance.kinds cimport Kind
from heresy._evidence.bag cimport Run, Shape
from heresy._values.table cimport Table

cdef enum:
    UNSEEN = 0  # the slot of every kind, and the cell of every step, that the bag does not hold
    SHORT_RUN = 15  # each length up to this has a counter,
    LONG_LENGTHS = 16  # and so have the commonest longer ones,
    LENGTH_CELLS = 32  # and the last is for all others
    MAX_SIZE = 2048  # a larger bag is judged as if scaled down to this

# What to make of a symbol that is new to a bag.
cdef enum:
    AT_EDGE
    ALPHANUMERIC
    BLANK
    JOINER  # marks that any name or number may hold
    BRACKET  # marks of asides, which honest text has now and then
    EXOTIC
    ROLES

# Where the three counts for one run of a shape are.
cdef struct Counters:
    int32_t symbol
    int32_t step
    int32_t run

# How many values hold the rarest parts of a shape, out of the profile's `size`.
cdef struct Rarities:
    int symbol[<int>ROLES]
    int step
    int run
    int lacked_symbol  # the commonest that the shape does not hold
    int64_t runs
    double mean_rarity  # of the runs
    double mean_surprise
    double new_steps


@cython.final
cdef class Profile:
    cdef int64_t weight
    cdef int64_t total  # with the shapes that were taken out again
    cdef int slot_count
    cdef uint8_t slots[256]  # by kind; a slot is also its symbol's cell
    cdef Kind kinds[256]  # by slot
    cdef int64_t long_lengths[<int>LONG_LENGTHS]
    cdef int64_t cell_count
    cdef int size
    # Plain C, as in Bag.
    cdef int32_t* steps  # by pair of slots: the step's cell, which its runs' cells follow
    cdef int64_t* counts
    cdef uint16_t* held  # the counts as they are judged: from 1 to `size`
    cdef int32_t* _last_counted  # the last shape in each cell, so that none counts twice
    cdef int32_t _counted

    cdef int lay_out(self, const Table* shapes) except -1 nogil
    cdef void count(self, Shape shape, int64_t weight) noexcept nogil
    cdef void scale(self) noexcept nogil
    cdef double surprise(self, int32_t cell) noexcept nogil
    cdef double rarity(self, int held) noexcept nogil
    cdef double letter_share(self) noexcept nogil
    cdef Rarities examine(self, Shape shape) noexcept nogil
    cdef int _assign_slots(self) except -1 nogil
    cdef int _choose_long_lengths(self, const Table* shapes) except -1 nogil
    cdef void _add_step(self, Kind previous, Kind kind) noexcept nogil
    cdef int _allocate_cells(self) except -1 nogil


cdef inline int length_cell(Profile profile, int64_t length) noexcept nogil:
    cdef int i
    if length <= SHORT_RUN:
        return length
    for i in range(LONG_LENGTHS):
        if profile.long_lengths[i] == length:
            return SHORT_RUN + 1 + i
    return LENGTH_CELLS


cdef inline Counters counters_of(Profile profile, Run run) noexcept nogil:
    cdef Counters cells
    cells.symbol = profile.slots[run.kind]
    cells.step = profile.steps[profile.slots[run.previous] * profile.slot_count + cells.symbol]
    cells.run = cells.step + length_cell(profile, run.end - run.start)
    return cells


cdef inline double novelty(int held, int size) noexcept nogil:
    """The chance that eight values drawn from the bag all lack what `held` of them have."""
    cdef double lacking = (size - held) * (1.0 / size)  # so that a loop divides only once
    lacking *= lacking
    lacking *= lacking
    return lacking * lacking
