"""Finds what in a value's structure is least usual, and says so."""

from libc.stdint cimport INT64_MAX, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memset

from heresy._distance.kinds cimport DIGIT, Kind, is_alphanumeric, kind_table, read_shape
from heresy._evidence.bag cimport EDGE, Run, before_runs, next_run
from heresy._evidence.evidence cimport decoded, so_many
from heresy._evidence.profile cimport LENGTH_CELLS, SHORT_RUN, UNSEEN, Counters, counters_of
from heresy._system.memory cimport allocate

from heresy._display import counted, percent, quoted
from heresy._distance.kinds import NAMES

cdef double RARE = 0.15  # of the accepted values; what more of them hold explains nothing
cdef double USUAL = 0.9
cdef int MAX_QUOTED = 20  # characters
cdef Kind HYPHEN = kind_table()[ord("-")]

cdef struct Rarest:
    int64_t count
    Run run
    int step  # its cell


cdef inline void compare(Rarest* rarest, int64_t count, Run run, int step) noexcept:
    """Of equally rare runs the first stands, except that a mark says more than a letter."""
    if count < rarest.count or (
        count == rarest.count and is_alphanumeric(rarest.run.kind) and not is_alphanumeric(run.kind)
    ):
        rarest.count, rarest.run, rarest.step = count, run, step


cdef str one(int kind):
    name = NAMES[kind]
    return f"{'an' if name[0] in 'aeiouAEIO' else 'a'} {name}"


cdef str unlike(Profile profile, int64_t holders):
    if holders <= 1:
        return "unlike any other value"
    return f"as only {percent(holders / <double>profile.total)} do".replace("only under", "under")


cdef int narrow(const Value* value, int64_t start, int64_t end, Clue* clue) except -1:
    """From symbols of the shape to bytes of the text."""
    cdef bytearray kinds = bytearray(value.text.size)
    cdef int64_t* offsets = <int64_t*>allocate((value.text.size + 2) * sizeof(int64_t))
    cdef int64_t length = read_shape(value.text.data, value.text.size, kinds, offsets)
    offsets[length] = offsets[length + 1] = value.text.size
    clue.start, clue.end = offsets[start], offsets[end]
    free(offsets)
    return 0


cdef str shown(const Value* value, const Clue* clue):
    end = min(clue.end, clue.start + 4 * MAX_QUOTED + 8)
    return quoted(decoded(value.text, clue.start, end), MAX_QUOTED)


cdef tuple describe_lack(Profile profile, int slot):
    cdef Kind kind = profile.kinds[slot]
    cdef int before_digit = profile.steps[slot * profile.slot_count + profile.slots[<int>DIGIT]]
    cdef int after_digit = profile.steps[profile.slots[<int>DIGIT] * profile.slot_count + slot]
    share = so_many(profile.counts[slot] / <double>profile.total)
    if is_alphanumeric(kind):
        return "stray", f"no {NAMES[kind]}s", f"has no {NAMES[kind]}, where {share} have some"
    if kind == HYPHEN and profile.counts[before_digit] > 2 * profile.counts[after_digit]:
        if 2 * profile.letter_share() < 1:
            return "impossible", "lost minus signs", f"lacks the minus sign that {share} have"
    return "format", f"no {NAMES[kind]}", f"lacks the {NAMES[kind]} that {share} have"


cdef tuple describe_length(Profile profile, const Value* value, Rarest rarest, Clue* clue):
    cdef int cell, usual = 1
    for cell in range(1, LENGTH_CELLS):
        if profile.counts[rarest.step + cell] > profile.counts[rarest.step + usual]:
            usual = cell
    noun = NAMES[rarest.run.kind]
    if rarest.run.kind == DIGIT and not decoded(value.text, clue.start, clue.end).isdigit():
        noun = "character"
    found = counted(rarest.run.end - rarest.run.start, noun)
    share = profile.counts[rarest.step + usual] / <double>profile.total
    if share > 0.5:
        length = usual if usual <= SHORT_RUN else profile.long_lengths[usual - SHORT_RUN - 1]
        reason = f"{shown(value, clue)} has {found}, where {so_many(share)} have {length}"
    else:
        reason = f"has {found} in a row, {unlike(profile, rarest.count)}"
    return "format", "unusual lengths", reason


cdef tuple describe_step(Profile profile, const Value* value, Rarest rarest, Clue* clue):
    cdef Run run = rarest.run
    others = unlike(profile, rarest.count)
    if run.kind == EDGE:
        narrow(value, run.start - 1, run.start, clue)
        return "format", "unusual endings", f"ends with {one(run.previous)}, {others}"
    narrow(value, run.start, run.end, clue)
    if run.start == 0:
        return "format", "unusual beginnings", f"starts with {one(run.kind)}, {others}"
    reason = f"has {one(run.kind)} right after {one(run.previous)}, {others}"
    return "format", "characters out of place", reason


cdef tuple describe_deviation(Profile profile, double long_length, const Value* value, Clue* clue):
    cdef Run run = before_runs()
    cdef Rarest symbol, step, length
    cdef Counters cells
    cdef uint8_t[256] present
    cdef int slot, lacked = UNSEEN
    cdef int64_t foreign = 0  # symbols of rare kinds
    cdef double rare = max(1, RARE * profile.weight)
    if value.shape.length == 0:
        return "placeholder", "empty text", "is empty"
    symbol.count, symbol.run, symbol.step = INT64_MAX, run, 0
    step = length = symbol
    memset(present, False, sizeof(present))
    while next_run(value.shape, &run):
        cells = counters_of(profile, run)
        present[cells.symbol] = True
        foreign += (run.end - run.start) * (profile.counts[cells.symbol] <= rare)
        compare(&symbol, profile.counts[cells.symbol], run, cells.step)
        compare(&step, profile.counts[cells.step], run, cells.step)
        compare(&length, profile.counts[cells.run], run, cells.step)
    for slot in range(UNSEEN + 1, profile.slot_count):
        if not present[slot] and profile.counts[slot] >= USUAL * profile.weight:
            if lacked == UNSEEN or profile.counts[slot] > profile.counts[lacked]:
                lacked = slot

    # The broadest fault wins, unless a narrower one is far rarer.
    cdef double broad = min(rare, 4 * max(1, length.count))
    if symbol.count <= broad:
        narrow(value, symbol.run.start, symbol.run.end, clue)
        reason = f"has {one(symbol.run.kind)}, {unlike(profile, symbol.count)}"
        if foreign > 2 or lacked != UNSEEN:
            return "stray", "text unlike the rest", reason
        return "damage", "stray characters", reason
    if value.shape.length > long_length:
        reason = f"is {value.shape.length:,} characters long, many times the usual"
        return "stray", "overlong text", reason
    if lacked != UNSEEN:
        return describe_lack(profile, lacked)
    if step.count <= broad:
        return describe_step(profile, value, step, clue)
    if length.count <= rare and length.run.kind != EDGE:
        narrow(value, length.run.start, length.run.end, clue)
        return describe_length(profile, value, length, clue)
    return "format", "unusual layouts", "has the usual parts, but not in the usual order or number"
