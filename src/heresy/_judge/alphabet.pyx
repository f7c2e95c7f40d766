"""Finds the characters that are noise in a bag."""

from libc.string cimport memcpy

from heresy._distance.kinds cimport DIGIT, LOWER, UPPER, is_alphanumeric, kind_table, read_shape
from heresy._system.interrupt cimport count_steps

# Hexadecimal letters stand apart, so that a "g" in a hash is still seen.
# The last two are the marks of the two Base64 alphabets.
NOISE_GROUPS = ("abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ", "+/", "_-")

cdef enum:
    GROUPS = 6
    LETTER_GROUPS = 4
    LOWER_GROUPS = 0b0011
    UPPER_GROUPS = 0b1100
    MIN_SWITCHES = 3  # between letter and digit, in one value
    MAX_CHARACTERS_PER_SWITCH = 5

cdef uint8_t[256] group_bit
cdef uint8_t[256] telling_bit  # "/" and "-" are separators too often to tell anything


cdef int fill_tables() except -1:
    for index, group in enumerate(NOISE_GROUPS):
        for code in bytearray(group, "ascii"):
            group_bit[code] = 1 << index
            telling_bit[code] = 0 if chr(code) in "/-" else 1 << index
    return 0


fill_tables()


cdef void set_alphabet(Alphabet* alphabet, int noise) noexcept nogil:
    cdef int byte
    alphabet.noise = noise
    memcpy(alphabet.ascii, kind_table(), sizeof(alphabet.ascii))
    if noise:
        for byte in range(128):
            if group_bit[byte] & noise:
                alphabet.ascii[byte] = DIGIT


cdef int64_t spell_unicode(const Alphabet* alphabet, Text text, Kind* kinds) noexcept nogil:
    cdef int64_t i, length = read_shape(text.data, text.size, kinds, NULL)
    if alphabet.noise:
        # Beside other scripts a letter's group no longer matters, only its case.
        for i in range(length):
            if kinds[i] == LOWER and alphabet.noise & LOWER_GROUPS:
                kinds[i] = DIGIT
            elif kinds[i] == UPPER and alphabet.noise & UPPER_GROUPS:
                kinds[i] = DIGIT
    return length


cdef inline bint is_plain_letter(Kind kind) noexcept nogil:
    return kind == LOWER or kind == UPPER


cdef bint switches_at_random(Sample sample, const Table* shapes) except -1 nogil:
    """Codes such as "K1A 0B1" switch often too, but always in the same places."""
    cdef int64_t id, i, switches, characters, votes = 0, unchecked = 0
    cdef Shape shape
    cdef Kind kind, previous
    if 2 * shapes.count <= sample.count:
        return False
    for id in range(shapes.count):
        shape = shape_at(shapes, id)
        switches = characters = previous = 0
        for i in range(shape.length):
            kind = shape.kinds[i]
            characters += is_alphanumeric(kind)
            switches += (kind == DIGIT) & is_plain_letter(previous)
            switches += (previous == DIGIT) & is_plain_letter(kind)
            previous = kind
        # Each value has a vote, so that one long blob does not decide for the bag.
        if switches >= MIN_SWITCHES and switches * MAX_CHARACTERS_PER_SWITCH >= characters:
            votes += shapes.entries[id].count
        count_steps(&unchecked, shape.length)
    return 3 * votes > 2 * sample.weight


cdef int find_noise(Sample sample, const Table* shapes) except -1 nogil:
    cdef int64_t[GROUPS] holders = [0, 0, 0, 0, 0, 0]
    cdef int64_t id, i, unchecked = 0
    cdef int held, bit, noise = 0
    if not switches_at_random(sample, shapes):
        return 0
    for id in range(sample.count):
        held = 0
        for i in range(sample.texts[id].size):
            held |= telling_bit[sample.texts[id].data[i]]
        for bit in range(GROUPS):
            holders[bit] += sample.weights[id] * (held >> bit & 1)
        count_steps(&unchecked, sample.texts[id].size)
    for bit in range(LETTER_GROUPS):
        noise |= (2 * holders[bit] > sample.weight) << bit
    if noise == LOWER_GROUPS | UPPER_GROUPS:
        for bit in range(LETTER_GROUPS, GROUPS):
            noise |= (8 * holders[bit] > sample.weight) << bit
    return noise
