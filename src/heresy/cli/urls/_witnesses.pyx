"""Which requests may teach what is normal."""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from heresy._values.column cimport Text
from heresy._values.table cimport fixed_hash
from heresy.cli._records cimport Cells, text_at

import numpy as np

cdef enum:
    REMEMBERED = 1 << 16


@cython.final
cdef class Witnesses:
    cdef uint32_t[REMEMBERED] recent

    def choose(self, Cells urls not None, Cells statuses, Cells clients, Py_ssize_t records):
        """Two masks over the records. The first is of those that the server did not refuse.

        The second also leaves out a client's repeats of a recent URL, so that sending a probe
        again and again does not make its characters the site's.
        """
        served_array, novel_array = np.zeros((2, records), np.uint8)
        cdef uint8_t[::1] served = served_array, novel = novel_array
        cdef Py_ssize_t i, record
        cdef uint64_t hash
        cdef Text text
        for i in range(urls.size):
            record = urls.cells[i].record
            if record >= records:
                raise IndexError(record)
            if statuses is not None and record < statuses.size:
                text = text_at(statuses, record)
                if text.size and text.data[0] in b"45":
                    continue
            text = text_at(urls, i)
            hash = fixed_hash(text.data, text.size)
            if clients is not None and record < clients.size:
                text = text_at(clients, record)
                hash += 3 * fixed_hash(text.data, text.size)
            served[record] = True
            novel[record] = self.recent[hash % REMEMBERED] != <uint32_t>(hash >> 32)
            self.recent[hash % REMEMBERED] = <uint32_t>(hash >> 32)
        return served_array, novel_array
