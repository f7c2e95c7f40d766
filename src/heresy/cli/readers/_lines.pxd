from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memchr

from heresy._values.column cimport Text
from heresy.cli._records cimport Records


cdef class LineParser:
    cdef bytes pending
    cdef Py_ssize_t at  # where the next line starts
    cdef int64_t number  # of the latest line
    cdef bint ended  # no more will be fed
    cdef bint skipping  # the rest of a line that is too long
    cdef Records records

    cdef bint next_line(self, Text* line) noexcept
    # Called whenever `records` may have changed.
    cdef int prepare(self) except -1
    # False if the record goes on beyond what has been fed. It is then offered again.
    cdef bint parse(self, Text line) except -1
    cdef bint reject(self, Text line, int64_t number, str reason) except -1


cdef inline const uint8_t* find(const uint8_t* start, const uint8_t* end, int byte) noexcept nogil:
    """The first such byte, or else `end`."""
    cdef const uint8_t* found = <const uint8_t*>memchr(start, byte, end - start)
    return found if found else end


cdef inline bint is_blank(Text line) noexcept nogil:
    cdef int64_t i
    for i in range(line.size):
        if line.data[i] not in b" \t\r\x1a":  # DOS ended files with \x1a
            return False
    return True


cdef inline int hex_digit(uint8_t byte) noexcept nogil:
    if c"0" <= byte <= c"9":
        return byte - ord("0")
    return (byte | 0x20) - ord("a") + 10 if c"a" <= byte | 0x20 <= c"f" else -256


cdef inline int hex_byte(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """The byte that two hexadecimal digits spell, or a negative number."""
    return 16 * hex_digit(at[0]) + hex_digit(at[1]) if end - at >= 2 else -1
