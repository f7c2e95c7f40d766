"""Access logs: each line gives a URL, with its status, client and method as context."""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy

from heresy._values.column cimport Text
from heresy.cli._records cimport Cells, append, between, commit, reserve
from heresy.cli.readers._lines cimport LineParser, find, hex_byte

REQUEST = "(request)"

ctypedef const uint8_t* Place

cdef enum:  # the W3C fields that are read
    STATUS, CLIENT, METHOD, STEM, QUERY, W3C_FIELDS

cdef tuple W3C_NAMES = (b"sc-status", b"c-ip", b"cs-method", b"cs-uri-stem", b"cs-uri-query")


cdef class Log(LineParser):
    cdef Cells urls, statuses, clients, methods

    cdef int prepare(self) except -1:
        self.urls = self.records.cells(REQUEST)
        self.statuses, self.clients, self.methods = [
            self.records.context.setdefault(name, Cells())
            for name in ("status", "client", "method")
        ]
        return 0

    cdef Py_ssize_t begin(self, Text status, Text client, Text method) except -1:
        cdef Py_ssize_t record = self.records.begin(self.number)
        append(self.statuses, status, record)
        append(self.clients, client, record)
        append(self.methods, method, record)
        return record


@cython.final
cdef class AccessLog(Log):
    """`client ident user [time] "request" status size`, and any fields after those."""

    cdef bint parse(self, Text line) except -1:
        cdef Place end = line.data + line.size
        cdef Place opening = find(line.data, end, c'"')
        cdef Place closing
        while opening < end and not (opening - line.data > 2 and has(opening - 2, end, "] ", 2)):
            opening = find(opening + 1, end, c'"')
        closing = next_quote(opening, end)
        while closing < end and not is_status(closing + 1, end):
            closing = next_quote(closing, end)
        if closing == end:
            return self.reject(line, self.number, 'no [time] "request" and status, as logs have')

        cdef Text method, url = between(opening + 1, closing)
        split_request(&url, &method)
        cdef Text status = between(closing + 2, closing + 5)
        cdef Py_ssize_t record = self.begin(status, client_of(line.data, opening), method)
        commit(self.urls, unescape(url, reserve(self.urls, url.size)), record)

        cdef bint quoted = False
        cdef Place quote = next_quote(closing, end)
        while quote < end:
            quoted, quote = not quoted, next_quote(quote, end)
        if quoted or end - closing < 7:
            self.reject(line, self.number, "cut short, or a quote is not closed")
        return True


cdef inline bint has(Place at, Place end, const char* text, Py_ssize_t size) noexcept:
    return end - at >= size and memcmp(at, text, size) == 0


cdef inline Place next_quote(Place after, Place end) noexcept:
    """The next quote that no backslash escapes, or `end`."""
    cdef Place before, quote = after
    while quote < end:
        before = quote = find(quote + 1, end, c'"')
        while (before - 1)[0] == c"\\" and before - 1 > after:
            before -= 1
        if (quote - before) % 2 == 0:
            break
    return quote


cdef inline bint is_status(Place at, Place end) noexcept:
    if end - at < 4 or at[0] != c" " or end - at > 4 and at[4] != c" ":
        return False
    return c"0" <= at[1] <= c"9" and c"0" <= at[2] <= c"9" and c"0" <= at[3] <= c"9"


cdef inline Text client_of(Place start, Place end) noexcept:
    cdef Place space = find(start, end, c" ")
    if space < end and space[1] != c"-" and space > start and (space - 1)[0] != c",":
        # Apache's vhost_combined puts host:port first.
        if find(start, space, c":") < space and find(start, space, c".") < space:
            return between(space + 1, find(space + 1, end, c" "))
    return between(start, space)


