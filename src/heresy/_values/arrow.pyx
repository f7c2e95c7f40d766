"""Reads Arrow arrays in place, through the C data interface and its PyCapsule protocol.

https://arrow.apache.org/docs/format/CDataInterface.html
"""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uintptr_t
from libc.string cimport memcpy

from heresy._values.column cimport BATCH_BYTES, MISSING, Batch, Column, Text

from bisect import bisect_right

cdef struct ArrowSchema:
    const char* format
    const char* name
    const char* metadata
    int64_t flags
    int64_t n_children
    ArrowSchema** children
    ArrowSchema* dictionary
    void (*release)(ArrowSchema*) noexcept nogil
    void* private_data

cdef struct ArrowArray:
    int64_t length
    int64_t null_count
    int64_t offset
    int64_t n_buffers
    int64_t n_children
    const void** buffers
    ArrowArray** children
    ArrowArray* dictionary
    void (*release)(ArrowArray*) noexcept nogil
    void* private_data

cdef struct ArrowArrayStream:
    int (*get_schema)(ArrowArrayStream*, ArrowSchema*) noexcept nogil
    int (*get_next)(ArrowArrayStream*, ArrowArray*) noexcept nogil
    const char* (*get_last_error)(ArrowArrayStream*) noexcept nogil
    void (*release)(ArrowArrayStream*) noexcept nogil
    void* private_data

cdef struct StringView:
    int32_t size
    int32_t prefix  # a string of up to 12 bytes starts here
    int32_t buffer
    int32_t offset

ctypedef fused Item:
    int8_t
    uint8_t
    int16_t
    uint16_t
    int32_t
    uint32_t
    int64_t
    StringView

cdef enum Layout:
    OFFSETS_32
    OFFSETS_64
    VIEWS
    FIXED_WIDTH
    ALL_NULL

cdef struct Format:
    Layout layout
    int64_t width  # for FIXED_WIDTH
    bint is_binary
    char index_type  # Arrow's letter for it, or 0 where there is no dictionary

cdef dict LAYOUTS = {
    "u": OFFSETS_32,
    "z": OFFSETS_32,
    "U": OFFSETS_64,
    "Z": OFFSETS_64,
    "vu": VIEWS,
    "vz": VIEWS,
    "w": FIXED_WIDTH,
    "n": ALL_NULL,
}


cdef Format format_of(const ArrowSchema* schema) except *:
    cdef char index_type = 0
    if schema.dictionary:
        index_type, schema = schema.format[0], schema.dictionary
    name, _, width = schema.format.decode().partition(":")
    if name == "+s":
        raise TypeError("got a table or an array of structs; pass one of its columns")
    if name not in LAYOUTS:
        raise TypeError(
            f"got a column that does not hold plain strings (its Arrow format is {name!r}); "
            "cast it to a string type first"
        )
    return Format(
        LAYOUTS[name], int(width or 0), name in ("z", "Z", "vz", "w"), index_type
    )


cdef inline Item item_at(const Item* items, int64_t index) noexcept nogil:
    """Arrow's buffers need not be aligned, and those that Dask has sent are not."""
    cdef Item item
    memcpy(&item, <const uint8_t*>items + index * sizeof(Item), sizeof(Item))
    return item


cdef inline bint is_null(const ArrowArray* array, int64_t index) noexcept nogil:
    if array.null_count == 0 or not array.buffers[0]:
        return False
    index += array.offset
    return not (<const uint8_t*>array.buffers[0])[index >> 3] >> (index & 7) & 1


cdef inline Text text_at(
    const ArrowArray* array, Layout layout, int64_t width, int64_t index
) noexcept nogil:
    cdef Text text
    cdef StringView view
    cdef int64_t start, stop
    cdef int is_long
    cdef uintptr_t places[2]
    if layout == ALL_NULL or is_null(array, index):
        text.data, text.size = NULL, MISSING
        return text
    index += array.offset
    cdef const void* items = array.buffers[1]
    if layout == VIEWS:
        view = item_at(<const StringView*>items, index)
        # Long and short strings alternate at random, so index a pair where a branch would stall.
        is_long = view.size > 12
        places[0] = <uintptr_t>items + index * sizeof(StringView) + sizeof(view.size)
        places[1] = <uintptr_t>array.buffers[2 + is_long * view.buffer] + <uint32_t>view.offset
        text.data, text.size = <const uint8_t*>places[is_long], view.size
    elif layout == FIXED_WIDTH:
        text.data, text.size = <const uint8_t*>items + index * width, width
    else:
        if layout == OFFSETS_32:
            start = item_at(<const int32_t*>items, index)
            stop = item_at(<const int32_t*>items, index + 1)
        else:
            start = item_at(<const int64_t*>items, index)
            stop = item_at(<const int64_t*>items, index + 1)
        text.data, text.size = <const uint8_t*>array.buffers[2] + start, stop - start
    return text


cdef inline int64_t code_at(const ArrowArray* array, char index_type, int64_t index) noexcept nogil:
    cdef const void* codes = array.buffers[1]
    index += array.offset
    if index_type == c"c":
        return item_at(<const int8_t*>codes, index)
    if index_type == c"C":
        return item_at(<const uint8_t*>codes, index)
    if index_type == c"s":
        return item_at(<const int16_t*>codes, index)
    if index_type == c"S":
        return item_at(<const uint16_t*>codes, index)
    if index_type == c"i":
        return item_at(<const int32_t*>codes, index)
    if index_type == c"I":
        return item_at(<const uint32_t*>codes, index)
    return item_at(<const int64_t*>codes, index)


