"""The refinement loop: O(n²) time, with one running total for each member of the rest."""

from libc.stdint cimport int64_t

from heresy._system.interrupt cimport count_steps

cdef struct Square:
    const int32_t* distances
    Py_ssize_t count


cdef const int32_t* square_row(void* source, Py_ssize_t item) except NULL nogil:
    cdef Square* square = <Square*>source
    return square.distances + item * square.count


cdef inline Py_ssize_t closest(const Move* moves, Py_ssize_t count) noexcept nogil:
    """All means have the core's weight as their divisor, so totals decide."""
    cdef Py_ssize_t i, best = 0
    cdef double least = moves[0].total
    for i in range(1, count):
        if moves[i].total <= least and (moves[i].total < least or moves[i].item < moves[best].item):
            best, least = i, moves[i].total
    return best


cdef int refine(
    RowReader read_row, void* source, const double* weights, double core_weight,
    Move* moves, Py_ssize_t count,
) except -1 nogil:
    cdef Py_ssize_t step, i, best
    cdef int64_t unchecked = 0
    cdef const int32_t* row
    cdef double weight
    for step in range(count):
        best = step + closest(moves + step, count - step)
        moves[step], moves[best] = moves[best], moves[step]
        moves[step].core_weight = core_weight
        weight = weights[moves[step].item]
        core_weight += weight
        if step + 1 < count:
            row = read_row(source, moves[step].item)
            for i in range(step + 1, count):
                moves[i].total += weight * row[moves[i].item]
        count_steps(&unchecked, count - step)
    return 0


cdef Py_ssize_t refine_square(
    const int32_t* distances, Py_ssize_t count, const double* weights, const uint8_t* in_core,
    Move* moves,
) except -1 nogil:
    cdef Square square = Square(distances, count)
    cdef Py_ssize_t item, i, rest = 0
    cdef double core_weight = 0
    for item in range(count):
        if not in_core[item]:
            moves[rest] = Move(item, 0, 0)
            rest += 1
    for item in range(count):
        if in_core[item]:
            core_weight += weights[item]
            for i in range(rest):
                moves[i].total += weights[item] * distances[item * count + moves[i].item]
    refine(square_row, &square, weights, core_weight, moves, rest)
    return rest
