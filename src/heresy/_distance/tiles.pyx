"""Cuts a matrix of distances between shapes into tiles, and fills one tile without the GIL.

A tile is (first row, end row, first column, end column) and takes some tens of milliseconds at
most, so that threads share the work evenly and Ctrl-C is heard.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport free
from libc.string cimport memcpy

from heresy._cluster.merge cimport Pairs, condensed, row_offset
from heresy._distance.align cimport build_panel, free_panel, lane_count, measure, scratch_size
from heresy._distance.panel cimport Sequence
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate

cdef enum:
    # A panel takes a vector for each token and each symbol of its longest target, so a longer
    # target is a giant, and swaps places with each query. Two giants would pass the cell limit.
    LONGEST_TARGET = 10_000
    TILE_STEPS = 1 << 26  # a step is one cell in every lane
    TILE_ROWS = 256
    TILE_COLUMNS = 1024
    TILE_SYMBOLS = 1 << 18  # in its columns
    QUERY_GROUP = 16  # queries that pass over a block while it is in the cache

MAX_CELLS = LONGEST_TARGET * LONGEST_TARGET


cdef int check_cells(int64_t first, int64_t second) except -1:
    if <double>first * second > LONGEST_TARGET * LONGEST_TARGET:
        raise ValueError(
            f"aligning strings of {first:,} and {second:,} characters is past the limit of "
            f"{MAX_CELLS:,} cells (one length times the other): shorten them, or use "
            "heresy.detect, which takes any length"
        )
    return 0


cdef struct Longest:
    Py_ssize_t id
    int64_t length
    int64_t runner_up  # the length of the longest other shape


cdef Longest longest_of(Shapes shapes, const Py_ssize_t[::1] ids) noexcept:
    cdef Longest longest = Longest(-1, 0, 0)
    cdef int64_t length
    cdef Py_ssize_t i
    for i in range(ids.shape[0]):
        length = shapes.sequence(ids[i]).length
        if length > longest.length:
            longest = Longest(ids[i], length, longest.length)
        elif ids[i] != longest.id:
            longest.runner_up = max(longest.runner_up, length)
    return longest


cdef int32_t pair_distance(
    Shapes shapes, const Alphabet* alphabet, Py_ssize_t a, Py_ssize_t b
) except -1 nogil:
    if a == b:
        return 0
    cdef Sequence query = shapes.sequence(a), target = shapes.sequence(b)
    if query.length < target.length:
        query, target = target, query
    cdef Panel panel
    cdef int32_t distance
    cdef void* scratch
    build_panel(&panel, alphabet, &target, 1)
    try:
        scratch = allocate(scratch_size(&panel, 1))
        measure(&panel, &query, 1, scratch, &distance, 0)
        free(scratch)
    finally:
        free_panel(&panel)
    return distance


cdef int64_t steps_per_symbol(
    Shapes shapes, const Py_ssize_t* ids, Py_ssize_t count
) noexcept nogil:
    """At least as many as the blocks of these targets have columns."""
    cdef int64_t length, symbols = 0, longest = 0, giants = 0
    cdef Py_ssize_t i
    for i in range(count):
        length = shapes.sequence(ids[i]).length
        if length > LONGEST_TARGET:
            giants += length
        else:
            symbols, longest = symbols + length, max(longest, length)
    return 1 + symbols // lane_count() + longest + giants


@cython.final
cdef class Targets:
    def __cinit__(self, Shapes shapes not None):
        self.shapes = shapes

    def __dealloc__(self):
        free(<void*>self._alphabet.gap)
        free_panel(&self._panel)
        free(self._scratch)

    cdef int lay_out(self, const Py_ssize_t* ids, Py_ssize_t count) except -1 nogil:
        cdef Sequence targets[TILE_COLUMNS]
        cdef Py_ssize_t i
        self.ids, self.count = ids, count
        self._steps_per_symbol = steps_per_symbol(self.shapes, ids, count)
        for i in range(count):
            targets[i] = self.shapes.sequence(ids[i])
            if targets[i].length > LONGEST_TARGET:
                targets[i].length = 0
                self._has_giants = True
        self.shapes.tabulate(&self._alphabet)
        build_panel(&self._panel, &self._alphabet, targets, count)
        self._scratch = allocate(scratch_size(&self._panel, QUERY_GROUP))
        return 0

    cdef int64_t steps(self, Py_ssize_t query) noexcept nogil:
        return self._steps_per_symbol * (self.shapes.sequence(query).length + 1)

    cdef int fill(
        self, const Py_ssize_t* queries, Py_ssize_t count, int32_t* out, Py_ssize_t stride
    ) except -1 nogil:
        cdef Sequence group[QUERY_GROUP]
        cdef Py_ssize_t i, target, size, start = 0
        while start < count:
            size = min(count - start, <Py_ssize_t>QUERY_GROUP)
            for i in range(size):
                group[i] = self.shapes.sequence(queries[start + i])
            measure(&self._panel, group, size, self._scratch, out + start * stride, stride)
            start += size
        for target in range(self.count if self._has_giants else 0):
            if self.shapes.sequence(self.ids[target]).length > LONGEST_TARGET:
                for i in range(count):
                    out[i * stride + target] = pair_distance(
                        self.shapes, &self._alphabet, queries[i], self.ids[target]
                    )
        return 0


@cython.final
cdef class Rows:
    def __cinit__(self, Shapes shapes not None, const Py_ssize_t[::1] ids):
        cdef Py_ssize_t i, left, right
        cdef Targets part
        ranges = column_ranges(shapes, ids, ids, TILE_COLUMNS)
        self._ids, self._owners = ids, []
        self._row = <int32_t*>allocate(ids.shape[0] * sizeof(int32_t))
        self._parts = <void**>allocate(len(ranges) * sizeof(void*))
        for i, (left, right) in enumerate(ranges):
            PyErr_CheckSignals()
            part = Targets(shapes)
            with nogil:
                part.lay_out(&ids[left], right - left)
            self._owners.append(part)
            self._parts[i] = <void*>part

    def __dealloc__(self):
        free(self._row)
        free(self._parts)

    cdef const int32_t* read(self, Py_ssize_t item) except NULL nogil:
        cdef void** part = self._parts
        cdef Py_ssize_t done = 0
        while done < self._ids.shape[0]:
            (<Targets>part[0]).fill(&self._ids[item], 1, self._row + done, 0)
            count_steps(&self._unchecked, (<Targets>part[0]).steps(self._ids[item]))
            done += (<Targets>part[0]).count
            part += 1
        return self._row


cdef list column_ranges(
    Shapes shapes, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] ids, Py_ssize_t width
):
    """Cuts the columns so that no row takes long over a range. Enforces the cell limit."""
    cdef Longest row = longest_of(shapes, rows), column = longest_of(shapes, ids)
    if row.id == column.id:  # a shape is never aligned with itself
        check_cells(row.length, max(row.runner_up, column.runner_up))
    else:
        check_cells(row.length, column.length)
    cdef int64_t room, most = TILE_STEPS // (row.length + 1) * lane_count()
    cdef Py_ssize_t start, stop = 0
    ranges = []
    while stop < ids.shape[0]:
        start, stop = stop, stop + 1
        room = min(most, <int64_t>TILE_SYMBOLS) - shapes.sequence(ids[start]).length
        while stop < min(ids.shape[0], start + width):
            room -= shapes.sequence(ids[stop]).length
            if room < 0:
                break
            stop += 1
        ranges.append((start, stop))
    return ranges


cdef list cut_rows(
    Shapes shapes, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] columns,
    Py_ssize_t left, Py_ssize_t right,
):
    cdef int64_t room, steps = steps_per_symbol(shapes, &columns[left], right - left)
    # Each row of a very wide matrix starts a huge page, which the system takes time to clear.
    cdef Py_ssize_t height = min(max((1 << 24) // columns.shape[0], 32), <Py_ssize_t>TILE_ROWS)
    cdef Py_ssize_t top, bottom = 0
    tiles = []
    while bottom < rows.shape[0]:
        top, room = bottom, TILE_STEPS
        while room > 0 and bottom < min(rows.shape[0], top + height):
            room -= steps * (shapes.sequence(rows[bottom]).length + 1)
            bottom += 1
        tiles.append((top, bottom, left, right))
    return tiles


def suits_columns(Shapes shapes, const Py_ssize_t[::1] ids):
    """Whether these would fill a vector, with no giant among them."""
    return ids.shape[0] >= lane_count() // 2 and longest_of(shapes, ids).length <= LONGEST_TARGET


def cut_rectangle(Shapes shapes, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] columns):
    for left, right in column_ranges(shapes, rows, columns, TILE_COLUMNS):
        yield from cut_rows(shapes, rows, columns, left, right)


def cut_triangle(Shapes shapes, const Py_ssize_t[::1] ids):
    """Tiles that cover all above the diagonal. Narrow ones waste less below it."""
    cdef Py_ssize_t width = min(ids.shape[0] // 512 * 64 + 64, <Py_ssize_t>TILE_COLUMNS)
    for left, right in column_ranges(shapes, ids, ids, width):
        yield from cut_rows(shapes, ids[:right - 1], ids, left, right)


def fill_block(
    Shapes shapes, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] columns, int32_t[:, :] out
):
    """Fills one tile, whose rows in `out` are each contiguous."""
    cdef Targets targets = Targets(shapes)
    cdef Py_ssize_t stride = out.strides[0] // <Py_ssize_t>sizeof(int32_t)
    with nogil:
        targets.lay_out(&columns[0], columns.shape[0])
        targets.fill(&rows[0], rows.shape[0], &out[0, 0], stride)


def condense(
    const int32_t[:, ::1] block, Py_ssize_t top, Py_ssize_t left, Py_ssize_t count, int32_t[::1] out
):
    """Copies what a tile has above the diagonal into the condensed distances of `count` items."""
    cdef Pairs pairs = condensed(NULL, count)
    cdef Py_ssize_t i, skipped
    with nogil:
        for i in range(block.shape[0]):
            skipped = max(top + i + 1 - left, 0)
            memcpy(
                &out[row_offset(&pairs, top + i) + left + skipped],
                &block[i, skipped],
                (block.shape[1] - skipped) * sizeof(int32_t),
            )


def spread(
    const int32_t[:, ::1] known, const Py_ssize_t[::1] rows, const Py_ssize_t[::1] columns,
    bint triangle, int32_t[::1] out, Py_ssize_t top, Py_ssize_t bottom,
):
    """Fills some rows of a flat rectangle or condensed triangle with known[row, column]."""
    cdef Pairs pairs = Pairs(NULL, columns.shape[0], not triangle, False)
    cdef Py_ssize_t i, j, offset
    cdef const int32_t* source
    with nogil:
        for i in range(top, bottom):
            source, offset = &known[rows[i], 0], row_offset(&pairs, i)
            for j in range(i + 1 if triangle else 0, pairs.count):
                out[offset + j] = source[columns[j]]
