# Distances between all pairs of rows: real numbers, or for Tanimoto bits in 64-bit words.

ctypedef fused cell:
    double
    uint64_t


cdef inline void tile_sums(
    Term term, const double **rows, const double *panel, Py_ssize_t width, doubles *out
) noexcept nogil:
    cdef doubles[TILE] totals
    cdef doubles others
    cdef Py_ssize_t row, column
    for row in range(TILE):
        totals[row] = doubles_splat(0)
    for column in range(width):
        others = doubles_load(panel + column * DOUBLE_LANES)
        for row in range(TILE):
            totals[row] = add_term(term, totals[row], others, doubles_splat(rows[row][column]))
    for row in range(TILE):
        out[row] = totals[row]


cdef inline void real_tile(
    Metric metric, const double **rows, const double *panel, Py_ssize_t width, doubles *out
) noexcept nogil:
    cdef Py_ssize_t row
    if metric == EUCLIDEAN:
        tile_sums(SQUARED_GAP, rows, panel, width, out)
        for row in range(TILE):
            out[row] = doubles_sqrt(out[row])
    else:
        tile_sums(PRODUCT, rows, panel, width, out)
        for row in range(TILE):
            out[row] = doubles_subtract(doubles_splat(1), out[row])
            out[row] = doubles_min(doubles_max(out[row], doubles_splat(0)), doubles_splat(2))


cdef inline void bit_tile(
    const uint64_t **rows,
    const double *row_sizes,
    const uint64_t *panel,
    doubles panel_sizes,
    Py_ssize_t width,
    doubles *out,
) noexcept nogil:
    cdef words[TILE] counts
    cdef words others, both
    cdef doubles shared, either, tiny = doubles_splat(1e-30)  # turns 0 / 0, and only that, into 1
    cdef Py_ssize_t row, column
    for row in range(TILE):
        counts[row] = words_splat(0)
    for column in range(width):
        others = words_load(panel + column * DOUBLE_LANES)
        for row in range(TILE):
            both = words_and(others, words_splat(rows[row][column]))
            counts[row] = words_add(counts[row], words_popcount(both))
    for row in range(TILE):
        shared = words_to_doubles(counts[row])
        either = doubles_subtract(doubles_add(panel_sizes, doubles_splat(row_sizes[row])), shared)
        shared = doubles_divide(doubles_add(shared, tiny), doubles_add(either, tiny))
        out[row] = doubles_subtract(doubles_splat(1), shared)


cdef inline double set_size(const uint64_t *row, Py_ssize_t width) noexcept nogil:
    cdef uint64_t size = 0
    cdef Py_ssize_t column
    for column in range(width):
        size += popcount(row[column])
    return <double>size


cdef inline void store_lanes(
    double *out, Py_ssize_t start, doubles values, Py_ssize_t low, Py_ssize_t high
) noexcept nogil:
    """Stores lanes `low` to `high`, of those that exist, with lane 0 at `out[start]`."""
    cdef double[DOUBLE_LANES] spilled
    cdef Py_ssize_t lane
    if low <= 0 and high >= DOUBLE_LANES:
        doubles_store(out + start, values)
    else:
        doubles_store(spilled, values)
        for lane in range(DOUBLE_LANES):
            if low <= lane < high:
                out[start + lane] = spilled[lane]


cdef int fill_block(
    Metric metric,
    const cell[:, ::1] queries,
    const cell[:, ::1] choices,
    tuple block,
    bint condensed,
    double *out,
) except -1:
    cdef Py_ssize_t top, bottom, left, right
    top, bottom, left, right = block
    cdef Py_ssize_t width = choices.shape[1], count = choices.shape[0]
    cdef Py_ssize_t padded = round_up(right - left, DOUBLE_LANES)
    cdef Scratch scratch = Scratch(padded * (width + 1) * sizeof(cell))
    cdef cell *panel = <cell *>scratch.start
    cdef double *panel_sizes = <double *>(panel + padded * width)
    cdef (const cell *)[TILE] rows
    cdef double[TILE] row_sizes
    cdef Py_ssize_t[TILE] starts, firsts
    cdef doubles[TILE] tile
    cdef Py_ssize_t query, choice, row, column, at

    with nogil:
        for choice in range(left, right):
            at = lane_of(choice - left, width, DOUBLE_LANES)
            for column in range(width):
                panel[at + column * DOUBLE_LANES] = choices[choice, column]
            if cell is uint64_t:
                panel_sizes[choice - left] = set_size(&choices[choice, 0], width)

        while top < bottom:
            for row in range(TILE):
                query = min(top + row, bottom - 1)  # a short tile repeats its last row
                rows[row] = &queries[query, 0]
                firsts[row] = query + 1 if condensed else 0
                starts[row] = query * count - firsts[row] * (firsts[row] + 1) // 2
                if cell is uint64_t:
                    row_sizes[row] = set_size(rows[row], width)
            at = max(firsts[0] - left, 0) // DOUBLE_LANES * DOUBLE_LANES
            while at < padded:
                if cell is uint64_t:
                    bit_tile(
                        rows, row_sizes, panel + at * width, doubles_load(panel_sizes + at),
                        width, tile,
                    )
                else:
                    real_tile(metric, rows, panel + at * width, width, tile)
                choice = left + at
                for row in range(TILE):
                    store_lanes(
                        out, starts[row] + choice, tile[row], firsts[row] - choice, right - choice
                    )
                at += DOUBLE_LANES
            top += TILE
    return 0


def fill_distances(Metric metric, queries, choices, double[::1] out, bint condensed, block):
    """Fills one block (top, bottom, left, right) of a flattened or condensed distance matrix."""
    if metric == TANIMOTO:
        fill_block[uint64_t](metric, queries, choices, block, condensed, &out[0])
    else:
        fill_block[double](metric, queries, choices, block, condensed, &out[0])
