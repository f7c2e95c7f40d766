"""Counts the symbols, steps and runs of a bag, and reads off how rare a shape's are."""

from libc.math cimport log, sqrt
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from heresy._distance.kinds cimport (
    DIGIT,
    OTHER_PUNCTUATION,
    SPACE,
    is_alphanumeric,
    is_letter,
    kind_table,
)
from heresy._evidence.bag cimport EDGE, before_runs, next_run, shape_at
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate
from heresy._values.table cimport table_data, table_free, table_intern

from heresy._evidence.checks import checked, checked_kind

cdef enum:
    SMALL_NUMBER = 3  # digits
    TAIL = 4  # a length counts for its neighbours as one in this many

cdef double VARIED = 0.97  # lengths vary if fewer numbers than this share have the same

cdef double[MAX_SIZE + 1] logarithm
cdef double[MAX_SIZE + 1] inverse_root
cdef uint8_t[256] role_of
cdef uint8_t[256] joins_numbers


cdef void fill_tables() noexcept:
    cdef int i
    for i in range(1, MAX_SIZE + 1):
        logarithm[i] = log(i)
        inverse_root[i] = 1 / sqrt(i)
    for i in range(256):
        role_of[i] = ALPHANUMERIC if is_alphanumeric(i) else EXOTIC
    for i in b"-.,/_:'":
        role_of[kind_table()[i]] = JOINER
    for i in b"()&":
        role_of[kind_table()[i]] = BRACKET
    for i in b"-/:":
        joins_numbers[kind_table()[i]] = True
    role_of[<int>OTHER_PUNCTUATION] = BRACKET
    role_of[<int>SPACE] = BLANK
    role_of[<int>EDGE] = AT_EDGE


fill_tables()


cdef inline void* zeroed(size_t size) except NULL nogil:
    return memset(allocate(size), 0, size)


cdef inline void count_once(Profile profile, int32_t cell, int64_t weight) noexcept nogil:
    profile.counts[cell] += weight * (profile._last_counted[cell] != profile._counted)
    profile._last_counted[cell] = profile._counted


cdef inline bint is_quantity(Shape shape, Run first) noexcept nogil:
    """Whether a shape starts with a number that is no part of a date, time or code."""
    return first.kind == DIGIT and first.end < SHORT_RUN and (
        first.end == shape.length or not joins_numbers[shape.kinds[first.end]]
    )


