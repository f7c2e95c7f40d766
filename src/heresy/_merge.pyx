"""The closest-pair merge loop.

This is the generic algorithm of Müllner, "Modern hierarchical, agglomerative clustering
algorithms" (2011): O(n²) in practice, O(n³) at worst. Each class keeps a lower bound on its
distance to the classes of higher id, and is searched again only when that bound is the lowest.

The input is never copied. A merged class gets a row of its own, which holds its link to every
older class. A link is the total of all distances between the two for average linkage, which
float64 holds exactly where they are whole numbers, and their least or greatest otherwise.
"""

from libc.stdint cimport int64_t
from libc.string cimport memmove

from heresy._interrupt cimport count_steps

cdef enum:
    GONE = -1

cdef double LARGEST_DISTANCE = 1e280  # leaves room for totals

ctypedef fused Distance:
    int32_t
    double

# A class that is still there. Rows are indexed by slot: an item's own index, and for a merged
# class the slot of one of its parts.
cdef struct Class:
    double* row  # NULL for a lone item
    double weight
    int32_t id
    int32_t slot

cdef struct Forest:
    Pairs pairs
    Linkage linkage
    Class* classes  # by rising id, so lone items come first
    Py_ssize_t size
    Py_ssize_t lone
    double* bounds  # by id
    int32_t* nearest  # by id: the class at the bound, unless it has been merged since
    int32_t* winners  # a tournament over the bounds, with id k at leaf `leaves + k`
    Py_ssize_t leaves
    double** spare_rows
    Py_ssize_t spare_count