cdef inline void split_request(Text* url, Text* method) noexcept:
    """Takes off the method and protocol. What is no HTTP request stays whole, to be judged."""
    cdef Place start = url.data, end = url.data + url.size, at = url.data
    while at < end and (c"A" <= at[0] <= c"Z" or at[0] in b"-_"):
        at += 1
    method[0] = between(start, start)
    if start < at < end and at[0] == c" ":
        method[0], start = between(start, at), at + 1
    at = end
    while at > start and (at - 1)[0] in b"0123456789.":
        at -= 1
    if at - start >= 6 and has(at - 6, end, " HTTP/", 6):
        end = at - 6
    url[0] = between(start, start if is_dash(between(start, end)) else end)


cdef inline bint is_dash(Text text) noexcept:
    return text.size == 1 and text.data[0] == c"-"


cdef Py_ssize_t unescape(Text text, uint8_t* out) noexcept:
    """Undoes the backslash escapes of Apache and nginx."""
    cdef Place stop, at = text.data, end = text.data + text.size
    cdef Py_ssize_t size = 0
    while True:
        stop = find(at, end, c"\\")
        memcpy(out + size, at, stop - at)
        size += stop - at
        if stop == end:
            return size
        if end - stop > 1 and stop[1] == c"x" and hex_byte(stop + 2, end) >= 0:
            out[size], at = <uint8_t>hex_byte(stop + 2, end), stop + 4
        elif end - stop > 1 and stop[1] in b'"\\bnrtvf':
            out[size], at = escaped(stop[1]), stop + 2
        else:
            out[size], at = c"\\", stop + 1
        size += 1


cdef inline uint8_t escaped(uint8_t letter) noexcept:
    cdef Place letters = b"bnrtvf"
    cdef Place found = find(letters, letters + 6, letter)
    return (<Place>b"\b\n\r\t\v\f")[found - letters] if found < letters + 6 else letter


@cython.final
cdef class W3CLog(Log):
    """The extended format of IIS and CloudFront, whose columns each `#Fields` line sets anew."""

    cdef Py_ssize_t width
    cdef Py_ssize_t[W3C_FIELDS] positions

    cdef int read_directive(self, bytes directive) except -1:
        if directive.startswith(b"#Fields:"):
            names = directive[len(b"#Fields:"):].lower().split()
            if b"cs-uri-stem" not in names:
                names = [b"cs-uri-stem" if name == b"cs-uri" else name for name in names]
            self.positions = [names.index(name) if name in names else -1 for name in W3C_NAMES]
            self.width = len(names) if b"cs-uri-stem" in names else 0
        return 0

    cdef bint parse(self, Text line) except -1:
        if line.size and line.data[0] == c"#":
            self.read_directive(line.data[:line.size])
            return True
        if not self.width:
            return self.reject(line, self.number, "no #Fields line with cs-uri-stem comes first")

        cdef Text[W3C_FIELDS] fields
        cdef Place stop, at = line.data, end = line.data + line.size
        cdef uint8_t separator = c"\t" if find(at, end, c"\t") < end else c" "
        cdef Py_ssize_t field, count = 0
        for field in range(W3C_FIELDS):
            fields[field] = between(at, at)
        while at < end:
            stop = find(at, end, separator)
            for field in range(W3C_FIELDS):
                if self.positions[field] == count and not is_dash(between(at, stop)):
                    fields[field] = between(at, stop)
            at, count = stop + (stop < end), count + 1
        if count != self.width:
            return self.reject(line, self.number, f"{count} fields where #Fields has {self.width}")

        cdef Text stem = fields[<int>STEM], query = fields[<int>QUERY]
        cdef uint8_t* url = reserve(self.urls, stem.size + 1 + query.size)
        memcpy(url, stem.data, stem.size)
        url[stem.size] = c"?"
        memcpy(url + stem.size + 1, query.data, query.size)
        record = self.begin(fields[<int>STATUS], fields[<int>CLIENT], fields[<int>METHOD])
        commit(self.urls, stem.size + (query.size > 0) + query.size, record)
        return True
