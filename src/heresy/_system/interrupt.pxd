# How long loops take turns with Python: to hear Ctrl-C, and to share the GIL with other threads.

from cpython.exc cimport PyErr_CheckSignals
from cpython.time cimport perf_counter
from libc.stdint cimport int64_t

cdef enum:
    STEPS_BETWEEN_CHECKS = 1 << 22  # a step is up to a few nanoseconds


cdef inline int count_steps(int64_t* unchecked, int64_t steps) except -1 nogil:
    """A short loop never takes the GIL."""
    unchecked[0] += steps
    if unchecked[0] >= STEPS_BETWEEN_CHECKS:
        unchecked[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0


cdef inline double end_of_turn(double wanted_at) noexcept:
    """Until when to keep the GIL that was just got back.

    A busy thread keeps it for hundreds of batches' time, so take as long a turn as that had.
    """
    cdef double now = perf_counter(), waited = now - wanted_at
    return now + waited if waited > 0.002 else 0
