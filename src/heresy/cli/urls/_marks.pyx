"""A value's marks: which punctuation and what kinds of damage it holds, as a set of 64 bits."""

from cpython.unicode cimport Py_UNICODE_ISALNUM
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from heresy._values.column cimport Text
from heresy.cli._records cimport Cells, text_at

import numpy as np

cdef enum:
    ALWAYS  # in every value, so that its count is the number of values
    BROKEN, CONTROL, TRAVERSAL, LONG, SYMBOL
    FIRST_PUNCTUATION
    LETTER = 61, DOT = 62, NOT_ASCII = 63  # only while a value is read

cdef enum:
    LONG_BYTES = 2000

# Letters, digits and "-._" have no mark.
PUNCTUATION = " !\"#$%&'()*+,/:;<=>?@[\\]^`{|}~"
MARKS = ("", "broken", "control", "traversal", "long", "symbol", *PUNCTUATION)

cdef Py_ssize_t MARK_COUNT = len(MARKS)
cdef uint64_t[256] byte_marks


cdef inline uint64_t bit(int mark) noexcept nogil:
    return <uint64_t>1 << mark


cdef int fill_byte_marks() except -1:
    for byte in range(256):
        if chr(byte) in PUNCTUATION:
            byte_marks[byte] = bit(MARKS.index(chr(byte)))
        elif not 0x20 <= byte < 0x7F:
            byte_marks[byte] = bit(NOT_ASCII if byte > 0x7F else CONTROL)
    byte_marks[ord(".")] = bit(DOT)
    return 0


fill_byte_marks()


cdef uint64_t code_marks(uint32_t code) noexcept:
    if code == 0xFFFD or 0xD800 <= code < 0xE000 or code > 0x10FFFF:
        return bit(BROKEN)
    if code < 0xA0 or 0x2028 <= code <= 0x202E or 0x2066 <= code <= 0x2069:
        return bit(CONTROL)
    return bit(LETTER if Py_UNICODE_ISALNUM(code) else SYMBOL)


cdef uint64_t wide_marks(Text text) noexcept:
    """Of the characters beyond ASCII."""
    cdef uint64_t marks = 0
    cdef int64_t at = 0, stop
    cdef uint32_t code, least
    while at < text.size:
        code = text.data[at]
        at += 1
        if code < 0x80:
            continue
        if not 0xC2 <= code <= 0xF4:
            marks |= bit(BROKEN)
            continue
        if code < 0xE0:
            code, least, stop = code & 0x1F, 0x80, at + 1
        elif code < 0xF0:
            code, least, stop = code & 0x0F, 0x800, at + 2
        else:
            code, least, stop = code & 0x07, 0x10000, at + 3
        while at < min(stop, text.size) and text.data[at] & 0xC0 == 0x80:
            code = code << 6 | text.data[at] & 0x3F
            at += 1
        marks |= code_marks(code) if at == stop and code >= least else bit(BROKEN)
    # Among a script's letters, its vowel signs and commas are no symbols.
    return marks & ~bit(SYMBOL) if marks & bit(LETTER) else marks


cdef bint climbs(Text text) noexcept:
    """Whether it is ".." or holds "../"."""
    cdef int64_t at
    for at in range(1, text.size):
        if text.data[at] == c"." and text.data[at - 1] == c".":
            if text.size == 2 or at + 1 < text.size and text.data[at + 1] in b"/\\;":
                return True
    return False


cdef inline uint64_t marks_of(Text text) noexcept:
    cdef uint64_t marks = bit(ALWAYS)
    cdef int64_t at
    for at in range(text.size):
        marks |= byte_marks[text.data[at]]
    if marks & bit(NOT_ASCII):
        marks |= wide_marks(text)
    if marks & bit(DOT) and (text.size == 2 or marks & ~bit(DOT) != bit(ALWAYS)) and climbs(text):
        marks |= bit(TRAVERSAL)
    if text.size > LONG_BYTES:
        marks |= bit(LONG)
    return marks & (bit(LETTER) - 1)


def find_marks(bytes value):
    """The indexes in MARKS of a value's marks."""
    cdef uint64_t marks = marks_of(Text(value, len(value)))
    return [mark for mark in range(1, MARK_COUNT) if marks & bit(mark)]


def count_marks(Cells cells not None, const uint8_t[::1] counted):
    """How many cells hold each mark, of those whose record is `counted`."""
    result = np.zeros(MARK_COUNT, np.int64)
    cdef int64_t[::1] counts = result
    cdef uint64_t marks
    cdef Py_ssize_t i, mark
    for i in range(cells.size):
        if cells.cells[i].record < len(counted) and counted[cells.cells[i].record]:
            marks, mark = marks_of(text_at(cells, i)), 0
            while marks:
                counts[mark] += marks & 1
                marks, mark = marks >> 1, mark + 1
    return result


def score_marks(Cells cells not None, const double[::1] weights):
    """For each cell the weight of its oddest mark, raised a little for each other odd one."""
    if len(weights) != MARK_COUNT:
        raise ValueError("there must be a weight for each mark")
    result = np.empty(cells.size)
    cdef double[::1] scores = result
    cdef double score = 0, doubt
    cdef uint64_t marks, latest = 0
    cdef Py_ssize_t i, mark
    for i in range(cells.size):
        marks = marks_of(text_at(cells, i))
        if marks != latest:
            latest, mark, score, doubt = marks, 0, 0, 1
            while marks:
                if marks & 1:
                    if min(score, weights[mark]) > 0.5:
                        doubt *= 0.8
                    score = max(score, weights[mark])
                marks, mark = marks >> 1, mark + 1
            score = 1 - (1 - score) * doubt
        scores[i] = score
    return result
