# Finds the frequent values among those that a census has no room to count.
#
# A count-min sketch (Cormode and Muthukrishnan, 2005) estimates counts. It only adds, so it is
# the same in any order. It cannot name a value, so those whose estimate is high are also put in a
# Misra-Gries summary. Which ones that holds does depend on order, but it misses at most
# total / 1024 of any value's occurrences, and `frequent_count` leaves a wider margin than that.
# Order can show only if other values add total / 512 to a nearly frequent one in every row.

from libc.stdint cimport int64_t, uint64_t

from heresy._values.column cimport Text
from heresy._values.table cimport Table

cdef enum:
    ROWS = 4
    COLUMN_BITS = 13
    COLUMNS = 1 << COLUMN_BITS
    FREQUENT = 256  # a value is frequent when it is one in this many
    CANDIDATE = 2048  # and a candidate when it is one in this many

cdef struct Sketch:
    int64_t counters[ROWS * COLUMNS]
    Table candidates  # each count is a lower bound

cdef int add_candidate(Sketch* sketch, Text text, int64_t count) except -1 nogil
cdef int sketch_merge(Sketch* sketch, const Sketch* other) except -1 nogil
# A candidate's estimated count if it is frequent, or else 0.
cdef int64_t frequent_count(const Sketch* sketch, int64_t id, int64_t total) noexcept nogil


cdef inline uint64_t counter_of(uint64_t hash, int row) noexcept nogil:
    return row * COLUMNS + (hash >> (row * COLUMN_BITS) & (COLUMNS - 1))


cdef inline int64_t estimate(const Sketch* sketch, uint64_t hash) noexcept nogil:
    cdef int64_t least = sketch.counters[counter_of(hash, 0)]
    cdef int row
    for row in range(1, ROWS):
        least = min(least, sketch.counters[counter_of(hash, row)])
    return least


cdef inline int sketch_add(
    Sketch* sketch, Text text, uint64_t hash, int64_t count, int64_t total
) except -1 nogil:
    """Counts a value under its fixed hash. `total` is the size of the bag so far."""
    cdef int row
    if (estimate(sketch, hash) + count) * CANDIDATE >= total:
        add_candidate(sketch, text, count)
    for row in range(ROWS):
        sketch.counters[counter_of(hash, row)] += count
    return 0
