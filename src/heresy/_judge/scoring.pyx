"""Puts Python values before a judge: one at a time, or a column at a time."""

cimport cython
from libc.math cimport NAN
from libc.stdint cimport int64_t, uint16_t
from libc.stdlib cimport free

from heresy._census.census cimport MISSING_ID, Census, Sample
from heresy._judge.judge cimport Judge
from heresy._system.interrupt cimport count_steps
from heresy._system.memory cimport allocate
from heresy._values.column cimport Batch, Column, Text, read_value


cdef class Scorer:
    """The part of a model that must not pass through Python code."""

    cdef readonly Judge _judge
    cdef readonly double cut

    def __cinit__(self, Judge judge not None, double sensitivity, *_details):
        if not 0 < sensitivity < 1:
            raise ValueError(f"sensitivity must be above 0 and below 1, not {sensitivity}")
        self._judge = judge
        self.cut = 1 - sensitivity

    @cython.binding(False)
    def score(self, value, /):
        """How odd a str or bytes is, from 0 to 1. NaN for a missing value."""
        return score_value(self._judge, value)

    @cython.binding(False)
    def is_heretic(self, value, /):
        """Whether a str or bytes scores above the cut."""
        return score_value(self._judge, value) > self.cut


cdef inline double score_value(Judge judge, object value) except -1:
    cdef Text text
    cdef double score
    _owner = read_value(value, &text)
    judge.score_texts(&text, 1, &score)
    return score


def score_rows(
    Judge judge not None, Column column not None, double[::1] scores, Py_ssize_t start,
    Py_ssize_t stop,
):
    cdef Batch batch = Batch.__new__(Batch)
    cdef Py_ssize_t following
    while start < stop:
        following = column.read(batch, start, stop)
        with nogil:
            judge.score_texts(batch.texts, batch.count, &scores[start])
        start = following


@cython.final
cdef class Survey:
    """The census of a column. While that is exact, each distinct value need be scored only once."""

    cdef readonly Sample sample
    cdef uint16_t* ids
    cdef Py_ssize_t size

    def __cinit__(self, Column column not None):
        cdef Census census = Census.__new__(Census)
        self.size = column.size
        self.ids = <uint16_t*>allocate(self.size * sizeof(uint16_t))
        census.add_column(column, self.ids)
        self.sample = census._sample()

    def __dealloc__(self):
        free(self.ids)

    def score_all(self, Judge judge not None, double[::1] scores):
        """Only for an exact sample."""
        cdef Py_ssize_t i
        cdef int64_t unchecked = 0
        cdef double* by_id = <double*>allocate(self.sample.count * sizeof(double))
        try:
            with nogil:
                for i in range(self.sample.count):
                    judge.score_texts(&self.sample.texts[i], 1, &by_id[i])
                    count_steps(&unchecked, self.sample.texts[i].size)
                for i in range(self.size):
                    scores[i] = NAN if self.ids[i] == MISSING_ID else by_id[self.ids[i]]
        finally:
            free(by_id)
