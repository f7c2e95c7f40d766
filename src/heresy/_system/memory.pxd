# Allocation that raises MemoryError, with or without the GIL. Release with `free`.

from libc.stdlib cimport malloc


cdef inline void* allocate(size_t size) except NULL nogil:
    cdef void* memory = malloc(size or 1)
    if memory == NULL:
        with gil:
            raise MemoryError(f"cannot allocate {size:,} bytes")
    return memory
