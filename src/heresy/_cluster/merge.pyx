"""The closest-pair merge loop.

This is the generic algorithm of Müllner, "Modern hierarchical, agglomerative clustering
algorithms" (2011): O(n²) in practice, O(n³) at worst. Each class keeps a lower bound on its
distance to the classes of higher id, and is searched again only when that bound is the lowest.

The input is never copied. A merged class gets a row of its own, which holds its link to every
older class. A link is the total of all distances between the two for average linkage, which
float64 holds exactly where they are whole numbers, and their least or greatest otherwise.
"""

from libc.stdint cimport int64_t
from libc.string cimport memmove, memset

from heresy._system.interrupt cimport count_steps

cdef extern from "heresy/_system/scalar.h" nogil:
    void prefetch(const void* address)

cdef enum:
    GONE = -1
    AHEAD = 64  # every step down a column misses the cache, so many are fetched at once

cdef double LARGEST_DISTANCE = 1e280  # leaves room for totals

ctypedef fused Distance:
    int32_t
    double

# A class that is still there. Rows are indexed by slot: an item's own index, and for a merged
# class the slot of one of its parts.
cdef struct Class:
    Py_ssize_t row  # an offset: into the input for a lone item, and otherwise into the links
    double weight
    int32_t id
    int32_t slot

# Where the links of one class to a stretch of others are.
cdef enum Source:
    INPUT_ROW
    INPUT_COLUMN
    LINK_ROW
    LINK_COLUMN

cdef struct Join:
    Class a
    Class b
    Class joined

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
    double* links
    Py_ssize_t* spare_rows
    Py_ssize_t spare_count


