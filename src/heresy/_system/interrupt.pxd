# Lets a long loop without the GIL hear Ctrl-C. A short one never takes the GIL.

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t

cdef enum:
    STEPS_BETWEEN_CHECKS = 1 << 22  # a step is up to a few nanoseconds


cdef inline int count_steps(int64_t* unchecked, int64_t steps) except -1 nogil:
    unchecked[0] += steps
    if unchecked[0] >= STEPS_BETWEEN_CHECKS:
        unchecked[0] = 0
        with gil:
            PyErr_CheckSignals()
    return 0
