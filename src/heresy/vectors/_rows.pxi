# Arithmetic on one row, or on one pair of rows.

cdef enum:
    STRANDS = 8  # partial sums of a row: the same number, and so the same rounding, everywhere

cdef enum Term:
    FIRST
    PRODUCT
    SQUARED_GAP


cdef inline doubles add_term(Term term, doubles total, doubles a, doubles b) noexcept nogil:
    cdef doubles gap = doubles_subtract(a, b)
    if term == SQUARED_GAP:
        return doubles_add(total, doubles_multiply(gap, gap))
    return doubles_add(total, doubles_multiply(a, b) if term == PRODUCT else a)


cdef inline double sum_of(
    Term term, const double *a, const double *b, Py_ssize_t width
) noexcept nogil:
    cdef doubles total
    cdef double[STRANDS] part
    cdef double rest = 0
    cdef Py_ssize_t strand, step, at, steps = width // STRANDS
    for strand in range(STRANDS // DOUBLE_LANES):
        total = doubles_splat(0)
        for step in range(steps):
            at = step * STRANDS + strand * DOUBLE_LANES
            total = add_term(term, total, doubles_load(a + at), doubles_load(b + at))
        doubles_store(&part[strand * DOUBLE_LANES], total)
    for at in range(steps * STRANDS, width):
        if term == SQUARED_GAP:
            rest += (a[at] - b[at]) * (a[at] - b[at])
        else:
            rest += a[at] * b[at] if term == PRODUCT else a[at]
    return rest + (
        ((part[0] + part[4]) + (part[2] + part[6])) + ((part[1] + part[5]) + (part[3] + part[7]))
    )


cdef inline double dot(const double *a, const double *b, Py_ssize_t width) noexcept nogil:
    return sum_of(PRODUCT, a, b, width)


cdef inline double loss(
    Metric metric, const double *a, const double *b, Py_ssize_t width
) noexcept nogil:
    """What k-means minimises. Its square root obeys the triangle inequality, for every metric."""
    if metric == EUCLIDEAN:
        return sum_of(SQUARED_GAP, a, b, width)
    cdef double either, shared = dot(a, b, width)
    if metric == TANIMOTO:
        either = dot(a, a, width) + dot(b, b, width) - shared
        shared = shared / either if either else 1
    return min(max(1 - shared, 0.0), 2.0)


cdef void standardise_row(
    const double *row, double *out, Py_ssize_t width, bint centred
) noexcept nogil:
    # Taking the first entry away makes a constant row exactly zero, which its mean might not.
    cdef double shift = row[0] if centred else 0
    cdef Py_ssize_t column
    for column in range(width):
        out[column] = row[column] - shift
    if centred:
        shift = sum_of(FIRST, out, out, width) / width
        for column in range(width):
            out[column] -= shift
    cdef double square = dot(out, out, width)
    if square < 1e-200:  # it may have underflowed
        for column in range(width):
            out[column] *= 1e200
        square = dot(out, out, width)
    cdef double scale = 1 / sqrt(square) if square else 0
    for column in range(width):
        out[column] *= scale


def standardise(const double[:, ::1] rows, double[:, ::1] out, bint centred):
    """Gives each row length 1, after mean 0 if `centred`. A row with no direction becomes 0."""
    cdef Py_ssize_t row
    with nogil:
        for row in range(rows.shape[0]):
            standardise_row(&rows[row, 0], &out[row, 0], rows.shape[1], centred)


def all_within(const double[:, ::1] rows, double largest):
    """Whether no entry is NaN or further than `largest` from zero."""
    cdef const double *entries = &rows[0, 0]
    cdef uint64_t bits, limit, beyond = 0
    cdef Py_ssize_t at
    # As integers, magnitudes keep their order with NaN last, and compilers vectorise the loop.
    memcpy(&limit, &largest, 8)
    with nogil:
        for at in range(rows.shape[0] * rows.shape[1]):
            memcpy(&bits, entries + at, 8)
            beyond |= limit - (bits << 1 >> 1)
    return not beyond >> 63


def losses(
    Metric metric,
    const double[:, ::1] rows,
    const double[:, ::1] centres,
    const Py_ssize_t[::1] labels,
    double[::1] out,
):
    """Each row's loss at the centre that its label names."""
    cdef Py_ssize_t row
    with nogil:
        for row in range(rows.shape[0]):
            out[row] = loss(metric, &rows[row, 0], &centres[labels[row], 0], rows.shape[1])


cdef Py_ssize_t common_length(tuple first, tuple second) except -1:
    if len(first) != len(second):
        raise ValueError(f"the vectors differ in length: {len(first)} and {len(second)}")
    return len(first)


cdef inline double checked(double value, double largest) except? -1:
    if not fabs(value) <= largest:
        raise ValueError(f"a vector holds {value}; entries must be finite, within ±{largest:g}")
    return value


def pearson(tuple first, tuple second, double largest):
    cdef Py_ssize_t column, width = common_length(first, second)
    cdef Scratch scratch = Scratch(2 * width * sizeof(double))
    cdef double *a = <double *>scratch.start
    cdef double *b = a + width
    if not width:
        return 1.0
    for column in range(width):
        a[column] = checked(first[column], largest)
        b[column] = checked(second[column], largest)
    standardise_row(a, a, width, True)
    standardise_row(b, b, width, True)
    return loss(PEARSON, a, b, width)


def tanimoto(tuple first, tuple second):
    cdef Py_ssize_t column, shared = 0, either = 0
    cdef bint in_first, in_second
    for column in range(common_length(first, second)):
        in_first, in_second = first[column], second[column]
        shared += in_first and in_second
        either += in_first or in_second
    return 1 - <double>shared / either if either else 0.0
