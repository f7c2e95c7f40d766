# How many of a bag's values hold each symbol, each step from one symbol to the next, and each
# run: a step together with how often its second symbol then repeats.

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t

from heresy._distance.kinds cimport Kind
from heresy._judge.alphabet cimport Run, Shape
from heresy._judge.rule cimport Clues
from heresy._values.table cimport Table

cdef enum:
    UNSEEN = 0  # the slot of every kind, and the cell of every step, that the bag does not hold
    EXACT_LENGTHS = 15
    LENGTH_CELLS = 32

# Where the three counts for one run of a shape are.
cdef struct Cells:
    int32_t symbol
    int32_t step
    int32_t run

# What `examine` finds besides clues.
cdef struct Reading:
    int64_t runs
    double surprise  # the mean over the runs
    double step_odds  # the bag's values for each that holds the rarest step


@cython.final
cdef class Profile:
    cdef int64_t weight
    cdef int slot_count
    cdef uint8_t slots[256]  # by kind; a slot is also its symbol's cell
    cdef Kind kinds[256]  # by slot
    cdef int32_t* steps  # by pair of slots: the step's cell, which its runs' cells follow
    cdef int64_t cell_count
    cdef int64_t* counts
    cdef uint16_t* held  # the counts as the judge sees them: from 1 to `size`
    cdef int size
    cdef int32_t* _marks  # the last shape counted in each cell, so that none counts twice
    cdef int32_t _mark

    cdef int lay_out(self, const Table* shapes) except -1 nogil
    cdef void count(self, Shape shape, int64_t weight) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef double surprise(self, int32_t cell) noexcept nogil
    cdef double letterlessness(self) noexcept nogil
    cdef Reading examine(self, Shape shape, Clues* clues) noexcept nogil
    cdef int _assign_slots(self) except -1 nogil
    cdef void _add_step(self, Kind previous, Kind kind) noexcept nogil
    cdef int _allocate_cells(self) except -1 nogil


cdef inline int length_cell(int64_t length) noexcept nogil:
    """Long runs share cells, but not with near lengths: a digit too many must still show."""
    if length > EXACT_LENGTHS:
        return EXACT_LENGTHS + 1 + length % (LENGTH_CELLS - EXACT_LENGTHS)
    return length


cdef inline Cells cells_of(Profile profile, Run run) noexcept nogil:
    cdef Cells cells
    cells.symbol = profile.slots[run.kind]
    cells.step = profile.steps[profile.slots[run.previous] * profile.slot_count + cells.symbol]
    cells.run = cells.step + length_cell(run.end - run.start)
    return cells
