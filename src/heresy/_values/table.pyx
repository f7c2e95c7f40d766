"""Grows and shrinks interning tables. Looking up is inline, in table.pxd."""

from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memmove, memset

import os

cdef enum:
    SLOTS_PER_ENTRY = 8  # each second probe is a mispredicted branch, and slots are small
    MAX_ENTRIES = 1 << 30

cdef Seed process_seed
cdef bytes entropy = os.urandom(sizeof(Seed))
memcpy(&process_seed, <char*>entropy, sizeof(Seed))


cdef int out_of_memory() except -1 with gil:
    raise MemoryError


cdef inline void place(Table* table, int64_t id) noexcept nogil:
    cdef uint64_t slot = table.entries[id].hash
    while table.slots[slot & table.slot_mask]:
        slot += 1
    table.slots[slot & table.slot_mask] = <uint32_t>(id + 1)


cdef int table_reserve(Table* table, int64_t count) except -1 nogil:
    if count <= table.capacity:
        return 0
    if count > MAX_ENTRIES:
        return out_of_memory()
    cdef int64_t id, capacity = 4
    while capacity < count:
        capacity *= 2

    cdef Entry* entries = <Entry*>realloc(table.entries, capacity * sizeof(Entry))
    if not entries:
        return out_of_memory()
    table.entries = entries
    cdef uint32_t* slots = <uint32_t*>calloc(capacity * SLOTS_PER_ENTRY, sizeof(uint32_t))
    if not slots:
        return out_of_memory()
    free(table.slots)
    table.slots = slots
    table.slot_mask = capacity * SLOTS_PER_ENTRY - 1
    table.capacity = capacity
    table.seed = process_seed
    for id in range(table.count):
        place(table, id)
    return 0


cdef int grow_arena(Table* table, int64_t size) except -1 nogil:
    cdef int64_t capacity = max(size + size // 2, 16 * table.capacity)
    cdef uint8_t* arena = <uint8_t*>realloc(table.arena, capacity)
    if not arena:
        return out_of_memory()
    table.arena = arena
    table.arena_capacity = capacity
    return 0


cdef int64_t table_add(Table* table, const uint8_t* data, int64_t size) except -1 nogil:
    cdef int64_t id = table.count
    table_reserve(table, id + 1)
    if table.arena_size + size >= table.arena_capacity:
        grow_arena(table, table.arena_size + size)

    cdef Entry* entry = &table.entries[id]
    entry.ending = ending_of(data, size)
    entry.hash = seeded_hash(data, size, entry.ending, table.seed)
    entry.size = size
    entry.count = 0
    entry.offset = table.arena_size
    if size:
        memcpy(table.arena + entry.offset, data, size)
    table.arena_size += size
    table.count += 1
    place(table, id)
    return id


cdef void table_prune(Table* table) noexcept nogil:
    cdef int64_t id, count = table.count
    cdef Entry entry
    if count == 0:
        return
    memset(table.slots, 0, (table.slot_mask + 1) * sizeof(uint32_t))
    table.count = table.arena_size = 0
    for id in range(count):
        entry = table.entries[id]
        if entry.count > 0:
            memmove(table.arena + table.arena_size, table.arena + entry.offset, entry.size)
            entry.offset = table.arena_size
            table.entries[table.count] = entry
            place(table, table.count)
            table.arena_size += entry.size
            table.count += 1


cdef void table_free(Table* table) noexcept nogil:
    free(table.entries)
    free(table.slots)
    free(table.arena)
    memset(table, 0, sizeof(Table))


cdef int64_t table_memory(const Table* table) noexcept nogil:
    cdef int64_t entry_size = sizeof(Entry) + SLOTS_PER_ENTRY * sizeof(uint32_t)
    return table.capacity * entry_size + table.arena_capacity
