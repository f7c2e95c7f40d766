# The sum of each cluster's rows, from which its centre follows.


def add_rows(const double[:, ::1] rows, const Py_ssize_t[::1] labels, double[:, ::1] sums):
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


@cython.final
cdef class RunningSums:
    """Each cluster's size and sum, kept up by touching only the rows that change cluster."""

    cdef const double[:, ::1] rows
    cdef Py_ssize_t[::1] counted  # the cluster that each row is summed in, or -1
    cdef Py_ssize_t[::1] sizes
    cdef Py_ssize_t stride
    cdef Scratch memory  # for each cluster its sums, then their rounding errors

    def __cinit__(self, rows, sizes):
        """`sizes` starts as zeros, one for each cluster, and receives the counts."""
        self.rows, self.sizes, self.counted = rows, sizes, np.full(len(rows), -1, np.intp)
        self.stride = round_up(rows.shape[1], DOUBLE_LANES)
        self.memory = Scratch(len(sizes) * 2 * self.stride * sizeof(double))

    cdef inline double *sums(self, Py_ssize_t cluster) noexcept nogil:
        return <double *>self.memory.start + 2 * cluster * self.stride

    cdef inline void add(self, Py_ssize_t row, Py_ssize_t cluster, int sign) noexcept nogil:
        cdef double *sums = self.sums(cluster)
        add_compensated(&self.rows[row, 0], sign, sums, sums + self.stride, self.rows.shape[1])
        self.sizes[cluster] += sign

    def follow(self, const Py_ssize_t[::1] labels, Py_ssize_t start, Py_ssize_t stop):
        """Moves each row to the cluster that its label names."""
        cdef Py_ssize_t *counted = &self.counted[0]
        cdef Py_ssize_t[BATCH] due
        cdef Py_ssize_t row, at, count, row_size = self.rows.shape[1] * sizeof(double)
        with nogil:
            while start < stop:
                count = 0
                for row in range(start, min(start + BATCH, stop)):
                    due[count] = row
                    count += counted[row] != labels[row]
                for at in range(count):
                    prefetch_row(&self.rows[due[min(at + 2, count - 1)], 0], row_size)
                    row = due[at]
                    if counted[row] >= 0:
                        self.add(row, counted[row], -1)
                    self.add(row, labels[row], 1)
                    counted[row] = labels[row]
                start += BATCH

    def means(self):
        cdef double[:, ::1] out = np.empty((self.sizes.shape[0], self.rows.shape[1]))
        cdef const double *sums
        cdef Py_ssize_t cluster, column
        for cluster in range(out.shape[0]):
            sums = self.sums(cluster)
            for column in range(out.shape[1]):
                out[cluster, column] = (
                    (sums[column] + sums[self.stride + column]) / self.sizes[cluster]
                )
        return out.base
