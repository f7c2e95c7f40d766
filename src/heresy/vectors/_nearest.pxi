# The assignment step of k-means: exactly the float64 answer, with little float64 work.
#
# 1. A row's slack is how much nearer its centre is than any other. While the centres have
#    drifted less than that, the row is skipped (Hamerly, "Making k-means even faster", 2010).
# 2. Other rows meet every centre in float32, with the rounding error bounded.
# 3. Centres that those bounds cannot tell apart are compared in float64.
#
# Each loss is a function of the dot product and of `half`, half the squared length: Pearson and
# cosine are half + half - dot, Euclidean is twice that, and Tanimoto is that divided by
# half + half - dot / 2. O(rows × centres × width) a round at worst, in O(rows × width) memory.

cdef enum:
    BATCH = 1024  # rows whose slack is checked at a time


@cython.final
cdef class Nearest:
    cdef Metric metric
    cdef Py_ssize_t width, k, padded
    cdef double error  # twice the most that float32 can be out by, as a share of half + half
    cdef const double[:, ::1] rows
    cdef const double[::1] origin
    cdef float[:, ::1] sketches
    cdef float[::1] row_halves
    cdef double[::1] slack
    cdef Py_ssize_t[::1] labels

    cdef double[:, ::1] centres
    cdef double[::1] decay  # the slack that the last move cost the rows of each centre
    cdef Scratch memory
    cdef float *panel
    cdef float *halves
    cdef float *low_halves  # less the error, and infinite in the lanes that hold no centre
    cdef double largest_half

    def __cinit__(self, Metric metric, rows, origin, labels, Py_ssize_t k):
        """`labels` starts as zeros and receives the answers. Sketches are taken from `origin`."""
        self.metric, self.rows, self.origin, self.labels = metric, rows, origin, labels
        self.width, self.k, self.padded = rows.shape[1], k, round_up(k, FLOAT_LANES)
        self.error = (self.width + 10) * <double>FLT_EPSILON
        self.sketches = np.empty(rows.shape, np.float32)
        self.row_halves = np.empty(len(rows), np.float32)
        self.slack = np.zeros(len(rows))
        self.centres = np.zeros((k, self.width))
        self.decay = np.zeros(k)
        self.memory = Scratch(self.padded * (self.width + 2) * sizeof(float))
        self.panel = <float *>self.memory.start
        self.halves = self.panel + self.padded * self.width
        self.low_halves = self.halves + self.padded
        for k in range(self.k, self.padded):
            self.low_halves[k] = INFINITY

    cdef inline float sketch(self, const double *row, float *out, Py_ssize_t step) noexcept nogil:
        """Rounds a row to float32, and returns its `half`."""
        cdef const double *origin = &self.origin[0]
        cdef Py_ssize_t column
        for column in range(self.width):
            out[column * step] = <float>(row[column] - origin[column])
        if self.metric == PEARSON or self.metric == COSINE:
            return 0.5  # for a zero row too, which puts it at distance 1 from everything
        return <float>(sum_of(SQUARED_GAP, row, origin, self.width) / 2)

    def sketch_rows(self, Py_ssize_t start, Py_ssize_t stop):
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.row_halves[row] = self.sketch(&self.rows[row, 0], &self.sketches[row, 0], 1)

    def move_centres(self, const double[:, ::1] centres):
        """To be followed by one `assign` of every row."""
        cdef double moved, most = 0, next_most = 0
        cdef Py_ssize_t centre
        self.largest_half = 0
        for centre in range(self.k):
            moved = loss(self.metric, &centres[centre, 0], &self.centres[centre, 0], self.width)
            # 1 - dot loses a small move to rounding, so allow for the most that it can lose.
            moved = moved / 2 if self.metric == EUCLIDEAN else moved + 4 * self.width * DBL_EPSILON
            self.decay[centre] = moved = sqrt(moved)
            most, next_most = max(most, moved), max(next_most, min(most, moved))
            self.halves[centre] = self.sketch(
                &centres[centre, 0],
                self.panel + lane_of(centre, self.width, FLOAT_LANES),
                FLOAT_LANES,
            )
            self.low_halves[centre] = <float>(self.halves[centre] * (1 - self.error))
            self.largest_half = max(self.largest_half, self.halves[centre])
        for centre in range(self.k):
            self.decay[centre] += next_most if self.decay[centre] == most else most
        self.centres[:] = centres

    def assign(self, Py_ssize_t start, Py_ssize_t stop):
        """Gives each row its first nearest centre. Returns how many could not be skipped."""
        cdef Scratch scratch = Scratch(TILE * self.padded * sizeof(float))
        cdef Py_ssize_t[BATCH + 2 * TILE] due
        cdef Py_ssize_t count, at, measured = 0
        with nogil:
            while start < stop:
                count = self.spend_slack(start, min(start + BATCH, stop), due)
                for at in range(count, count + 2 * TILE):
                    due[at] = start  # any row will do, to fill the last tile
                at = 0
                while at < count:
                    self.measure(&due[at], min(count - at, <Py_ssize_t>TILE), <float *>scratch.start)
                    at += TILE
                measured += count
                start += BATCH
        return measured

    cdef Py_ssize_t spend_slack(
        self, Py_ssize_t start, Py_ssize_t stop, Py_ssize_t *due
    ) noexcept nogil:
        cdef double *slack = &self.slack[0]
        cdef const double *decay = &self.decay[0]
        cdef const Py_ssize_t *labels = &self.labels[0]
        cdef Py_ssize_t row, count = 0
        for row in range(start, stop):
            slack[row] -= decay[labels[row]]
            due[count] = row
            count += slack[row] <= 0
        return count

    cdef void measure(self, const Py_ssize_t *due, Py_ssize_t count, float *bounds) noexcept nogil:
        cdef float[TILE] own
        cdef float *held
        cdef Py_ssize_t row, line
        for row in range(TILE, 2 * TILE):
            for line in range((self.width + 15) // 16):
                prefetch(&self.sketches[due[row], 16 * line])
        self.lower_bounds(due, bounds)
        for row in range(count):
            held = bounds + row * self.padded + self.labels[due[row]]
            own[row], held[0] = held[0], INFINITY
        for row in range(count):
            self.choose(due[row], own[row], bounds + row * self.padded)

    cdef inline void lower_bounds(self, const Py_ssize_t *due, float *bounds) noexcept nogil:
        """For a tile of rows, a bound on the loss at every centre."""
        cdef (const float *)[TILE] rows
        cdef float[TILE] halves, low_halves
        cdef floats[TILE] dots
        cdef floats centres, bound, either
        cdef const float *panel = self.panel
        cdef Py_ssize_t row, column, at = 0, padded = self.padded
        cdef bint tanimoto = self.metric == TANIMOTO
        for row in range(TILE):
            rows[row] = &self.sketches[due[row], 0]
            halves[row] = self.row_halves[due[row]]
            low_halves[row] = halves[row] * <float>(1 - self.error)
        while at < padded:
            for row in range(TILE):
                dots[row] = floats_splat(0)
            for column in range(self.width):
                centres = floats_load(panel)
                panel += FLOAT_LANES
                for row in range(TILE):
                    dots[row] = floats_multiply_add(
                        centres, floats_splat(rows[row][column]), dots[row]
                    )
            for row in range(TILE):
                bound = floats_add(floats_load(self.low_halves + at), floats_splat(low_halves[row]))
                bound = floats_subtract(bound, dots[row])
                if tanimoto:
                    either = floats_add(floats_load(self.halves + at), floats_splat(halves[row]))
                    either = floats_multiply_add(dots[row], floats_splat(-0.5), either)
                    bound = floats_divide(bound, either)
                floats_store(bounds + row * padded + at, bound)
            at += FLOAT_LANES

    cdef inline float least(self, const float *bounds) noexcept nogil:
        cdef floats lowest = floats_load(bounds)
        cdef Py_ssize_t vector
        for vector in range(1, self.padded // FLOAT_LANES):
            lowest = floats_min(lowest, floats_load(bounds + vector * FLOAT_LANES))
        return floats_least(lowest)

    cdef inline void choose(self, Py_ssize_t row, float own, float *bounds) noexcept nogil:
        """`own` is the bound at the row's last centre, whose place in `bounds` is infinite."""
        cdef Py_ssize_t label = self.labels[row]
        cdef double half = self.row_halves[row], upper = INFINITY
        cdef float rival
        if 1e-30 < half and half + self.largest_half < 1e36:  # within the range of float32
            rival = self.least(bounds)
            if rival < own:
                bounds[label] = own
                label = 0
                while bounds[label] != rival:
                    label += 1
                own, bounds[label] = rival, INFINITY
                rival = self.least(bounds)
            half = 2 if self.metric == TANIMOTO else half + self.halves[label]
            upper = own + 2 * self.error * half
            if upper < rival:
                self.labels[row], self.slack[row] = label, sqrt(rival) - sqrt(upper)
                return
        bounds[label] = own
        self.labels[row], self.slack[row] = self.first_nearest(row, bounds, upper), 0

    cdef Py_ssize_t first_nearest(
        self, Py_ssize_t row, const float *bounds, double upper
    ) noexcept nogil:
        cdef double value, best = INFINITY
        cdef Py_ssize_t centre, label = 0
        for centre in range(self.k):
            if not bounds[centre] > upper:
                value = loss(self.metric, &self.rows[row, 0], &self.centres[centre, 0], self.width)
                if value < best:
                    best, label = value, centre
        return label
