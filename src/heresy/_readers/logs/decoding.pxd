# Undoes what logs do to a text. Each function writes at `out[0]`, and moves that past its result.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy

from heresy._evidence.ascii cimport is_digit
from heresy._readers.json.tokens cimport code_unit, hex_digit, skip_digits
from heresy._readers.json.tokens cimport unescaped as unescaped_json
from heresy._readers.logs.words cimport (
    Cursor,
    end_of,
    fits,
    starts_with,
)
from heresy._readers.text cimport between, find
from heresy._values.column cimport Text

cdef enum:
    ESCAPE = 0x1B
    TIME_SIZE = 32  # the room that `readable_time` needs


cdef inline void write(Text text, uint8_t** out) noexcept nogil:
    memcpy(out[0], text.data, text.size)
    out[0] += text.size


cdef inline void write_byte(int byte, uint8_t** out) noexcept nogil:
    out[0][0] = <uint8_t>byte
    out[0] += 1


cdef inline Text joined(Text first, int separator, Text second, uint8_t** out) noexcept nogil:
    cdef Cursor start = out[0]
    write(first, out)
    write_byte(separator, out)
    write(second, out)
    return between(start, out[0])


cdef inline int hex_byte(Cursor at, Cursor end) noexcept nogil:
    """The byte that two hexadecimal digits spell, or -1."""
    if end - at < 2 or hex_digit(at[0]) < 0 or hex_digit(at[1]) < 0:
        return -1
    return 16 * hex_digit(at[0]) + hex_digit(at[1])


cdef inline Text unescaped(Text text, uint8_t** out) noexcept nogil:
    """Without the backslash escapes of Apache, nginx and JSON."""
    cdef Cursor start = out[0], at = text.data, end = end_of(text)
    cdef Cursor stop = find(at, end, c"\\")
    if stop == end:
        return text
    while stop < end:
        write(between(at, stop), out)
        at = write_escape(stop, end, out)
        stop = find(at, end, c"\\")
    write(between(at, end), out)
    return between(start, out[0])


cdef inline Cursor write_escape(Cursor at, Cursor end, uint8_t** out) noexcept nogil:
    """Takes the place of a backslash, and returns where its escape ends."""
    cdef uint8_t letter = at[1] if end - at > 1 else 0
    cdef Py_ssize_t size = 2
    if letter == c"x" and hex_byte(at + 2, end) >= 0:
        write_byte(hex_byte(at + 2, end), out)
        return at + 4
    if letter == c"v":
        write_byte(c"\v", out)
        return at + 2
    if code_unit(at, end) >= 0:
        size = 12 if 0xDC00 <= code_unit(at + 6, end) < 0xE000 else 6  # a surrogate pair
    elif letter not in b'"\\/bfnrt':
        write_byte(c"\\", out)
        return at + 1
    out[0] += unescaped_json(between(at, at + size), out[0]).size
    return at + size


cdef inline Text without_cloudfront_encoding(Text text, uint8_t** out) noexcept nogil:
    """CloudFront percent-encodes only these bytes, so any other escape is the client's own."""
    cdef Cursor start = out[0], at = text.data, end = end_of(text)
    cdef int byte
    while at < end:
        byte = hex_byte(at + 1, end) if at[0] == c"%" else -1
        if 0 <= byte <= 32 or byte >= 127 or byte >= 0 and <uint8_t>byte in b"<>\"#%{}|\\^~[]`'":
            write_byte(byte, out)
            at += 3
        else:
            write_byte(at[0], out)
            at += 1
    return between(start, out[0])


cdef inline Text without_colours(Text text, uint8_t** out) noexcept nogil:
    """Without the codes that colour a terminal."""
    cdef Cursor code, start = out[0], at = text.data, end = end_of(text)
    cdef Cursor stop = find(at, end, ESCAPE)
    if stop == end:
        return text
    while stop < end:
        code = stop + 1 + starts_with(between(stop + 1, end), "[")
        while code < end and (is_digit(code[0]) or code[0] == c";"):
            code += 1
        if code < end and code[0] == c"m" and stop[1] == c"[":
            write(between(at, stop), out)
            at = code + 1
        stop = find(code, end, ESCAPE)
    write(between(at, end), out)
    return between(start, out[0])


cdef inline Text readable_time(Text time, uint8_t** out) noexcept nogil:
    """A count of seconds since 1970, or of their thousandths and so on, as ISO 8601."""
    cdef int64_t i, seconds = 0
    if not fits(time, "0000000000"):
        return time
    if skip_digits(time.data, end_of(time)) - time.data not in (10, 13, 16, 19):
        return time
    for i in range(10):
        seconds = 10 * seconds + time.data[i] - ord("0")

    # In years that start in March, so that a leap day comes last, counted from 1600.
    cdef int days = <int>(seconds // 86400) + 135080, clock = <int>(seconds % 86400)
    cdef int century = (4 * days + 3) // 146097
    days -= 146097 * century // 4
    cdef int year = (4 * days + 3) // 1461
    days -= 1461 * year // 4
    cdef int month = (5 * days + 2) // 153
    cdef Cursor start = out[0]
    write_digits(1600 + 100 * century + year + (month >= 10), 1000, c"-", out)
    write_digits((month + 2) % 12 + 1, 10, c"-", out)
    write_digits(days - (153 * month + 2) // 5 + 1, 10, c"T", out)
    write_digits(clock // 3600, 10, c":", out)
    write_digits(clock // 60 % 60, 10, c":", out)
    write_digits(clock % 60, 10, c"Z", out)
    return between(start, out[0])


cdef inline void write_digits(int number, int place, int suffix, uint8_t** out) noexcept nogil:
    while place:
        write_byte(ord("0") + number // place % 10, out)
        place //= 10
    write_byte(suffix, out)