cdef inline int with_natural_tails(const uint16_t* by_length, int digits) noexcept nogil:
    """A quantity may gain or lose a digit, unless the bag's are all of one length, and long."""
    cdef int held = by_length[digits], other
    for other in range(max(1, digits - 1), min(digits + 2, <int>SHORT_RUN)):
        if other <= SMALL_NUMBER or by_length[other] < VARIED * by_length[0]:
            held = max(held, by_length[other] // TAIL)
    return held


cdef inline bint is_about_a_tenth(int part, int whole) noexcept nogil:
    return part > 1 and 4 * part <= whole <= 25 * part


cdef void admit_serial_numbers(uint16_t* by_length) noexcept nogil:
    """Of numbers that count up from 1, a tenth as many have each digit fewer, down to one digit."""
    cdef int digits, commonest = 1
    for digits in range(2, SHORT_RUN):
        if by_length[digits] > by_length[commonest]:
            commonest = digits
    for digits in range(max(1, commonest - 2), commonest):
        if not is_about_a_tenth(by_length[digits], by_length[digits + 1]):
            return
    if commonest > 1:
        for digits in range(1, commonest + 2):
            by_length[digits] = max(by_length[digits], by_length[commonest - 1] // TAIL)


cdef class Profile:
    def __dealloc__(self):
        free(self.steps)
        free(self.counts)
        free(self.held)
        free(self._last_counted)

    cdef int lay_out(self, const Table* shapes) except -1 nogil:
        """Makes a cell, still empty, for all that these shapes hold."""
        cdef int64_t id, i, unchecked = 0
        cdef Shape shape
        cdef Kind previous
        for i in range(shapes.arena_size):
            self.slots[shapes.arena[i]] = True
        self._assign_slots()
        for id in range(shapes.count):
            shape = shape_at(shapes, id)
            previous = EDGE
            for i in range(shape.length):
                if shape.kinds[i] != previous:
                    self._add_step(previous, shape.kinds[i])
                previous = shape.kinds[i]
            self._add_step(previous, EDGE)
            count_steps(&unchecked, shape.length)
        self._choose_long_lengths(shapes)
        return self._allocate_cells()

    cdef int _choose_long_lengths(self, const Table* shapes) except -1 nogil:
        """The commonest, and of equally common ones the shortest."""
        cdef Table lengths
        cdef Run run
        cdef int64_t id, seen, length, weight, unchecked = 0
        cdef int64_t[LONG_LENGTHS + 1] chosen, weights
        cdef int place, count = 0
        memset(&lengths, 0, sizeof(Table))
        try:
            for id in range(shapes.count):
                run = before_runs()
                while shapes.entries[id].size > SHORT_RUN and next_run(shape_at(shapes, id), &run):
                    length = run.end - run.start
                    if length > SHORT_RUN:
                        seen = table_intern(&lengths, <const uint8_t*>&length, sizeof(length))
                        lengths.entries[seen].count += shapes.entries[id].count
                count_steps(&unchecked, shapes.entries[id].size)
            for id in range(lengths.count):
                memcpy(&length, table_data(&lengths, id), sizeof(length))
                weight, place = lengths.entries[id].count, count
                while place and (
                    weights[place - 1] < weight
                    or weights[place - 1] == weight and chosen[place - 1] > length
                ):
                    chosen[place], weights[place] = chosen[place - 1], weights[place - 1]
                    place -= 1
                chosen[place], weights[place] = length, weight
                count = min(count + 1, <int>LONG_LENGTHS)
        finally:
            table_free(&lengths)
        memcpy(self.long_lengths, chosen, count * sizeof(int64_t))
        return 0

    cdef int _assign_slots(self) except -1 nogil:
        """Numbers the kinds that are marked in `slots`."""
        cdef int kind, pair
        self.slots[<int>EDGE] = True
        self.slot_count = UNSEEN + 1
        for kind in range(256):
            if self.slots[kind]:
                self.slots[kind] = self.slot_count
                self.kinds[self.slot_count] = kind
                self.slot_count += 1
        self.steps = <int32_t*>allocate(self.slot_count * self.slot_count * sizeof(int32_t))
        for pair in range(self.slot_count * self.slot_count):
            self.steps[pair] = self.slot_count  # an empty row, which all unseen steps share
        self.cell_count = self.slot_count + 1 + LENGTH_CELLS
        return 0

    cdef void _add_step(self, Kind previous, Kind kind) noexcept nogil:
        cdef int32_t* step = &self.steps[self.slots[previous] * self.slot_count + self.slots[kind]]
        if step[0] == self.slot_count:
            step[0] = self.cell_count
            self.cell_count += 1 + LENGTH_CELLS

    cdef int _allocate_cells(self) except -1 nogil:
        self.counts = <int64_t*>zeroed(self.cell_count * sizeof(int64_t))
        self.held = <uint16_t*>zeroed(self.cell_count * sizeof(uint16_t))
        self._last_counted = <int32_t*>zeroed(self.cell_count * sizeof(int32_t))
        return 0

    cdef void count(self, Shape shape, int64_t weight) noexcept nogil:
        """A negative weight takes the shape out again. Call `scale` after the last."""
        cdef Run run = before_runs()
        cdef Counters cells
        self._counted += 1
        self.weight += weight
        self.total += max(0, weight)
        while next_run(shape, &run):
            cells = counters_of(self, run)
            count_once(self, cells.symbol, weight)
            count_once(self, cells.step, weight)
            count_once(self, cells.run, weight)

    cdef void scale(self) noexcept nogil:
        """Seen once counts as never seen, so a value scores alike in the bag and outside it."""
        cdef int64_t cell
        cdef int previous
        self.size = max(1, min(self.weight, MAX_SIZE))
        cdef double scale = self.size / <double>max(1, self.weight)
        for cell in range(self.cell_count):
            self.held[cell] = max(1, <int>(self.counts[cell] * scale + 0.5))
        if self.slots[<int>DIGIT] != UNSEEN:
            for previous in range(self.slot_count):
                cell = self.steps[previous * self.slot_count + self.slots[<int>DIGIT]]
                admit_serial_numbers(self.held + cell)

    cdef double surprise(self, int32_t cell) noexcept nogil:
        return logarithm[self.size] - logarithm[self.held[cell]]

    cdef double rarity(self, int held) noexcept nogil:
        return inverse_root[held] - inverse_root[self.size]

    cdef double letter_share(self) noexcept nogil:
        """Of the values that hold the commonest kind of letter, not counting a lone one."""
        cdef int slot, commonest = 1
        for slot in range(UNSEEN + 1, self.slot_count):
            if is_letter(self.kinds[slot]) and self.kinds[slot] != EDGE:
                commonest = max(commonest, self.held[slot])
        return (commonest - 1.0) / self.size

    cdef Rarities examine(self, Shape shape) noexcept nogil:
        cdef Run run = before_runs()
        cdef Counters cells
        cdef Rarities found
        cdef int size = self.size, slot, role, step_held, run_held
        cdef double logarithms = 0, rarities = 0, new_steps = 0
        cdef int64_t runs = 0
        cdef uint8_t[256] present
        memset(present, False, self.slot_count)
        for role in range(ROLES):
            found.symbol[role] = size
        found.step = found.run = size
        while next_run(shape, &run):
            cells = counters_of(self, run)
            step_held, run_held = self.held[cells.step], self.held[cells.run]
            if run.start == 0 and is_quantity(shape, run):
                run_held = with_natural_tails(self.held + cells.step, run.end)
            present[cells.symbol] = True
            if cells.symbol == UNSEEN:
                found.symbol[role_of[run.kind]] = self.held[<int>UNSEEN]
            found.step = min(found.step, step_held)
            found.run = min(found.run, run_held)
            logarithms += logarithm[run_held]
            rarities += inverse_root[run_held]
            if 2 * step_held < size:
                new_steps += novelty(step_held, size)
            runs += 1
        found.lacked_symbol = 0
        for slot in range(UNSEEN + 1, self.slot_count):
            if present[slot]:
                role = role_of[self.kinds[slot]]
                found.symbol[role] = min(found.symbol[role], self.held[slot])
            else:
                found.lacked_symbol = max(found.lacked_symbol, self.held[slot])
        found.runs = max(1, runs - 1)
        found.mean_rarity = rarities / runs
        found.mean_surprise = logarithm[size] - logarithms / runs
        found.new_steps = new_steps
        return found

    def state(self):
        """A step is [kind, next kind, count, [[length cell, count], ...]]."""
        slots = range(UNSEEN + 1, self.slot_count)
        steps = []
        for previous in slots:
            for slot in slots:
                cell = self.steps[previous * self.slot_count + slot]
                if self.counts[cell]:
                    runs = [
                        [length, self.counts[cell + length]]
                        for length in range(1, 1 + LENGTH_CELLS)
                        if self.counts[cell + length]
                    ]
                    steps.append([self.kinds[previous], self.kinds[slot], self.counts[cell], runs])
        symbols = [[self.kinds[slot], self.counts[slot]] for slot in slots]
        return {
            "weight": self.weight,
            "total": self.total,
            "symbols": symbols,
            "steps": steps,
            "long_lengths": [length for length in self.long_lengths if length],
        }

    @staticmethod
    def restore(state):
        cdef Profile self = Profile.__new__(Profile)
        self.weight = checked(state["weight"], 1)
        self.total = checked(state["total"], self.weight)
        for i, length in enumerate(state["long_lengths"][:LONG_LENGTHS]):
            self.long_lengths[i] = checked(length, SHORT_RUN + 1)
        symbols = {checked_kind(kind): count for kind, count in state["symbols"]}
        steps = {(first, second): rest for first, second, *rest in state["steps"]}
        for kind in symbols:
            self.slots[kind] = True
        self._assign_slots()
        for first, second in steps:
            if first not in symbols or second not in symbols:
                raise ValueError("a step names a symbol that is not listed")
            self._add_step(first, second)
        self._allocate_cells()
        for kind, count in symbols.items():
            self.counts[self.slots[kind]] = checked(count, 0, self.weight)
        for (first, second), (count, runs) in steps.items():
            cell = counters_of(self, Run(first, second, 0, 0)).step
            self.counts[cell] = checked(count, 0, self.weight)
            for length, count in runs:
                length = checked(length, 1, LENGTH_CELLS)
                self.counts[cell + length] = checked(count, 0, self.weight)
        self.scale()
        return self