cdef inline Py_ssize_t leaf_count(Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t leaves = 2
    while leaves < 2 * count:
        leaves *= 2
    return leaves


cdef inline Py_ssize_t row_count(Py_ssize_t count) noexcept nogil:
    return count // 2


cdef size_t merge_scratch_size(Py_ssize_t count) noexcept nogil:
    return (
        row_count(count) * (count * sizeof(double) + sizeof(Py_ssize_t))
        + leaf_count(count) * (sizeof(double) + 3 * sizeof(int32_t))
        + (count + AHEAD) * sizeof(Class)
    )


cdef void plant(Forest* forest, const double* weights, double* scratch) noexcept nogil:
    cdef Py_ssize_t i, count = forest.pairs.count
    forest.size = forest.lone = count
    forest.leaves = leaf_count(count)
    forest.spare_count = row_count(count)
    forest.links = scratch
    forest.bounds = scratch + forest.spare_count * count
    forest.classes = <Class*>(forest.bounds + forest.leaves)
    forest.spare_rows = <Py_ssize_t*>(forest.classes + count + AHEAD)
    forest.nearest = <int32_t*>(forest.spare_rows + forest.spare_count)
    forest.winners = forest.nearest + forest.leaves
    for i in range(forest.spare_count):
        forest.spare_rows[i] = i * count
    for i in range(count):
        forest.classes[i] = Class(row_offset(&forest.pairs, i), weights[i], i, i)
    memset(forest.classes + count, 0, AHEAD * sizeof(Class))  # only ever prefetched from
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


cdef inline double link_between(
    const Distance* data, const double* links, Linkage linkage, Source source, Class own,
    const Class* other,
) noexcept nogil:
    cdef double distance
    if source == LINK_ROW:
        return links[own.row + other.slot]
    if source == LINK_COLUMN:
        prefetch(&links[other[<int>AHEAD].row + own.slot])
        return links[other.row + own.slot]
    if source == INPUT_ROW:
        distance = data[own.row + other.slot]
    else:
        prefetch(&data[other[<int>AHEAD].row + own.slot])
        distance = data[other.row + own.slot]
    return distance * (own.weight * other.weight) if linkage == AVERAGE else distance


cdef double search(Forest* forest, const Distance* data, Py_ssize_t place) except -1 nogil:
    """Finds the nearest class of higher id, and returns how far it is."""
    cdef const Class* classes = forest.classes
    cdef Class own = classes[place]
    cdef double link, distance, best = INFINITY, largest = LARGEST_DISTANCE
    cdef int32_t nearest = GONE
    cdef Py_ssize_t other
    for other in range(place + 1, forest.lone):
        prefetch(&data[own.row + classes[other].slot + 4 * AHEAD])
        distance = data[own.row + classes[other].slot]
        if not best <= distance <= largest:
            if not 0 <= distance <= largest:
                with gil:
                    raise ValueError(
                        f"distances must be finite and not negative, but that between items "
                        f"{own.id} and {classes[other].id} is {distance}"
                    )
            best, nearest = distance, classes[other].id
    for other in range(max(place + 1, forest.lone), forest.size):
        link = link_between(data, forest.links, forest.linkage, LINK_COLUMN, own, classes + other)
        distance = distance_of(forest.linkage, link, own.weight * classes[other].weight)
        if distance < best:
            best, nearest = distance, classes[other].id
    forest.nearest[own.id] = nearest
    return best


cdef inline void remove(Forest* forest, Py_ssize_t place) noexcept nogil:
    cdef Class* gone = forest.classes + place
    set_bound(forest, gone.id, INFINITY)
    forest.lone -= place < forest.lone
    forest.size -= 1
    memmove(gone, gone + 1, (forest.size - place) * sizeof(Class))


cdef inline void relink(
    Forest* forest, const Distance* data, Join join, Py_ssize_t start, Py_ssize_t stop,
    Source of_a, Source of_b,
) noexcept nogil:
    """Links the joined class to a stretch of others. The sources are constants at each call."""
    cdef Linkage linkage = forest.linkage
    cdef const Class* classes = forest.classes
    cdef const Class* other
    cdef double* links = forest.links
    cdef const double* bounds = forest.bounds
    cdef double first, second, link, distance
    cdef Py_ssize_t place
    for place in range(start, stop):
        other = classes + place
        first = link_between(data, links, linkage, of_a, join.a, other)
        second = link_between(data, links, linkage, of_b, join.b, other)
        if linkage == AVERAGE:
            link = first + second
        else:
            link = min(first, second) if linkage == SINGLE else max(first, second)
        links[join.joined.row + other.slot] = link
        distance = distance_of(linkage, link, join.joined.weight * other.weight)
        if distance < bounds[other.id]:
            forest.nearest[other.id] = join.joined.id
            set_bound(forest, other.id, distance)


cdef double unite(
    Forest* forest, const Distance* data, Py_ssize_t low, Py_ssize_t high, int32_t id
) noexcept nogil:
    """Replaces the classes at two places by their union, and returns its weight."""
    cdef Py_ssize_t lone = forest.lone, size = forest.size
    cdef Join join
    join.a, join.b = forest.classes[low], forest.classes[high]
    join.joined = Class(join.b.row, join.a.weight + join.b.weight, id, join.b.slot)
    if high < lone:
        forest.spare_count -= 1
        join.joined.row = forest.spare_rows[forest.spare_count]
        relink(forest, data, join, 0, low, INPUT_COLUMN, INPUT_COLUMN)
        relink(forest, data, join, low + 1, high, INPUT_ROW, INPUT_COLUMN)
        relink(forest, data, join, high + 1, lone, INPUT_ROW, INPUT_ROW)
    elif low < lone:
        relink(forest, data, join, 0, low, INPUT_COLUMN, LINK_ROW)
        relink(forest, data, join, low + 1, lone, INPUT_ROW, LINK_ROW)
    else:
        relink(forest, data, join, 0, low, LINK_ROW, LINK_ROW)
        forest.spare_rows[forest.spare_count] = join.a.row
        forest.spare_count += 1
    relink(forest, data, join, max(lone, low + 1), high, LINK_COLUMN, LINK_ROW)
    relink(forest, data, join, max(lone, high + 1), size, LINK_COLUMN, LINK_COLUMN)
    remove(forest, high)
    remove(forest, low)
    forest.classes[forest.size] = join.joined
    forest.size += 1
    return join.joined.weight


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
        weight = unite(forest, data, find(forest, low), partner, count + made)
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
