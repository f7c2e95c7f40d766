"""Cuts a stream of chunks into numbered lines, for the formats that are made of lines."""

from heresy.cli._records cimport append, between

cpdef enum:
    MAX_RECORD = 16 << 20

TOO_LONG = f"longer than {MAX_RECORD >> 20} MB"


cdef class LineParser:
    """Reads one value a line. Each other format overrides `parse`."""

    def __cinit__(self):
        self.pending = b""

    def feed(self, bytes chunk not None, Records records not None):
        """Adds the records that this chunk completes. An empty chunk ends the input."""
        cdef Text line
        cdef Py_ssize_t start
        cdef int64_t number
        self.ended = not chunk
        self.records = records
        self.prepare()
        if self.skipping:
            _, newline, chunk = chunk.partition(b"\n")
            self.skipping = not newline
        self.pending, self.at = self.pending[self.at:] + chunk, 0

        start, number = self.at, self.number
        while self.next_line(&line):
            if line.size > MAX_RECORD:
                self.reject(line, self.number, TOO_LONG)
            elif not self.parse(line):
                break
            start, number = self.at, self.number
        self.at, self.number = start, number

        if len(self.pending) - start > MAX_RECORD:
            if not self.next_line(&line):
                self.at, self.number, self.skipping = len(self.pending), number + 1, True
            records.reject(self.number, self.pending[start:self.at], TOO_LONG)

    cdef bint next_line(self, Text* line) noexcept:
        cdef const uint8_t* data = self.pending
        cdef const uint8_t* start = data + self.at
        cdef const uint8_t* end = data + len(self.pending)
        cdef const uint8_t* stop = find(start, end, c"\n")
        if start == end or stop == end and not self.ended:
            return False
        self.at = stop - data + (stop < end)
        self.number += 1
        while stop > start and (stop - 1)[0] == c"\r":
            stop -= 1
        line[0] = between(start, stop)
        return True

    cdef int prepare(self) except -1:
        return 0

    cdef bint parse(self, Text line) except -1:
        if not is_blank(line):
            append(self.records.cells("line"), line, self.records.begin(self.number))
        return True

    cdef bint reject(self, Text line, int64_t number, str reason) except -1:
        if not is_blank(line):
            self.records.reject(number, line.data[:line.size], reason)
        return True


cdef class JsonLines(LineParser):
    """`decode` turns a line into a value."""

    cdef object decode

    def __init__(self, decode):
        self.decode = decode

    cdef bint parse(self, Text line) except -1:
        try:
            value = self.decode(line.data[:line.size].decode("utf-8", "surrogateescape"))
        except (ValueError, RecursionError) as error:
            return self.reject(line, self.number, json_fault(error))
        self.records.add("", value, self.records.begin(self.number))
        return True


def json_fault(error):
    return f"not valid JSON: {getattr(error, 'msg', 'nested too deeply').removesuffix(' at')}"
