# The sum of each cluster's rows, from which its centre follows.


def add_rows(const double[:, ::1] rows, const Py_ssize_t[::1] labels, double[:, ::1] sums):
    """Adds each row to its cluster's sum, in order, rounding just as a Python loop does."""
    cdef Py_ssize_t row, column, label
    with nogil:
        for row in range(rows.shape[0]):
            label = labels[row]
            for column in range(rows.shape[1]):
                sums[label, column] += rows[row, column]


cdef inline void add_compensated(
    const double *row, double sign, double *sums, double *errors, Py_ssize_t width
) noexcept nogil:
    """Knuth's two-sum, so that a huge row which passes through a cluster leaves no trace."""
    cdef double before, term, after, added
    cdef Py_ssize_t column
    for column in range(width):
        before, term = sums[column], sign * row[column]
        sums[column] = after = before + term
        added = after - before
        errors[column] += (before - (after - added)) + (term - added)


def move_rows(
    const double[:, ::1] rows,
    const Py_ssize_t[::1] labels,
    Py_ssize_t[::1] counted,
    double[:, ::1] sums,
    double[:, ::1] errors,
    Py_ssize_t[::1] sizes,
):
    """Moves each row from the cluster it was `counted` in (-1 for none) to that of its label."""
    cdef Py_ssize_t row, old, new, width = rows.shape[1]
    with nogil:
        for row in range(rows.shape[0]):
            old, new = counted[row], labels[row]
            if old == new:
                continue
            if old >= 0:
                add_compensated(&rows[row, 0], -1, &sums[old, 0], &errors[old, 0], width)
                sizes[old] -= 1
            add_compensated(&rows[row, 0], 1, &sums[new, 0], &errors[new, 0], width)
            sizes[new] += 1
            counted[row] = new
