# The closest-pair merge loop, over weighted items, without the GIL.
#
#     pairs = square(distances, count)
#     scratch = malloc(merge_scratch_size(count))
#     made = merge(&pairs, weights, AVERAGE, at_majority(total_weight), scratch, merges)
#     label_classes(merges, made, count, labels)

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

cdef enum Linkage:
    AVERAGE
    SINGLE
    COMPLETE

# The distances between `count` items. Only those above the diagonal are read, and none is changed.
cdef struct Pairs:
    const void* data
    Py_ssize_t count
    bint is_square  # or in SciPy's condensed form
    bint is_double  # or int32

# Merging stops when one class is left, or the heaviest (a lone item too) weighs more than
# `weight + weight_per_class * classes left`, or the closest two are further apart than `height`.
cdef struct Stop:
    double weight
    double weight_per_class
    double height

# A row of SciPy's linkage matrix. Items have the ids 0 to count - 1, and merge k makes count + k.
cdef struct Merge:
    Py_ssize_t low
    Py_ssize_t high
    double height
    double weight


cdef inline Pairs square(const int32_t* distances, Py_ssize_t count) noexcept nogil:
    return Pairs(distances, count, True, False)


cdef inline Pairs condensed(const int32_t* distances, Py_ssize_t count) noexcept nogil:
    return Pairs(distances, count, False, False)


cdef inline Py_ssize_t row_offset(const Pairs* pairs, Py_ssize_t i) noexcept nogil:
    """The distance from i to j > i is at this offset plus j."""
    return i * pairs.count - (0 if pairs.is_square else (i + 1) * (i + 2) >> 1)


cdef inline Stop at_majority(double total_weight) noexcept nogil:
    return Stop(total_weight / 2, 0, INFINITY)


cdef inline Stop at_one_class() noexcept nogil:
    return Stop(INFINITY, 0, INFINITY)


# About 4 * count**2 bytes, aligned as malloc aligns.
cdef size_t merge_scratch_size(Py_ssize_t count) noexcept nogil

# Writes up to count - 1 merges and returns how many. Of equally close pairs, the one with the
# lowest ids goes first. Weights are positive; whole numbers keep all totals exact.
# Raises on Ctrl-C, and on a distance that is negative or not finite.
cdef Py_ssize_t merge(
    const Pairs* pairs, const double* weights, Linkage linkage, Stop stop,
    void* scratch, Merge* merges,
) except -1 nogil

# Gives each of the `count + made` ids the id of its class after the first `made` merges.
cdef void label_classes(
    const Merge* merges, Py_ssize_t made, Py_ssize_t count, Py_ssize_t* labels
) noexcept nogil
