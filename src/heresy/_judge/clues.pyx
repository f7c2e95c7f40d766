"""Finds what in a value is least usual, for the reason that goes with its score."""

from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport free

from heresy._distance.kinds cimport is_alphanumeric, read_shape
from heresy._judge.alphabet cimport EDGE, Run, before_runs, next_run, spell
from heresy._judge.judge cimport Judge
from heresy._judge.profile cimport Cells, Profile, cells_of
from heresy._judge.vocabulary cimport Slip
from heresy._system.memory cimport allocate
from heresy._values.column cimport Text

cdef struct Rarest:
    int64_t count
    Run run


cdef inline void compare(Rarest* rarest, int64_t count, Run run) noexcept nogil:
    """Of equally rare runs the first stands, except that a mark says more than a letter."""
    if count < rarest.count or (
        count == rarest.count and is_alphanumeric(rarest.run.kind) and not is_alphanumeric(run.kind)
    ):
        rarest.count, rarest.run = count, run


def rarest_parts(Judge judge not None, bytes value not None):
    """The rarest symbol, step and run: (count, kind, length, previous start, start, end) each.

    Places are in bytes, and the kind is None for the end of the value.
    """
    cdef Profile profile = judge.profile
    cdef Text text = Text(value, len(value))
    cdef bytearray room = bytearray(text.size)
    cdef Run run = before_runs()
    cdef Rarest[3] rarest
    cdef Cells cells
    cdef int i
    cdef int64_t* offsets = <int64_t*>allocate((text.size + 2) * sizeof(int64_t))
    try:
        length = read_shape(text.data, text.size, room, offsets)
        offsets[length] = offsets[length + 1] = text.size
        shape = spell(&judge.alphabet, text, room)
        for i in range(3):
            rarest[i].count, rarest[i].run = INT64_MAX, run
        while next_run(shape, &run):
            cells = cells_of(profile, run)
            compare(&rarest[0], profile.counts[cells.symbol], run)
            compare(&rarest[1], profile.counts[cells.step], run)
            compare(&rarest[2], profile.counts[cells.run], run)
        found = []
        for i in range(3):
            run = rarest[i].run
            kind = None if run.kind == EDGE else run.kind
            places = offsets[max(0, run.start - 1)], offsets[run.start], offsets[run.end]
            found.append((rarest[i].count, kind, run.end - run.start, *places))
        return found
    finally:
        free(offsets)


def accepted_weight(Judge judge not None):
    """What the counts of `rarest_parts` are out of."""
    return judge.profile.weight


def is_overlong(Judge judge not None, Py_ssize_t length):
    return length > judge.formats.long_length


def near_miss(Judge judge not None, bytes value not None):
    """(word, place in it) if the value is one slip from a common word, or None."""
    if judge.vocabulary is None:
        return None
    cdef Slip slip = judge.vocabulary.slip(Text(value, len(value)))
    if slip.anchor == NULL:
        return None
    return judge.vocabulary.word(slip.anchor.word), slip.place
