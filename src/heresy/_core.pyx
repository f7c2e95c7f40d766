"""Python's way in to single distances, the merge loop and refinement. Callers validate."""

import numpy as np

from cpython.exc cimport PyErr_CheckSignals
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from heresy._cluster.merge cimport (
    AVERAGE,
    COMPLETE,
    SINGLE,
    Linkage,
    Merge,
    Pairs,
    Stop,
    label_classes,
    merge,
    merge_scratch_size,
)
from heresy._cluster.refine cimport Move, refine
from heresy._distance.align cimport Alphabet
from heresy._distance.costs cimport costs_or_default, kind_of_character
from heresy._distance.shapes cimport Shapes
from heresy._distance.tiles cimport Rows, check_cells, pair_distance
from heresy._system.memory cimport allocate
from heresy._values.column cimport MISSING, Column, Text, read_value

cdef enum:
    CELLS_WORTH_RELEASING = 10_000

LINKAGES = {"average": AVERAGE, "single": SINGLE, "complete": COMPLETE}


def char_distance(a, b, costs):
    return costs_or_default(costs).substitution(kind_of_character(a), kind_of_character(b))


cdef Py_ssize_t add_value(Shapes shapes, object value) except -1:
    cdef Text text
    _owner = read_value(value, &text)
    if text.size == MISSING:
        raise TypeError(f"expected str or bytes, not {value!r}")
    return shapes.add(text)


def string_distance(a, b, costs):
    cdef Shapes shapes = Shapes.__new__(Shapes, costs)
    cdef Py_ssize_t first = add_value(shapes, a), second = add_value(shapes, b)
    cdef int64_t rows = shapes.sequence(first).length, columns = shapes.sequence(second).length
    cdef int32_t distance
    cdef Alphabet alphabet
    check_cells(rows, columns)
    shapes.tabulate(&alphabet)
    try:
        if rows * columns < CELLS_WORTH_RELEASING:
            return pair_distance(shapes, &alphabet, first, second)
        with nogil:
            distance = pair_distance(shapes, &alphabet, first, second)
        return distance
    finally:
        free(<void*>alphabet.gap)


def merge_bytes(Py_ssize_t count):
    """The most memory that `merge_items` needs, beyond the distances."""
    return merge_scratch_size(count)


def merge_items(
    distances, const double[::1] weights, str method,
    double stop_weight=INFINITY, double stop_weight_per_class=0,
):
    """The linkage matrix, and each item's class id, once the heaviest class passes the stop."""
    cdef Py_ssize_t i, made, count = weights.shape[0]
    cdef const uint8_t[::1] data = distances.view(np.uint8)
    cdef Pairs pairs = Pairs(&data[0], count, False, distances.dtype == np.float64)
    cdef Linkage linkage = LINKAGES[method]
    cdef Stop stop = Stop(stop_weight, stop_weight_per_class, INFINITY)
    # NumPy asks for huge pages, which spare most of the TLB misses of walking down a column.
    cdef double[::1] scratch = np.empty(merge_scratch_size(count) // sizeof(double) + 1)
    matrix, classes = np.empty((max(count - 1, 0), 4)), np.empty(2 * count, np.intp)
    cdef double[:, ::1] rows = matrix
    cdef Py_ssize_t[::1] labels = classes
    cdef Merge* merges = <Merge*>allocate(count * sizeof(Merge))
    try:
        with nogil:
            made = merge(&pairs, &weights[0], linkage, stop, &scratch[0], merges)
            label_classes(merges, made, count, &labels[0])
            for i in range(made):
                rows[i, 0], rows[i, 1] = merges[i].low, merges[i].high
                rows[i, 2], rows[i, 3] = merges[i].height, merges[i].weight
    finally:
        free(merges)
    return matrix[:made], classes[:count]


def refine_shapes(
    Shapes shapes, const Py_ssize_t[::1] ids, const double[::1] weights,
    const double[::1] totals, double core_weight,
):
    """The order in which the rest's shapes move, and the total of each when it does."""
    cdef Py_ssize_t i, count = ids.shape[0]
    cdef Rows rows = Rows(shapes, ids)
    moved, moved_totals = np.empty(count, np.intp), np.empty(count)
    cdef Py_ssize_t[::1] order = moved
    cdef double[::1] final_totals = moved_totals
    cdef Move* moves = <Move*>allocate(count * sizeof(Move))
    try:
        with nogil:
            for i in range(count):
                moves[i] = Move(i, totals[i], 0)
            refine(read_row, <void*>rows, &weights[0], core_weight, moves, count)
            for i in range(count):
                order[i], final_totals[i] = moves[i].item, moves[i].total
    finally:
        free(moves)
    return moved, moved_totals


cdef const int32_t* read_row(void* rows, Py_ssize_t item) except NULL nogil:
    return (<Rows>rows).read(item)


def take(Column column not None, const Py_ssize_t[::1] indices):
    """The original values at these indices."""
    cdef Py_ssize_t i
    taken = []
    for i in range(indices.shape[0]):
        if i & 0xFFF == 0:
            PyErr_CheckSignals()
        taken.append(column.value(indices[i]))
    return taken