cdef inline Py_ssize_t leaf_count(Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t leaves = 2
    while leaves < 2 * count:
        leaves *= 2
    return leaves


cdef inline Py_ssize_t row_count(Py_ssize_t count) noexcept nogil:
    return count // 2 + 1


cdef size_t merge_scratch_size(Py_ssize_t count) noexcept nogil:
    return (
        row_count(count) * (count * sizeof(double) + sizeof(double*))
        + leaf_count(count) * (sizeof(double) + 3 * sizeof(int32_t))
        + count * sizeof(Class)
    )


cdef void plant(Forest* forest, const double* weights, double* scratch) noexcept nogil:
    cdef Py_ssize_t i, count = forest.pairs.count
    forest.size = forest.lone = count
    forest.leaves = leaf_count(count)
    forest.spare_count = row_count(count)
    forest.bounds = scratch + forest.spare_count * count
    forest.classes = <Class*>(forest.bounds + forest.leaves)
    forest.spare_rows = <double**>(forest.classes + count)
    forest.nearest = <int32_t*>(forest.spare_rows + forest.spare_count)
    forest.winners = forest.nearest + forest.leaves
    for i in range(forest.spare_count):
        forest.spare_rows[i] = scratch + i * count
    for i in range(count):
        forest.classes[i] = Class(NULL, weights[i], i, i)
    for i in range(forest.leaves):
        forest.bounds[i] = INFINITY
        forest.winners[forest.leaves + i] = i


cdef inline void play(Forest* forest, Py_ssize_t node) noexcept nogil:
    cdef int32_t low = forest.winners[2 * node], high = forest.winners[2 * node + 1]
    forest.winners[node] = high if forest.bounds[high] < forest.bounds[low] else low


cdef void set_bound(Forest* forest, int32_t id, double bound) noexcept nogil:
    cdef Py_ssize_t node = (forest.leaves + id) >> 1
    forest.bounds[id] = bound
    while node:
        play(forest, node)
        node >>= 1


cdef inline Py_ssize_t find(const Forest* forest, int32_t id) noexcept nogil:
    """The place of a class in `classes`, or GONE."""
    cdef Py_ssize_t half, place = 0, size = forest.size
    while size > 1:
        half = size >> 1
        place += half if forest.classes[place + half].id <= id else 0
        size -= half
    return place if forest.classes[place].id == id else GONE


cdef inline double distance_of(Linkage linkage, double link, double weight) noexcept nogil:
    return link / weight if linkage == AVERAGE else link


cdef double search(Forest* forest, const Distance* data, Py_ssize_t place) except -1 nogil:
    """Finds the nearest class of higher id, and returns how far it is."""
    cdef const Class* classes = forest.classes
    cdef Class own = classes[place]
    cdef double distance, best = INFINITY, largest = LARGEST_DISTANCE
    cdef int32_t nearest = GONE
    cdef Py_ssize_t other, offset = row_offset(&forest.pairs, own.slot)
    for other in range(place + 1, forest.lone):
        distance = data[offset + classes[other].slot]
        if not best <= distance <= largest:
            if not 0 <= distance <= largest:
                with gil:
                    raise ValueError(
                        f"distances must be finite and not negative, but that between items "
                        f"{own.id} and {classes[other].id} is {distance}"
                    )
            best, nearest = distance, classes[other].id
    for other in range(max(place + 1, forest.lone), forest.size):
        distance = distance_of(
            forest.linkage, classes[other].row[own.slot], own.weight * classes[other].weight
        )
        if distance < best:
            best, nearest = distance, classes[other].id
    forest.nearest[own.id] = nearest
    return best


cdef double* all_links(Forest* forest, const Distance* data, Py_ssize_t place) noexcept nogil:
    """The row of a class, filled out with its links to every other class."""
    cdef const Class* classes = forest.classes
    cdef Class own = classes[place]
    cdef Pairs pairs = forest.pairs
    cdef Py_ssize_t other, slot
    cdef double* row = own.row
    if row == NULL:
        forest.spare_count -= 1
        row = forest.spare_rows[forest.spare_count]
        for other in range(place):
            slot = classes[other].slot
            row[slot] = data[row_offset(&pairs, slot) + own.slot]
        for other in range(place + 1, forest.lone):
            slot = classes[other].slot
            row[slot] = data[row_offset(&pairs, own.slot) + slot]
        row[own.slot] = 0
        if forest.linkage == AVERAGE:
            for other in range(forest.lone):
                row[classes[other].slot] *= own.weight * classes[other].weight
    for other in range(max(place + 1, forest.lone), forest.size):
        row[classes[other].slot] = classes[other].row[own.slot]
    return row


cdef inline void remove(Forest* forest, Py_ssize_t place) noexcept nogil:
    cdef Class* gone = forest.classes + place
    set_bound(forest, gone.id, INFINITY)
    forest.lone -= gone.row == NULL
    forest.size -= 1
    memmove(gone, gone + 1, (forest.size - place) * sizeof(Class))


cdef double join(
    Forest* forest, const Distance* data, Py_ssize_t low, Py_ssize_t high, int32_t id
) noexcept nogil:
    """Replaces the classes at two places by their union, and returns its weight."""
    cdef Class* classes = forest.classes
    cdef Linkage linkage = forest.linkage
    cdef double* spare = all_links(forest, data, low)
    cdef double* row = all_links(forest, data, high)
    cdef double link, distance, weight = classes[low].weight + classes[high].weight
    cdef Class joined = Class(row, weight, id, classes[high].slot)
    cdef Py_ssize_t other, slot
    remove(forest, high)
    remove(forest, low)
    for other in range(forest.size):
        slot = classes[other].slot
        if linkage == AVERAGE:
            link = row[slot] + spare[slot]
        elif linkage == SINGLE:
            link = min(row[slot], spare[slot])
        else:
            link = max(row[slot], spare[slot])
        row[slot] = link
        distance = distance_of(linkage, link, weight * classes[other].weight)
        if distance < forest.bounds[classes[other].id]:
            forest.nearest[classes[other].id] = id
            set_bound(forest, classes[other].id, distance)
    classes[forest.size] = joined
    forest.size += 1
    forest.spare_rows[forest.spare_count] = spare
    forest.spare_count += 1
    return weight


cdef Py_ssize_t grow(
    Forest* forest, const Distance* data, Stop stop, Merge* merges
) except -1 nogil:
    cdef Py_ssize_t i, partner, made = 0, count = forest.size
    cdef double weight, heaviest = 0, height = 0
    cdef int64_t unchecked = 0
    cdef int32_t low, high
    for i in range(count):
        heaviest = max(heaviest, forest.classes[i].weight)
        forest.bounds[i] = search(forest, data, i)
        count_steps(&unchecked, count - i)
    for i in range(forest.leaves - 1, 0, -1):
        play(forest, i)

    while forest.size > 1 and heaviest <= stop.weight + stop.weight_per_class * forest.size:
        count_steps(&unchecked, forest.size)
        low = forest.winners[1]
        high = forest.nearest[low]
        partner = find(forest, high)
        if partner == GONE:
            set_bound(forest, low, search(forest, data, find(forest, low)))
            continue
        height = max(height, forest.bounds[low])  # totals of fractions may round downwards
        if height > stop.height:
            break
        weight = join(forest, data, find(forest, low), partner, count + made)
        heaviest = max(heaviest, weight)
        merges[made] = Merge(low, high, height, weight)
        made += 1
    return made


cdef Py_ssize_t merge(
    const Pairs* pairs, const double* weights, Linkage linkage, Stop stop,
    void* scratch, Merge* merges,
) except -1 nogil:
    cdef Forest forest
    forest.pairs = pairs[0]
    forest.linkage = linkage
    plant(&forest, weights, <double*>scratch)
    if pairs.is_double:
        return grow(&forest, <const double*>pairs.data, stop, merges)
    return grow(&forest, <const int32_t*>pairs.data, stop, merges)


cdef void label_classes(
    const Merge* merges, Py_ssize_t made, Py_ssize_t count, Py_ssize_t* labels
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count + made):
        labels[i] = i
    for i in range(made - 1, -1, -1):
        labels[merges[i].low] = labels[merges[i].high] = labels[count + i]
