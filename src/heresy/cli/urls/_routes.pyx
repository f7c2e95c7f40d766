"""The tree of a site's endpoints and fields, and the splitter that sorts URLs' parts into it.

A route is a parent, a kind and a text, such as (/blog, SEGMENT, "tags") or (/blog, PARAMETER,
"page"). A segment that no route names is a value of its parent's route "*", and so on down.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_AS_STRING
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from heresy._values.column cimport Text
from heresy._values.table cimport ABSENT, Table, table_add, table_data, table_find, table_free
from heresy.cli._records cimport Cells, append, between, commit, reserve, text_at
from heresy.cli.readers._lines cimport find, hex_byte

ctypedef const uint8_t* Place

cpdef enum:
    HOST, SEGMENT, NAMES, PARAMETER, FRAGMENT, KINDS

cpdef enum:
    ROOT = KINDS  # the routes before it pool, kind by kind, what there is no room for
    MAX_ROUTES = 5000
    MAX_DEPTH = 12  # deeper segments share one field
    MAX_TEXT = 100  # bytes in a fixed segment or a parameter's name
    MAX_PARAMETERS = 200  # of one endpoint; the others share its parameter "*"
    FEW_SIBLINGS = 10
    FEW_HOSTS = 200

cdef enum:
    PREFIX = 5  # bytes of parent and kind, before the text in a key

cdef struct Route:
    int32_t[KINDS] room  # for more named children
    int32_t[KINDS] wildcard  # 0 until it is needed
    int64_t hits


@cython.final
cdef class Routes:
    cdef Table table
    cdef Route[MAX_ROUTES] routes
    cdef bytearray decoded
    cdef list bags  # by route, during a split
    cdef Py_ssize_t record
    cdef bint growing

    def __cinit__(self):
        self.decoded = bytearray()
        for kind in range(KINDS):
            self.child(-1, kind, Text(b"", 0), True)
        self.child(-1, KINDS, Text(b"", 0), True)

    def __dealloc__(self):
        table_free(&self.table)

    def __len__(self):
        return self.table.count

    def describe(self, int route):
        """Its parent (-1 if it has none), kind and text, and how many parts it has learned from."""
        cdef int32_t parent
        cdef Place key = table_data(&self.table, self.checked(route))
        memcpy(&parent, key, sizeof(parent))
        text = key[PREFIX:self.table.entries[route].size]
        return parent, key[PREFIX - 1], text, self.routes[route].hits

    def add(self, int parent, int kind, bytes text not None):
        """Names a child, and returns its route. None if it cannot be named."""
        cdef Text name = Text(text, len(text))
        if not 0 <= kind < KINDS or kind < NAMES and text != b"*" and not is_word(name):
            return None
        cdef int route = self.child(self.checked(parent), kind, name, True)
        return None if route == ABSENT else route

    def close(self, int parent, int kind):
        """From now on, `split` names no more such children."""
        if 0 <= kind < KINDS:
            self.routes[self.checked(parent)].room[kind] = 0

    def split(self, Cells urls not None, const uint8_t[::1] wanted=None, *, bint grow=False,
              int depth=-1):
        """The parts of the URLs whose records are `wanted`, as {route: Cells}.

        With `grow`, new segments are named while they have few siblings. With a `depth`, only
        the host and that many segments are read.
        """
        cdef Py_ssize_t i
        self.bags, self.growing = [None] * MAX_ROUTES, grow
        for i in range(urls.size):
            self.record = urls.cells[i].record
            if wanted is None or self.record < len(wanted) and wanted[self.record]:
                self.split_url(text_at(urls, i), depth)
        bags, self.bags = self.bags, None
        return {route: bags[route] for route in range(self.table.count) if bags[route] is not None}

    cdef int checked(self, int route) except -1:
        if not 0 <= route < self.table.count:
            raise IndexError(f"there is no route {route}")
        return route

    cdef int split_url(self, Text url, int last_depth) except -1:
        cdef Place end = url.data + url.size
        cdef Place fragment = find(url.data, end, c"#")
        cdef Place query = find(url.data, fragment, c"?")
        cdef Place stop, at = after_scheme(url.data, query)
        cdef int route = ROOT, depth = 0
        if len(self.decoded) < url.size:
            self.decoded = bytearray(url.size)
        if at != url.data:
            stop = find(at, query, c"/")
            route, at = self.descend(route, HOST, self.decode(at, stop, c"+")), stop
        while at < query and depth != last_depth:
            stop = find(at, query, c"/")
            if stop > at:
                depth += 1
                if depth <= MAX_DEPTH:
                    route = self.descend(route, SEGMENT, self.decode(at, stop, c"+"))
                else:
                    self.put(self.wildcard(route, SEGMENT), at, stop, c"+")
            at = stop + (stop < query)
        if last_depth < 0:
            if query < fragment:
                self.split_query(route, query + 1, fragment)
            if fragment + 1 < end:
                self.put(self.wildcard(route, FRAGMENT), fragment + 1, end, c"+")
        return 0

    cdef int split_query(self, int endpoint, Place at, Place end) except -1:
        cdef Place stop, equals
        cdef Text name
        cdef int route
        while at < end:
            stop = find(at, end, c"&")
            equals = find(at, stop, c"=")
            # What has no "=" is the value of a parameter with no name.
            name = self.decode(at, equals if equals < stop else at, c" ")
            if name.size:
                append(self.bag(self.wildcard(endpoint, NAMES)), name, self.record)
            at = equals + 1 if equals < stop else at
            if at < stop:
                route = self.child(endpoint, PARAMETER, name, False)
                if route == ABSENT and self.routes[endpoint].room[<int>PARAMETER] > 0:
                    route = self.child(endpoint, PARAMETER, name, True)
                if route == ABSENT:
                    route = self.wildcard(endpoint, PARAMETER)
                self.put(route, at, stop, c" ")
            at = stop + (stop < end)
        return 0

    cdef inline int descend(self, int parent, int kind, Text text) except -1:
        cdef int route = self.child(parent, kind, text, False)
        if route == ABSENT and self.growing and self.routes[parent].room[kind] > 0:
            route = self.child(parent, kind, text, is_word(text))
        if route == ABSENT or text.size == 1 and text.data[0] == c"*":
            route = self.wildcard(parent, kind)
            if text.size:
                append(self.bag(route), text, self.record)
        else:
            self.routes[route].hits += self.growing
        return route

    cdef inline int wildcard(self, int parent, int kind) except -1:
        cdef int32_t* route = &self.routes[parent].wildcard[kind]
        if not route[0]:
            route[0] = self.child(parent, kind, Text(b"*", 1), True)
        return kind if route[0] == ABSENT else route[0]

    cdef int child(self, int32_t parent, int kind, Text text, bint create) except -2:
        cdef uint8_t[PREFIX + MAX_TEXT] key
        if text.size > MAX_TEXT:
            return ABSENT
        memcpy(key, &parent, sizeof(parent))
        key[PREFIX - 1] = <uint8_t>kind
        memcpy(key + PREFIX, text.data, text.size)
        cdef int64_t route = table_find(&self.table, key, PREFIX + text.size)
        if route == ABSENT and create and self.table.count < MAX_ROUTES:
            route = table_add(&self.table, key, PREFIX + text.size)
            self.routes[route].room = [FEW_HOSTS, FEW_SIBLINGS, 0, MAX_PARAMETERS, 0]
            if parent >= 0 and self.routes[parent].room[kind] > 0:
                self.routes[parent].room[kind] -= not (text.size == 1 and text.data[0] == c"*")
        return <int>route

    cdef inline Cells bag(self, int route):
        self.routes[route].hits += self.growing
        if self.bags[route] is None:
            self.bags[route] = Cells.__new__(Cells)
        return <Cells>self.bags[route]

    cdef inline int put(self, int route, Place start, Place end, uint8_t plus) except -1:
        cdef Cells bag = self.bag(route)
        commit(bag, percent_decode(start, end, plus, reserve(bag, end - start)), self.record)
        return 0

    cdef inline Text decode(self, Place start, Place end, uint8_t plus) noexcept:
        """Valid until the next call."""
        cdef uint8_t* out = <uint8_t*>PyByteArray_AS_STRING(self.decoded)
        return between(out, out + percent_decode(start, end, plus, out))


cdef inline Py_ssize_t percent_decode(Place at, Place end, uint8_t plus, uint8_t* out) noexcept:
    """As the WHATWG URL standard says. `plus` is what "+" stands for."""
    cdef Py_ssize_t size = 0
    cdef int byte
    while at < end:
        byte = hex_byte(at + 1, end) if at[0] == c"%" else -1
        out[size] = <uint8_t>byte if byte >= 0 else plus if at[0] == c"+" else at[0]
        at += 3 if byte >= 0 else 1
        size += 1
    return size


cdef inline Place after_scheme(Place start, Place end) noexcept:
    """Where the host starts, or `start` if there is none."""
    cdef Place at = start
    while at < end and c"a" <= at[0] | 0x20 <= c"z":
        at += 1
    if at > start and end - at >= 3 and at[0] == c":" and at[1] == c"/" and at[2] == c"/":
        return at + 3
    return start


cdef bint is_word(Text text) noexcept:
    """Only such segments are named. A named one is not judged again, so it must be harmless."""
    cdef int64_t i
    cdef uint8_t byte
    cdef bint has_more = False
    for i in range(text.size):
        byte = text.data[i]
        if c"a" <= byte | 0x20 <= c"z" or c"0" <= byte <= c"9":
            has_more = True
        elif byte not in b"-._:":
            return False
    return has_more