cdef inline Py_ssize_t read_plain(
    ArrowArray array, Layout layout, int64_t width, int64_t start, int64_t stop, Text* texts
) noexcept nogil:
    cdef int64_t i, size = 0
    for i in range(stop - start):
        texts[i] = text_at(&array, layout, width, start + i)
        size += texts[i].size
        if size >= BATCH_BYTES:
            return i + 1
    return stop - start


@cython.final
cdef class ArrowColumn(Column):
    """One array. Arrow arrays never change, so holding it is as good as a copy."""

    cdef ArrowArray array
    cdef Format format
    cdef ArrowStream stream  # where the arrays after this one come from

    def __dealloc__(self):
        if self.array.release:
            self.array.release(&self.array)

    cdef Py_ssize_t read_coded(self, int64_t start, int64_t stop, Text* texts) except -1:
        cdef const ArrowArray* dictionary = self.array.dictionary
        cdef int64_t i, code, size = 0
        for i in range(stop - start):
            if is_null(&self.array, start + i):
                texts[i] = Text(NULL, MISSING)
                continue
            code = code_at(&self.array, self.format.index_type, start + i)
            if not 0 <= code < dictionary.length:
                raise ValueError(f"the Arrow array is corrupt: its dictionary has no entry {code}")
            texts[i] = text_at(dictionary, self.format.layout, self.format.width, code)
            size += texts[i].size
            if size >= BATCH_BYTES:
                return i + 1
        return stop - start

    cdef Py_ssize_t read_texts(self, int64_t start, int64_t stop, Text* texts) except -1:
        cdef Layout layout = self.format.layout
        if self.format.index_type:
            return self.read_coded(start, stop, texts)
        # A constant layout gets a loop of its own.
        if layout == OFFSETS_32:
            return read_plain(self.array, OFFSETS_32, 0, start, stop, texts)
        if layout == OFFSETS_64:
            return read_plain(self.array, OFFSETS_64, 0, start, stop, texts)
        if layout == VIEWS:
            return read_plain(self.array, VIEWS, 0, start, stop, texts)
        return read_plain(self.array, layout, self.format.width, start, stop, texts)

    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1:
        batch.count = self.read_texts(start, stop, batch.texts)
        return 0

    cdef object value(self, Py_ssize_t index):
        cdef Text text
        self.read_texts(index, index + 1, &text)
        if text.size == MISSING:
            return None
        cdef bytes value = text.data[:text.size] if text.size else b""
        return value if self.format.is_binary else value.decode("utf-8", "surrogateescape")

    cdef Column following(self):
        return None if self.stream is None else self.stream.next_array()


@cython.final
cdef class ArrowStream:
    cdef object capsule  # releases the stream when it goes
    cdef ArrowArrayStream* stream
    cdef Format format

    def __cinit__(self, capsule):
        cdef ArrowSchema schema
        self.capsule = capsule
        self.stream = <ArrowArrayStream*>PyCapsule_GetPointer(capsule, "arrow_array_stream")
        if not self.stream.release:
            raise ValueError("the Arrow stream has been read already")
        self.check(self.stream.get_schema(self.stream, &schema))
        try:
            self.format = format_of(&schema)
        finally:
            schema.release(&schema)

    cdef int check(self, int error) except -1:
        if not error:
            return 0
        cdef const char* message = self.stream.get_last_error(self.stream)
        cause = message.decode("utf-8", "replace") if message else "no reason given"
        raise OSError(error, f"the Arrow stream failed: {cause}")

    cdef ArrowColumn next_array(self):
        cdef ArrowColumn column = ArrowColumn()
        cdef ArrowArray array
        cdef int error
        with nogil:
            error = self.stream.get_next(self.stream, &array)
        self.check(error)
        if not array.release:
            return None
        column.array, column.size = array, array.length
        column.format, column.stream = self.format, self
        return column


@cython.final
cdef class ChunkedColumn(Column):
    cdef list chunks
    cdef list starts

    def __cinit__(self, Column first):
        cdef Column chunk = first
        self.chunks, self.starts = [], []
        while chunk is not None:
            self.chunks.append(chunk)
            self.starts.append(self.size)
            self.size += chunk.size
            chunk = chunk.following()

    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t which = bisect_right(self.starts, start) - 1
        cdef Py_ssize_t offset = self.starts[which]
        cdef Column chunk = self.chunks[which]
        return chunk.fill(batch, start - offset, min(stop - offset, chunk.size))

    cdef object value(self, Py_ssize_t index):
        cdef Py_ssize_t which = bisect_right(self.starts, index) - 1
        return (<Column>self.chunks[which]).value(index - self.starts[which])


def open_arrow(values, bint keep):
    """All of the values if they are to be kept, or else the first array of a stream."""
    if not hasattr(values, "__arrow_c_array__"):
        first = ArrowStream(values.__arrow_c_stream__()).next_array()
        return ChunkedColumn(first) if keep or first is None else first

    schema, capsule = values.__arrow_c_array__()
    cdef ArrowArray* array = <ArrowArray*>PyCapsule_GetPointer(capsule, "arrow_array")
    if not array.release:
        raise ValueError("the Arrow array has been read already")
    cdef ArrowColumn column = ArrowColumn()
    column.format = format_of(<ArrowSchema*>PyCapsule_GetPointer(schema, "arrow_schema"))
    column.array, column.size = array[0], array.length
    array.release = NULL  # which is how the interface hands over ownership
    return column
