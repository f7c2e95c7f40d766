"""Reads numbers."""

from libc.stdint cimport uint32_t

from heresy._distance.kinds cimport decode, is_letter, kind_table
from heresy._evidence.ascii cimport is_digit, is_letter as is_ascii_letter
from heresy._evidence.bag cimport peek
from heresy._evidence.digests cimport digest
from heresy._values.table cimport fixed_hash

cdef enum:
    MAX_SIZE = 48  # bytes
    MAX_UNIT = 8  # characters
    MAX_EXPONENT = 250
    ORDINAL = 2  # the one unit of "1st", "2nd" and "3rd"

cdef double[MAX_EXPONENT + MAX_SIZE + 1] powers_of_ten
cdef int power
for power in range(MAX_EXPONENT + MAX_SIZE + 1):
    powers_of_ten[power] = 10 * powers_of_ten[power - 1] if power else 1


cdef inline bint is_currency(Py_UCS4 code) noexcept nogil:
    return code in "$¢£¥" or 0x20A0 <= code <= 0x20C0


cdef inline int read_sign(Text text, int64_t* at) noexcept nogil:
    """-1, 1, or 0 if there is none."""
    cdef uint8_t byte = peek(text, at[0])
    if byte not in b"+-":
        return 0
    at[0] += 1
    return -1 if byte == b"-" else 1


cdef inline void read_currency(Text text, int64_t* at, Numeral* numeral) noexcept nogil:
    cdef Py_UCS4 code = 0
    cdef int size
    if at[0] < text.size and not is_digit(text.data[at[0]]):
        size = decode(text.data + at[0], text.size - at[0], <uint32_t*>&code)
        if is_currency(code):
            numeral.unit, numeral.unit_start = digest(code, 0) << 1, at[0]
            at[0] += size
            at[0] += peek(text, at[0]) == b" "
            numeral.unit_end = at[0]


cdef inline bint is_ordinal(uint8_t a, uint8_t b) noexcept nogil:
    return a == b"s" and b == b"t" or a in b"nr" and b == b"d" or a == b"t" and b == b"h"


cdef bint read_unit(Text text, int64_t start, Numeral* numeral) noexcept nogil:
    cdef int64_t at = start + (text.data[start] == b" ")
    cdef Py_UCS4 code = 0
    cdef int length = 0
    while at < text.size:
        at += decode(text.data + at, text.size - at, <uint32_t*>&code)
        length += 1
        if length > MAX_UNIT or not (
            is_letter(kind_table()[code]) or is_currency(code) or code in "%°'\""
            or length > 1 and code in "./²³"
        ):
            return False
    cdef bint is_plural = length > 2 and code == "s"
    cdef uint64_t hash = fixed_hash(text.data + start, text.size - start - is_plural)
    cdef uint8_t first = text.data[start]
    numeral.unit = digest(hash, numeral.unit) << 1
    numeral.unit |= b"A" <= first <= b"Z" or length not in (2, 3) and is_ascii_letter(first)
    if text.size - start == 2 and is_ordinal(text.data[start] | 0x20, text.data[start + 1] | 0x20):
        numeral.unit = ORDINAL
    numeral.unit_start, numeral.unit_end = start, text.size
    return True


cdef inline int read_digits(Text text, int64_t* at, double* number) noexcept nogil:
    cdef int64_t start = at[0]
    while is_digit(peek(text, at[0])):
        number[0] = 10 * number[0] + (text.data[at[0]] - ord("0"))
        at[0] += 1
    return at[0] - start


cdef inline bint is_nines(Text text, int64_t at, int64_t end) noexcept nogil:
    cdef int64_t start = at
    while at < end and text.data[at] == b"9":
        at += 1
    if at - start >= 2 and at < end and text.data[at] in b"78":
        at += 1
    if at == start or at < end and text.data[at] != b".":
        return False
    while at < end and text.data[at] in b".09":
        at += 1
    return at == end


cdef bint read_numeral(Text text, uint8_t point, Numeral* numeral) noexcept nogil:
    cdef int64_t at = 0, mark_at
    cdef double number = 0, exponent = 0
    cdef int sign, exponent_sign, group
    cdef uint8_t mark
    if text.size > MAX_SIZE:
        return False
    numeral.unit = numeral.point = numeral.grouping = numeral.places = 0
    numeral.has_exponent = False
    sign = read_sign(text, &at)
    read_currency(text, &at, numeral)
    sign = sign or read_sign(text, &at)
    numeral.start = at
    numeral.digits = read_digits(text, &at, &number)
    numeral.has_leading_zero = numeral.digits > 1 and text.data[numeral.start] == b"0"
    while not numeral.point and peek(text, at) in b".," and is_digit(peek(text, at + 1)):
        mark = text.data[at]
        at += 1
        group = read_digits(text, &at, &number)
        if group == 3 and (
            mark == numeral.grouping
            or not numeral.grouping and 1 <= numeral.digits <= 3
            and text.data[numeral.start] != b"0" and (mark != point or peek(text, at) in b".,")
        ):
            numeral.grouping = mark
            numeral.digits += 3
        elif mark == numeral.grouping or mark == b"," and numeral.digits == 0:
            return False
        else:
            numeral.point, numeral.places = mark, group
    if numeral.digits + numeral.places == 0:
        return False
    numeral.end = mark_at = at
    numeral.is_all_nines = is_nines(text, numeral.start, at)
    if peek(text, at) | 0x20 == b"e" and not numeral.unit:
        at += 1
        exponent_sign = read_sign(text, &at)
        if 0 < read_digits(text, &at, &exponent) <= 3 and at == text.size:
            numeral.has_exponent, numeral.is_all_nines = True, False
            exponent = min(exponent, <int>MAX_EXPONENT) * (-1 if exponent_sign < 0 else 1)
        else:
            at, exponent = mark_at, 0
    exponent -= numeral.places
    if exponent < 0:
        number /= powers_of_ten[<int>-exponent]
    else:
        number *= powers_of_ten[<int>exponent]
    numeral.number = -number if sign < 0 else number
    return at == text.size or read_unit(text, at, numeral)
