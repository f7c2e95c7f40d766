"""The vector kernels, built once per back end. They trust their callers' shapes and indexes.

Both all-pairs kernels take a tile of rows against a panel, which holds one row of the other
side in each lane. A lane adds its terms in column order, whatever the number of lanes.
"""

cimport cython
from cpython.mem cimport PyMem_Calloc, PyMem_Free
from libc.float cimport DBL_EPSILON, FLT_EPSILON
from libc.math cimport INFINITY, fabs, sqrt
from libc.stdint cimport int16_t, uint64_t, uintptr_t
from libc.string cimport memcpy

import numpy as np

cdef extern from "heresy/vectors/_lanes.h" nogil:
    ctypedef struct floats:
        pass
    ctypedef struct doubles:
        pass
    ctypedef struct words:
        pass
    ctypedef struct dots:
        pass
    enum:
        FLOAT_LANES
        DOUBLE_LANES

    floats floats_splat(float)
    floats floats_load(const float *)
    void floats_store(float *, floats)
    floats floats_add(floats, floats)
    floats floats_subtract(floats, floats)
    floats floats_multiply(floats, floats)
    floats floats_divide(floats, floats)
    floats floats_min(floats, floats)
    float floats_least(floats)

    doubles doubles_splat(double)
    doubles doubles_load(const double *)
    void doubles_store(double *, doubles)
    doubles doubles_add(doubles, doubles)
    doubles doubles_subtract(doubles, doubles)
    doubles doubles_multiply(doubles, doubles)
    doubles doubles_divide(doubles, doubles)
    doubles doubles_min(doubles, doubles)
    doubles doubles_max(doubles, doubles)
    doubles doubles_sqrt(doubles)

    words words_splat(uint64_t)
    words words_load(const uint64_t *)
    words words_and(words, words)
    words words_add(words, words)
    words words_popcount(words)
    doubles words_to_doubles(words)

    dots dots_zero()
    dots dots_step(dots, const int16_t *, const int16_t *)
    floats dots_to_floats(dots)

    uint64_t popcount(uint64_t)
    void prefetch(const void *)

cdef enum:
    TILE = 8  # enough independent sums to hide the latency of an addition
    BATCH = 1024  # rows that are sifted at a time for those that need work
    CACHE_LINE = 64

# The order of `Metric` in _metrics.py. Rows arrive standardised for the first two.
cdef enum Metric:
    PEARSON
    COSINE
    EUCLIDEAN
    TANIMOTO


@cython.final
cdef class Scratch:
    """Zeroed memory that starts on a cache line and is freed with its owner."""

    cdef void *allocation
    cdef void *start

    def __cinit__(self, size_t size):
        self.allocation = PyMem_Calloc(size + CACHE_LINE, 1)
        if not self.allocation:
            raise MemoryError(f"cannot allocate {size:,} bytes")
        self.start = <char *>self.allocation + CACHE_LINE - <uintptr_t>self.allocation % CACHE_LINE

    def __dealloc__(self):
        PyMem_Free(self.allocation)


cdef inline Py_ssize_t round_up(Py_ssize_t count, Py_ssize_t lanes) noexcept nogil:
    return (count + lanes - 1) // lanes * lanes


cdef inline void prefetch_row(const void *row, Py_ssize_t size) noexcept nogil:
    """A long row needs only a start: the processor sees the pattern and carries on."""
    cdef Py_ssize_t line
    for line in range(min(size // CACHE_LINE + 1, 16)):
        prefetch(<const char *>row + line * CACHE_LINE)


cdef inline Py_ssize_t lane_of(Py_ssize_t row, Py_ssize_t width, Py_ssize_t lanes) noexcept nogil:
    """Where a row starts in a panel. Its later columns follow `lanes` apart."""
    return (row - row % lanes) * width + row % lanes


include "heresy/vectors/_rows.pxi"
include "heresy/vectors/_pairwise.pxi"
include "heresy/vectors/_nearest.pxi"
include "heresy/vectors/_sums.pxi"
