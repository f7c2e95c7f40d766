# Remembers recent scores during one call. Which digits a value has never matters to its score, so
# a column of distinct dates or ids needs only a few. A new text takes the slot of an old one,
# so crafted values can make it useless, but neither larger nor slower.

from libc.stdint cimport int64_t, uint64_t

from heresy._values.column cimport Text
from heresy._values.table cimport Ending, ending_of, fixed_seed, folded_product, load64

cdef enum:
    MAX_MEMO_TEXT = 32  # bytes

# A short text with each digit written "0".
cdef struct Key:
    Ending beginning
    Ending ending
    int64_t size  # plus one, so that a zeroed slot matches nothing

cdef struct Slot:
    Key key
    double score


cdef inline uint64_t zero_digits(uint64_t word) noexcept nogil:
    """Of eight bytes at once."""
    cdef uint64_t each = 0x0101010101010101ULL, value = word ^ each * 0x30
    cdef uint64_t is_digit = ~((value & each * 0x7F) + each * (0x80 - 10) | value) >> 7 & each
    return word & ~(is_digit * 0x0F)


cdef inline Key key_of(Text text) noexcept nogil:
    cdef Key key
    cdef Ending ending = ending_of(text.data, text.size)
    key.beginning.first = key.beginning.second = 0
    if text.size > 16:
        key.beginning.first = zero_digits(load64(text.data))
        key.beginning.second = zero_digits(load64(text.data + 8))
    key.ending.first, key.ending.second = zero_digits(ending.first), zero_digits(ending.second)
    key.size = text.size + 1
    return key


cdef inline uint64_t hash_of(Key key) noexcept nogil:
    return folded_product(
        key.ending.first + 3 * key.beginning.first ^ fixed_seed().first,
        key.ending.second + 3 * key.beginning.second + key.size ^ fixed_seed().second,
    ) * 0x9E3779B97F4A7C15ULL >> 40


cdef inline bint same_key(Key a, Key b) noexcept nogil:
    return not (
        a.beginning.first ^ b.beginning.first | a.beginning.second ^ b.beginning.second
        | a.ending.first ^ b.ending.first | a.ending.second ^ b.ending.second
        | <uint64_t>(a.size ^ b.size)
    )
