# A hash of bytes, and a table that gives each distinct string of bytes a dense id: 0, 1, 2...
# Nothing here needs the GIL. Any number of threads may look up in a table that none is changing.
#
# A zeroed Table (as in a new cdef class) is empty and ready. `table_free` makes it so again.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcmp

cdef extern from "heresy/_system/scalar.h" nogil:
    uint64_t folded_product(uint64_t, uint64_t)
    uint64_t load32(const uint8_t*)
    uint64_t load64(const uint8_t*)

cdef enum:
    ABSENT = -1

cdef struct Seed:
    uint64_t first
    uint64_t second

# With the size, these words are the whole of a string of up to 16 bytes, or the end of a longer.
cdef struct Ending:
    uint64_t first
    uint64_t second

cdef struct Entry:
    Ending ending
    int64_t size
    int64_t count  # the caller's own; starts at 0
    int64_t offset  # into the arena
    uint64_t hash  # under the table's seed

cdef struct Table:
    Entry* entries  # by id; adding may move them, and the arena
    int64_t count
    int64_t capacity
    uint32_t* slots  # id + 1, or 0 where free
    uint64_t slot_mask
    uint8_t* arena
    int64_t arena_size
    int64_t arena_capacity
    Seed seed  # random in each process, so that nobody can craft strings that collide

# These two return -1, with MemoryError set and the table as it was, when memory runs out.
cdef int table_reserve(Table* table, int64_t count) except -1 nogil
cdef int64_t table_add(Table* table, const uint8_t* data, int64_t size) except -1 nogil  # if absent
# Drops the entries whose count is not positive. The others keep their order, under new ids.
cdef void table_prune(Table* table) noexcept nogil
cdef void table_free(Table* table) noexcept nogil
cdef int64_t table_memory(const Table* table) noexcept nogil  # in bytes


cdef inline Ending ending_of(const uint8_t* data, int64_t size) noexcept nogil:
    cdef Ending ending
    cdef int64_t step
    if size > 16:
        ending.first = load64(data + size - 16)
        ending.second = load64(data + size - 8)
    elif size >= 4:
        # Four overlapping loads cover 4 to 16 bytes with no branch to mispredict.
        step = size >> 3 << 2
        ending.first = load32(data) | load32(data + step) << 32
        ending.second = load32(data + size - 4 - step) | load32(data + size - 4) << 32
    else:
        ending.first = data[0] | data[size >> 1] << 8 | data[size - 1] << 16 if size else 0
        ending.second = 0
    return ending


cdef inline uint64_t seeded_hash(
    const uint8_t* data, int64_t size, Ending ending, Seed seed
) noexcept nogil:
    cdef uint64_t state = seed.second
    cdef int64_t at = 0
    while at < size - 16:
        state = folded_product(load64(data + at) ^ seed.first, load64(data + at + 8) ^ state)
        at += 16
    state = folded_product(ending.first ^ seed.first, ending.second ^ state)
    return folded_product(state ^ <uint64_t>size, 0x9E3779B97F4A7C15ULL)


cdef inline Seed fixed_seed() noexcept nogil:
    cdef Seed seed
    seed.first, seed.second = 0x243F6A8885A308D3ULL, 0x13198A2E03707344ULL  # digits of pi
    return seed


cdef inline uint64_t fixed_hash(const uint8_t* data, int64_t size) noexcept nogil:
    """The same in every process and on every platform."""
    return seeded_hash(data, size, ending_of(data, size), fixed_seed())


cdef inline const uint8_t* table_data(const Table* table, int64_t id) noexcept nogil:
    """An entry's bytes, of which there are `table.entries[id].size`."""
    return table.arena + table.entries[id].offset


cdef inline bint same_beginning(
    const Table* table, const Entry* entry, const uint8_t* data
) noexcept nogil:
    """Compares what the Ending leaves out of a string of more than 16 bytes."""
    cdef const uint8_t* own = table.arena + entry.offset
    if entry.size <= 32:
        return load64(own) == load64(data) and load64(own + 8) == load64(data + 8)
    return memcmp(own, data, entry.size - 16) == 0


cdef inline int64_t table_probe(
    const Table* table, const uint8_t* data, int64_t size, Ending ending, uint64_t hash
) noexcept nogil:
    """The second half of `table_find`, for a table that has had room reserved."""
    cdef uint64_t slot = hash
    cdef int64_t id
    cdef const Entry* entry
    while True:
        id = <int64_t>table.slots[slot & table.slot_mask] - 1
        if id == ABSENT:
            return ABSENT
        entry = &table.entries[id]
        if entry.ending.first == ending.first and entry.ending.second == ending.second:
            if entry.size == size and (
                size <= 16 or entry.hash == hash and same_beginning(table, entry, data)
            ):
                return id
        slot += 1


cdef inline int64_t table_find(
    const Table* table, const uint8_t* data, int64_t size
) noexcept nogil:
    """The id of these bytes, or ABSENT."""
    if table.count == 0:
        return ABSENT
    cdef Ending ending = ending_of(data, size)
    return table_probe(table, data, size, ending, seeded_hash(data, size, ending, table.seed))


cdef inline int64_t table_intern(Table* table, const uint8_t* data, int64_t size) except -1 nogil:
    """The id of these bytes, which are copied in if they are new."""
    cdef int64_t id = table_find(table, data, size)
    return id if id != ABSENT else table_add(table, data, size)
