# Text to shapes. In a bag of hashes or tokens it is chance whether a character is a letter or a
# digit, so such letters are spelt as digits and all the values share a shape.

from libc.stdint cimport int64_t, uint8_t

from heresy._census.census cimport Sample
from heresy._distance.kinds cimport Kind
from heresy._values.column cimport Text
from heresy._values.table cimport Table, table_data

cdef enum:
    EDGE = 255  # the kind of what stands before a shape's first symbol and after its last

cdef struct Shape:
    const Kind* kinds
    int64_t length

# Equal symbols in a row.
cdef struct Run:
    Kind previous
    Kind kind
    int64_t start
    int64_t end

cdef struct Alphabet:
    int noise  # a bit for each of NOISE_GROUPS that is spelt as digits
    Kind ascii[256]  # by byte; what it holds from 128 up is never used

cdef void set_alphabet(Alphabet* alphabet, int noise) noexcept nogil
# The groups of characters that are noise in a sample, given its shapes under the plain alphabet.
cdef int find_noise(Sample sample, const Table* shapes) except -1 nogil
cdef int64_t spell_unicode(const Alphabet* alphabet, Text text, Kind* kinds) noexcept nogil


cdef inline Shape spell(const Alphabet* alphabet, Text text, Kind* kinds) noexcept nogil:
    """`kinds` needs room for `text.size`."""
    cdef uint8_t byte, seen = 0
    cdef int64_t i
    for i in range(text.size):
        byte = text.data[i]
        kinds[i] = alphabet.ascii[byte]
        seen |= byte
    return Shape(kinds, text.size if seen < 0x80 else spell_unicode(alphabet, text, kinds))


cdef inline Shape shape_at(const Table* shapes, int64_t id) noexcept nogil:
    return Shape(table_data(shapes, id), shapes.entries[id].size)


cdef inline Run before_runs() noexcept nogil:
    return Run(EDGE, EDGE, 0, 0)


cdef inline bint next_run(Shape shape, Run* run) noexcept nogil:
    """Moves on, and says whether there was a run to move to. The last is the closing EDGE."""
    run.previous = run.kind
    run.start = run.end
    run.end += 1
    if run.start >= shape.length:
        run.kind = EDGE
        return run.start == shape.length
    run.kind = shape.kinds[run.start]
    while run.end < shape.length and shape.kinds[run.end] == run.kind:
        run.end += 1
    return True
