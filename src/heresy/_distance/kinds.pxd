# Character kinds, at a fixed Unicode version. A string's shape is the sequence of its kinds.
#
# From Python, by kind: NAMES, EXAMPLES, ranges(kind); also shape_of(value) and COUNT.

from libc.stdint cimport int64_t, uint8_t, uint32_t

ctypedef uint8_t Kind

cdef enum:
    CODE_POINTS = 0x110000

cdef enum:
    UNASSIGNED = 0  # private use too
    INVALID = 1  # U+FFFD, a lone surrogate, or one byte that is not UTF-8
    CONTROL = 2
    INVISIBLE = 3
    MARK = 4  # combining; in a shape only where there is nothing to combine with
    SPACE = 5
    TAB = 6
    LINE_BREAK = 7
    OTHER_SPACE = 8
    OTHER_PUNCTUATION = 9
    SYMBOL = 10
    FIRST_PUNCTUATION = 11  # the 32 of string.punctuation, in its order
    DIGIT = 43
    OTHER_DIGIT = 44
    UPPER = 45
    LOWER = 46
    ACCENTED_UPPER = 47
    ACCENTED_LOWER = 48
    OTHER_LETTER = 49  # then one kind for each script, or two if it has case; all below 255

# The default costs.
cdef enum:
    GAP_COST = 4  # inserting or deleting a symbol
    RUN_COST = 1  # the same, for a letter or digit that follows one of its kind
    RELATED_COST = 1
    UNRELATED_COST = 4


cdef inline bint is_alphanumeric(Kind kind) noexcept nogil:
    return kind >= DIGIT


cdef inline bint is_letter(Kind kind) noexcept nogil:
    return kind >= UPPER


cdef inline bint is_continuation(uint8_t byte) noexcept nogil:
    return byte & 0xC0 == 0x80


cdef inline int decode(const uint8_t* data, int64_t size, uint32_t* code) noexcept nogil:
    """Reads the code point at the head of `size` > 0 bytes, and returns how many it took.

    A byte that is not UTF-8 reads as U+FFFD.
    """
    cdef uint32_t lead = data[0], tail
    if lead < 0x80:
        code[0] = lead
        return 1
    if lead >= 0xC2 and size >= 2 and is_continuation(data[1]):
        tail = data[1] & 0x3F
        if lead < 0xE0:
            code[0] = (lead & 0x1F) << 6 | tail
            return 2
        if size >= 3 and is_continuation(data[2]):
            tail = tail << 6 | data[2] & 0x3F
            if lead < 0xF0:
                code[0] = (lead & 0x0F) << 12 | tail
                if code[0] >= 0x800:
                    return 3
            elif size >= 4 and is_continuation(data[3]):
                code[0] = (lead & 0x0F) << 18 | tail << 6 | data[3] & 0x3F
                if 0x10000 <= code[0] < <uint32_t>CODE_POINTS:
                    return 4
    code[0] = 0xFFFD
    return 1


# The kind of every code point up to U+10FFFF. An ASCII byte indexes it as it is.
cdef const Kind* kind_table() noexcept nogil

# 0, RELATED_COST or UNRELATED_COST.
cdef int substitution_cost(Kind a, Kind b) noexcept nogil

# Writes the shape of UTF-8 text and returns its length. `kinds` needs room for `size`.
# `offsets`, unless NULL, needs as much, and gets the byte at which each symbol starts.
#
# A symbol is a character with the marks that follow it, so composed and decomposed text have
# one shape. Marks join a letter (making UPPER and LOWER accented), a SYMBOL, one of "<=>"
# (making a SYMBOL, as in "≠") or another MARK. Text cut before an ASCII byte can be read in parts.
cdef int64_t read_shape(
    const uint8_t* data, int64_t size, Kind* kinds, int64_t* offsets
) noexcept nogil
