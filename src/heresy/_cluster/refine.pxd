# Refinement, without the GIL: the member of the rest with the least mean distance to the core
# moves into it, whole, again and again. Of equally close members the lowest index goes first.

from libc.stdint cimport int32_t, uint8_t

cdef struct Move:
    Py_ssize_t item
    double total  # of the item's distances to the core before it moved, each times its weight
    double core_weight  # before it moved


cdef inline double mean_distance(Move move) noexcept nogil:
    return move.total / move.core_weight if move.core_weight else 0


# The distances from one item to all. They need last only until the next call.
ctypedef const int32_t* (*RowReader)(void* source, Py_ssize_t item) except NULL nogil

# Refines over a full symmetric count x count matrix. Writes one move for each item that is not
# in the core, and returns how many. Allocates nothing. Raises on Ctrl-C.
cdef Py_ssize_t refine_square(
    const int32_t* distances, Py_ssize_t count, const double* weights, const uint8_t* in_core,
    Move* moves,
) except -1 nogil

# The loop itself, in linear memory. `moves` comes holding the item and total of each of the
# `count` members of the rest, and leaves sorted into the order of moving.
cdef int refine(
    RowReader read_row, void* source, const double* weights, double core_weight,
    Move* moves, Py_ssize_t count,
) except -1 nogil
