# The assignment step of k-means: exactly the float64 answer, with little float64 work.
#
# 1. A row's slack is how much nearer its centre is than any other. While the centres have
#    drifted less than that, the row is skipped (Hamerly, "Making k-means even faster", 2010).
# 2. Other rows meet every centre as sketches: 16-bit integers, with the error bounded.
# 3. Centres that those bounds cannot tell apart are compared in float64.
#
# Each loss is a function of the dot product and of `half`, half the squared length: Pearson and
# cosine are half + half - dot, Euclidean is twice that, and Tanimoto is that divided by
# half + half - dot / 2. O(rows × centres × width) a round at worst, in O(rows × width) memory.

cdef double SKETCH_LENGTH = 32000  # so an entry fits in 16 bits, and a dot product in 32

cdef struct Size:
    float half
    float unit  # what 1 in the sketch stands for


@cython.final
cdef class Nearest:
    cdef Metric metric
    cdef Py_ssize_t width, pairs, k, padded
    cdef float error  # the most that a sketched loss is out by, as a share of half + half
    cdef double precision
    cdef const double[:, ::1] rows
    cdef const double[::1] origin
    cdef Py_ssize_t[::1] labels
    cdef double[::1] slack
    cdef int16_t[:, ::1] sketches
    cdef Scratch row_memory
    cdef Size *sizes

    cdef double[:, ::1] centres
    cdef double[::1] decay  # the slack that the last move cost the rows of each centre
    cdef Scratch centre_memory
    cdef int16_t *panel
    cdef float *units
    cdef float *halves
    cdef float *low_halves  # less the error, and infinite in the lanes that hold no centre
    cdef float largest_half

    def __cinit__(self, Metric metric, rows, origin, labels, Py_ssize_t k):
        """`labels` starts as zeros and receives the answers. Sketches are taken from `origin`."""
        self.metric, self.rows, self.origin, self.labels = metric, rows, origin, labels
        self.width, self.pairs = rows.shape[1], (rows.shape[1] + 1) // 2
        self.k, self.padded = k, round_up(k, FLOAT_LANES)
        cdef double rounding = sqrt(self.width) / 2 / SKETCH_LENGTH
        cdef double error = rounding * (2 + rounding) + 16 * FLT_EPSILON
        self.error = <float>(1.5 * error if metric == TANIMOTO else error)
        self.precision = 2 * sqrt(self.width * DBL_EPSILON)

        self.slack = np.zeros(len(rows))
        self.sketches = np.empty((len(rows), 2 * self.pairs), np.int16)
        self.row_memory = Scratch(len(rows) * sizeof(Size))
        self.sizes = <Size *>self.row_memory.start

        self.centres, self.decay = np.zeros((k, self.width)), np.zeros(k)
        self.centre_memory = Scratch(self.padded * (3 + self.pairs) * sizeof(float))
        self.units = <float *>self.centre_memory.start
        self.halves = self.units + self.padded
        self.low_halves = self.halves + self.padded
        self.panel = <int16_t *>(self.low_halves + self.padded)
        for k in range(self.k, self.padded):
            self.low_halves[k] = INFINITY

    cdef Size sketch(self, const double *row, int16_t *out) noexcept nogil:
        cdef const double *origin = &self.origin[0]
        cdef double square = sum_of(SQUARED_GAP, row, origin, self.width)
        cdef double scale = SKETCH_LENGTH / sqrt(square) if square else 0
        cdef Py_ssize_t column
        out[2 * self.pairs - 1] = 0
        for column in range(self.width):
            out[column] = <int16_t>(<int>((row[column] - origin[column]) * scale + 32768.5) - 32768)
        cdef Size size
        size.unit = <float>(sqrt(square) / SKETCH_LENGTH)
        # A zero row counts as length 1 too, which puts it at distance 1 from everything.
        size.half = <float>(0.5 if self.metric in (PEARSON, COSINE) else square / 2)
        return size

    def sketch_rows(self, Py_ssize_t start, Py_ssize_t stop):
        cdef Py_ssize_t row
        with nogil:
            for row in range(start, stop):
                self.sizes[row] = self.sketch(&self.rows[row, 0], &self.sketches[row, 0])

    def move_centres(self, const double[:, ::1] centres):
        """To be followed by one `assign` of every row."""
        cdef Scratch scratch = Scratch(2 * self.pairs * sizeof(int16_t))
        cdef double moved, most = 0, next_most = 0
        cdef Py_ssize_t centre
        self.largest_half = 0
        for centre in range(self.k):
            moved = self.exact_loss(&centres[centre, 0], centre)
            self.decay[centre] = moved = sqrt(moved) + self.blur(moved)
            most, next_most = max(most, moved), max(next_most, min(most, moved))
            self.place(centre, &centres[centre, 0], <int16_t *>scratch.start)
        for centre in range(self.k):
            self.decay[centre] += next_most if self.decay[centre] == most else most
        self.centres[:] = centres

    cdef void place(self, Py_ssize_t centre, const double *values, int16_t *sketch) noexcept nogil:
        cdef Size size = self.sketch(values, sketch)
        cdef Py_ssize_t pair, start = lane_of(centre, self.pairs, FLOAT_LANES)
        for pair in range(self.pairs):
            memcpy(self.panel + 2 * (start + pair * FLOAT_LANES), sketch + 2 * pair, 4)
        self.units[centre], self.halves[centre] = size.unit, size.half
        self.low_halves[centre] = size.half * (1 - self.error)
        self.largest_half = max(self.largest_half, size.half)

    def assign(self, Py_ssize_t start, Py_ssize_t stop):
        """Gives each row its first nearest centre. Returns how many could not be skipped."""
        cdef Scratch scratch = Scratch(TILE * self.padded * sizeof(float))
        cdef float *bounds = <float *>scratch.start
        cdef Py_ssize_t[BATCH + 2 * TILE] due
        cdef Py_ssize_t count, at, measured = 0
        with nogil:
            while start < stop:
                count = self.spend_slack(start, min(start + BATCH, stop), due)
                for at in range(count, count + 2 * TILE):
                    due[at] = start  # any row will do, to fill the last tile
                at = 0
                while at < count:
                    self.measure(&due[at], min(count - at, <Py_ssize_t>TILE), bounds)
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
        cdef Py_ssize_t row
        for row in range(TILE, 2 * TILE):
            prefetch_row(&self.sketches[due[row], 0], 4 * self.pairs)
        self.lower_bounds(due, bounds)
        for row in range(count):
            held = bounds + row * self.padded + self.labels[due[row]]
            own[row], held[0] = held[0], INFINITY
        for row in range(count):
            self.choose(due[row], own[row], bounds + row * self.padded)

    cdef inline void lower_bounds(self, const Py_ssize_t *due, float *bounds) noexcept nogil:
        """For a tile of rows, a bound on the loss at every centre."""
        cdef (const int16_t *)[TILE] rows
        cdef Size[TILE] sizes
        cdef dots[TILE] sums
        cdef floats shared, bound, either
        cdef const int16_t *panel = self.panel
        cdef Py_ssize_t row, pair, at = 0, padded = self.padded
        cdef float shrink = 1 - self.error
        cdef bint tanimoto = self.metric == TANIMOTO
        for row in range(TILE):
            rows[row], sizes[row] = &self.sketches[due[row], 0], self.sizes[due[row]]
        while at < padded:
            for row in range(TILE):
                sums[row] = dots_zero()
            for pair in range(self.pairs):
                for row in range(TILE):
                    sums[row] = dots_step(sums[row], panel, rows[row] + 2 * pair)
                panel += 2 * FLOAT_LANES
            for row in range(TILE):
                shared = floats_multiply(dots_to_floats(sums[row]), floats_load(self.units + at))
                shared = floats_multiply(shared, floats_splat(sizes[row].unit))
                bound = floats_splat(sizes[row].half * shrink)
                bound = floats_add(bound, floats_load(self.low_halves + at))
                bound = floats_subtract(bound, shared)
                if tanimoto:
                    either = floats_splat(sizes[row].half)
                    either = floats_add(either, floats_load(self.halves + at))
                    either = floats_subtract(either, floats_multiply(shared, floats_splat(0.5)))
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
        cdef double half = self.sizes[row].half, upper = INFINITY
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
            half = 2.5 if self.metric == TANIMOTO else half + self.halves[label]
            upper = own + 2 * self.error * half
            if upper < rival:
                self.labels[row], self.slack[row] = label, sqrt(rival) - sqrt(upper)
                return
        bounds[label] = own
        self.choose_exactly(row, bounds, upper)

    cdef void choose_exactly(
        self, Py_ssize_t row, const float *bounds, double upper
    ) noexcept nogil:
        """`upper` bounds the row's least loss, and so rules out most centres."""
        cdef double value, best = INFINITY, rival = INFINITY
        cdef Py_ssize_t centre, label = 0
        for centre in range(self.k):
            value = bounds[centre]
            if not value > upper:
                value = self.exact_loss(&self.rows[row, 0], centre)
            rival = min(rival, max(best, value))
            if value < best:
                best, label = value, centre
        self.labels[row] = label
        self.slack[row] = sqrt(rival) - 3 * self.blur(rival) - sqrt(best) if self.k > 1 else 0

    cdef inline double exact_loss(self, const double *point, Py_ssize_t centre) noexcept nogil:
        """On the scale of the bounds."""
        cdef double value = loss(self.metric, point, &self.centres[centre, 0], self.width)
        return value / 2 if self.metric == EUCLIDEAN else value

    cdef inline double blur(self, double value) noexcept nogil:
        """The most that float64's own rounding changes the square root of a loss."""
        return self.precision * (sqrt(value) + 1e-140 if self.metric == EUCLIDEAN else 1)
