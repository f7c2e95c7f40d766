# JSON's strings, numbers and keys. Nothing here allocates or needs the GIL.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcmp

from heresy._evidence.ascii cimport is_digit
from heresy._readers.text cimport between, find, find_either
from heresy._values.column cimport Text

cdef enum:
    MAX_DEPTH = 256
    MAX_KEY = 100  # bytes of a key that names something


cdef inline int hex_digit(uint8_t byte) noexcept nogil:
    """Or -1."""
    if is_digit(byte):
        return byte - ord("0")
    return (byte | 0x20) - ord("a") + 10 if c"a" <= byte | 0x20 <= c"f" else -1


cdef inline const uint8_t* skip_spaces(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and at[0] <= c" " and at[0] in b" \n\r\t":
        at += 1
    return at


cdef inline const uint8_t* skip_digits(const uint8_t* at, const uint8_t* end) noexcept nogil:
    while at < end and is_digit(at[0]):
        at += 1
    return at


cdef inline int code_unit(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """What `\\uXXXX` spells, or -1 if that is not there."""
    cdef int i, unit = 0
    if end - at < 6 or at[0] != c"\\" or at[1] != c"u":
        return -1
    for i in range(2, 6):
        if hex_digit(at[i]) < 0:
            return -1
        unit = 16 * unit + hex_digit(at[i])
    return unit


cdef inline const uint8_t* string_end(
    const uint8_t* at, const uint8_t* end, bint* has_escapes
) noexcept nogil:
    """From after an opening quote: the closing one, a backslash that escapes nothing, or `end`."""
    has_escapes[0] = False
    while True:
        at = find_either(at, end, c'"', c"\\")
        if at == end or at[0] == c'"':
            return at
        if end - at < 2 or at[1] == c"u" and end - at < 6 and find(at, end, c'"') == end:
            return end
        if at[1] not in b'"\\/bfnrt' and code_unit(at, end) < 0:
            return at
        has_escapes[0] = True
        at += 2


cdef inline Text unescaped(Text text, uint8_t* out) noexcept nogil:
    """Of what `string_end` passed. It never grows, and half a surrogate pair stays as written."""
    cdef const uint8_t* at = text.data
    cdef const uint8_t* end = at + text.size
    cdef const uint8_t* letters = b'"\\/bfnrt'
    cdef const uint8_t* meanings = b'"\\/\b\f\n\r\t'
    cdef uint8_t* start = out
    cdef int code, low
    while at < end:
        code = code_unit(at, end) if at[0] == c"\\" else -1
        low = code_unit(at + 6, end) if 0xD800 <= code < 0xDC00 else -1
        if 0xDC00 <= low < 0xE000:
            out = write_utf8(0x10000 + (code - 0xD800 << 10) + (low - 0xDC00), out)
            at += 12
        elif code >= 0 and not 0xD800 <= code < 0xE000:
            out = write_utf8(code, out)
            at += 6
        elif at[0] == c"\\" and code < 0:
            out[0] = meanings[find(letters, letters + 8, at[1]) - letters]
            at, out = at + 2, out + 1
        else:
            out[0] = at[0]
            at, out = at + 1, out + 1
    return between(start, out)


cdef inline uint8_t* write_utf8(int code, uint8_t* out) noexcept nogil:
    cdef int i, more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
    out[0] = <uint8_t>(0xFF80 >> more | code >> 6 * more if more else code)
    for i in range(1, more + 1):
        out[i] = 0x80 | code >> 6 * (more - i) & 0x3F
    return out + 1 + more


cdef inline const uint8_t* word_end(const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Of a number or a word such as `true`, be it valid or not."""
    while at < end and (c"+" <= at[0] <= c"9" and at[0] != c"," or c"a" <= at[0] | 0x20 <= c"z"):
        at += 1
    return at


cdef inline bint is_word(Text text, const char* word, int size) noexcept nogil:
    return text.size == size and memcmp(text.data, word, size) == 0


cdef inline bint is_number(Text text) noexcept nogil:
    cdef const uint8_t* end = text.data + text.size
    cdef const uint8_t* start = text.data + (text.size > 0 and text.data[0] == c"-")
    cdef const uint8_t* at = skip_digits(start, end)
    if at == start or start[0] == c"0" and at > start + 1:
        return False
    if at + 1 < end and at[0] == c"." and is_digit(at[1]):
        at = skip_digits(at + 1, end)
    if at + 1 < end and at[0] | 0x20 == c"e":
        start = at + 1 + (at[1] in b"+-")
        return start < end and skip_digits(start, end) == end
    return at == end


cdef inline bint is_constant(Text text) noexcept nogil:
    """Python writes the last three, though JSON has no such words."""
    return (
        is_word(text, "true", 4) or is_word(text, "false", 5) or is_word(text, "NaN", 3)
        or is_word(text, "Infinity", 8) or is_word(text, "-Infinity", 9)
    )


cdef inline const uint8_t* skip_value(
    const uint8_t* at, const uint8_t* end, bint* is_whole
) noexcept nogil:
    """Goes by brackets and quotes alone, and gives NULL if those do not match."""
    cdef uint8_t closers[MAX_DEPTH + 1]
    cdef uint8_t byte, before = 0
    cdef int depth = 0
    cdef bint has_escapes
    is_whole[0] = False
    while True:
        at = skip_spaces(at, end)
        if at == end:
            return end
        byte, at = at[0], at + 1
        if byte == c'"':
            if depth and before not in b"[{,:":
                return NULL
            at = string_end(at, end, &has_escapes)
            while at < end and at[0] != c'"':
                at = string_end(at + 1, end, &has_escapes)
            if at == end:
                return end
            at += 1
        elif byte in b"[{":
            if depth > MAX_DEPTH or depth and closers[depth - 1] == c"}" and before != c":":
                return NULL
            closers[depth], depth = byte + 2, depth + 1
        elif byte in b"]}":
            if not depth or closers[depth - 1] != byte:
                return NULL
            depth -= 1
        elif not depth:
            at = word_end(at, end)
            if at == end:
                return end
        if not depth:
            is_whole[0] = True
            return at
        before = byte


cdef inline bint is_data(Text key) noexcept nogil:
    """Whether a key is an id, number, hash, date or address, and so names no field.

    Names such as "address2", "sha256", "pop2020" and "@type" are not.
    """
    cdef int i, digits = 0, letters = 0, hex_letters = 0, changes = 0, run = 0
    cdef uint8_t byte, before = 0
    cdef bint is_letter, was_letter = False, has_at = False
    if key.size > MAX_KEY:
        return True
    for i in range(key.size + 1):
        byte = key.data[i] if i < key.size else 0
        is_letter = c"a" <= byte | 0x20 <= c"z" or byte >= 0x80
        if not is_digit(byte) and run >= 4:
            if run > 4 or memcmp(key.data + i - 4, "19", 2) and memcmp(key.data + i - 4, "20", 2):
                return True  # a serial number, and not a year
        if has_at and byte == c"." and was_letter:
            return True
        run = run + 1 if is_digit(byte) else 0
        digits, letters = digits + is_digit(byte), letters + is_letter
        hex_letters += is_letter and hex_digit(byte) >= 0
        changes += is_letter and is_digit(before) or is_digit(byte) and was_letter
        has_at |= byte == c"@" and i > 0
        before, was_letter = byte, is_letter
    if digits and (not letters or is_digit(key.data[0]) and digits >= 2 * letters + 2):
        return True  # numbers, dates, times and IP addresses
    if letters == hex_letters and digits >= 2 and digits + letters >= 7:
        return True
    return digits + letters >= 12 and changes >= 5  # a random token
