"""What every reader produces: a run of records, held field by field, with their line numbers."""

from cpython.mem cimport PyMem_Free, PyMem_Realloc
from cpython.object cimport PyObject
from libc.stdint cimport UINT32_MAX

from heresy._values.column cimport Batch, Stream, point_at

MAX_FIELDS = 5000
OTHER_FIELDS = "(other fields)"
MAX_EXCERPT = 2000  # bytes kept of a malformed line


cdef void* resized(void* memory, size_t size) except NULL:
    memory = PyMem_Realloc(memory, size)
    if not memory:
        raise MemoryError
    return memory


cdef class Cells(Column):
    """The values of one field, as bytes, each with the index of the record that it came from."""

    def __dealloc__(self):
        PyMem_Free(self.data)
        PyMem_Free(self.cells)

    cdef int grow(self, Py_ssize_t size) except -1:
        cdef Py_ssize_t wanted = 2 * self.size + 4
        if self.size == self.cell_capacity:
            self.cells = <Cell*>resized(self.cells, wanted * sizeof(Cell))
            self.cell_capacity = wanted
        if size >= self.data_capacity - self.used:
            wanted = 2 * self.used + size + 32
            if <int64_t>wanted > <int64_t>UINT32_MAX:
                raise MemoryError
            self.data = <uint8_t*>resized(self.data, wanted)
            self.data_capacity = wanted
        return 0

    cdef int fill(self, Batch batch, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t i
        for i in range(start, stop):
            batch.texts[i - start] = text_at(self, i)
        batch.count = stop - start
        return 0

    cdef object value(self, Py_ssize_t index):
        cdef Text text = text_at(self, index)
        return text.data[:text.size]

    def to_list(self):
        return [self.value(index) for index in range(self.size)]

    def record(self, Py_ssize_t index):
        if not 0 <= index < self.size:
            raise IndexError(index)
        return self.cells[index].record


cdef class Records:
    """`names` is shared by all the records of a scan, so that they pool the same fields.

    A log's `context` holds the status, client and method: one cell each for every record.
    """

    def __cinit__(self, set names not None):
        self.names = names
        self.fields, self.context, self.malformed = {}, {}, []

    def __dealloc__(self):
        PyMem_Free(self.lines)

    def __len__(self):
        return self.count

    def line(self, Py_ssize_t record):
        if not 0 <= record < self.count:
            raise IndexError(record)
        return self.lines[record]

    @property
    def nbytes(self):
        """Roughly the memory that it takes."""
        cdef Cells cells
        cdef int64_t total = self.count * sizeof(int64_t) + MAX_EXCERPT * len(self.malformed)
        for cells in [*self.fields.values(), *self.context.values()]:
            total += cells.used + cells.size * sizeof(Cell)
        return total

    def trim(self):
        """Gives back the room that it kept for more."""
        cdef Cells cells
        for cells in [*self.fields.values(), *self.context.values()]:
            cells.data = <uint8_t*>resized(cells.data, cells.used + 1)
            cells.data_capacity = cells.used + 1
            cells.cells = <Cell*>resized(cells.cells, cells.size * sizeof(Cell))
            cells.cell_capacity = cells.size

    cpdef Cells cells(self, str name):
        cells = self.fields.get(name)
        if cells is None:
            if name not in self.names and len(self.names) >= MAX_FIELDS:
                name = OTHER_FIELDS
            self.names.add(name)
            cells = self.fields.setdefault(name, Cells())
        return cells

    cpdef Py_ssize_t begin(self, int64_t line) except -1:
        """Starts a record, and returns its index."""
        if self.count == self.capacity:
            self.lines = <int64_t*>resized(self.lines, (2 * self.count + 64) * sizeof(int64_t))
            self.capacity = 2 * self.count + 64
        self.lines[self.count] = line
        self.count += 1
        return self.count - 1

    cpdef add(self, str name, object value, Py_ssize_t record):
        """Adds a value to a record. Nested ones go to dotted paths, a list's to its own.

        An object is a dict, or a tuple of pairs, in which a key may recur.
        """
        cdef list pending = [(name, value)]
        for name, value in pending:
            if isinstance(value, (tuple, dict)):
                for key, member in value.items() if isinstance(value, dict) else value:
                    path = f"{name}.{key}" if name else key
                    if isinstance(member, str):
                        self.add_plain(path, member, record)
                    else:
                        pending.append((path, member))
            elif isinstance(value, list):
                pending += [(name, member) for member in value]
            else:
                self.add_plain(name, value, record)

    cdef int add_plain(self, str name, object value, Py_ssize_t record) except -1:
        cdef Cells cells = self.cells(name or "value")
        cdef Text text
        if value is None:
            return 0
        if not point_at(<PyObject*>value, &text):
            value = to_bytes(str(value).lower() if isinstance(value, bool) else str(value))
            point_at(<PyObject*>value, &text)
        return append(cells, text, record) if text.size else 0

    def add_column(self, str name, values):
        """Adds one string, or a missing value, to each record in turn."""
        cdef Cells cells = self.cells(name)
        cdef Stream stream = Stream(values)
        cdef Batch batch = Batch()
        cdef Py_ssize_t i, record = 0
        while stream.read(batch):
            for i in range(batch.count):
                if batch.texts[i].size > 0:
                    append(cells, batch.texts[i], record + i)
            record += batch.count

    cpdef reject(self, int64_t line, bytes text, str reason):
        self.malformed.append((line, text[:MAX_EXCERPT], reason))


cpdef bytes to_bytes(str text):
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:  # JSON can spell half of a surrogate pair
        return text.encode("utf-8", "surrogatepass")


def to_text(bytes value):
    """Loses nothing: each invalid byte becomes one surrogate."""
    return value.decode("utf-8", "surrogateescape")
