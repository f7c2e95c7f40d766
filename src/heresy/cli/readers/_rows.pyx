"""The rows of a CSV or TSV file. A line with no quoted cell is cut here; `csv` parses the rest."""

import csv

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport int64_t, uint8_t

from heresy._values.column cimport Text
from heresy.cli._records cimport Cells, append, between
from heresy.cli.readers._lines cimport LineParser


@cython.final
cdef class Rows(LineParser):
    """Reads rows of valid UTF-8 under these column names, after the first `skipped` lines."""

    cdef list names
    cdef list columns
    cdef Py_ssize_t width
    cdef int64_t skipped
    cdef uint8_t delimiter
    cdef object quoted_rows
    cdef bint starved  # `csv` wanted a line that has not come

    # The row being read. Only the first `width` cells are kept.
    cdef Text* row
    cdef Py_ssize_t count
    cdef Py_ssize_t filled  # up to the last cell that is not empty

    def __cinit__(self, list names not None, str delimiter not None, int64_t skipped):
        self.names, self.width, self.skipped = names[:], len(names), skipped
        self.delimiter = ord(delimiter)
        self.quoted_rows = csv.reader(self, delimiter=delimiter, strict=True)
        self.row = <Text*>PyMem_Malloc(self.width * sizeof(Text))
        if not self.row:
            raise MemoryError

    def __dealloc__(self):
        PyMem_Free(self.row)

    def __iter__(self):
        return self

    def __next__(self):
        """The next line as `csv` wants it, with its ending."""
        cdef Text line
        cdef Py_ssize_t start = self.at
        if not self.next_line(&line):
            self.starved = True
            raise StopIteration
        return line.data[:self.at - start].decode("utf-8")

    cdef int prepare(self) except -1:
        self.columns = [self.records.cells(name) for name in self.names]
        return 0

    cdef bint parse(self, Text line) except -1:
        if self.number <= self.skipped:
            return True
        if self.cut(line, literally=False):
            return self.store(line, self.number)
        return self.parse_quoted(line)

    cdef bint cut(self, Text line, bint literally) noexcept:
        """False if a cell is quoted."""
        cdef const uint8_t* start = line.data
        cdef const uint8_t* end = line.data + line.size
        cdef const uint8_t* stop
        cdef uint8_t delimiter = self.delimiter
        self.count = self.filled = 0
        while True:
            if start < end and start[0] == c'"' and not literally:
                return False
            stop = start
            while stop < end and stop[0] != delimiter:
                stop += 1
            self.take(between(start, stop))
            if stop == end:
                return True
            start = stop + 1

    cdef bint parse_quoted(self, Text line) except -1:
        cdef Py_ssize_t size, after = self.at
        cdef int64_t number = self.number
        cdef const uint8_t* data = self.pending
        self.at, self.starved = line.data - data, False
        try:
            row = next(self.quoted_rows)
        except csv.Error:
            if self.starved and not self.ended:
                return False
            # Only this line is at fault. Those that its open quote swallowed are read again.
            self.at, self.number = after, number
            if self.delimiter != c"\t":
                return self.reject(line, number, "a quote is not closed, or text follows it")
            self.cut(line, literally=True)  # many TSV files know nothing of quoting
            return self.store(line, number)
        self.number -= 1  # the first line was counted twice
        self.count = self.filled = 0
        for cell in <list>row:
            data = <const uint8_t*>PyUnicode_AsUTF8AndSize(cell, &size)
            self.take(between(data, data + size))
        return self.store(line, number)

    cdef inline void take(self, Text cell) noexcept:
        if self.count < self.width:
            self.row[self.count] = cell
        self.count += 1
        if cell.size:
            self.filled = self.count

    cdef bint store(self, Text line, int64_t number) except -1:
        cdef Py_ssize_t i, record
        if self.filled == 0:
            return True
        if self.count < self.width or self.filled > self.width:
            cells = "1 cell" if self.count == 1 else f"{self.count} cells"
            return self.reject(line, number, f"{cells} where the table has {self.width}")
        record = self.records.begin(number)
        for i in range(self.filled):
            if self.row[i].size:
                append(<Cells>self.columns[i], self.row[i], record)
        return True
