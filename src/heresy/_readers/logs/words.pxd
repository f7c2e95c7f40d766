# What the words of a log look like: methods, statuses, addresses, host names and times.

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, strlen

from heresy._evidence.ascii cimport is_digit
from heresy._readers.json.tokens cimport hex_digit
from heresy._readers.text cimport between, find
from heresy._values.column cimport Text

ctypedef const uint8_t* Cursor


cdef inline Text literal(const char* text) noexcept nogil:
    return between(<Cursor>text, <Cursor>text + strlen(text))


cdef inline Text nothing() noexcept nogil:
    return literal("")


cdef inline Cursor end_of(Text text) noexcept nogil:
    return text.data + text.size


cdef inline Cursor closing_quote(Cursor start, Cursor end) noexcept nogil:
    """The first quote that no backslash escapes, or else `end`."""
    cdef Cursor before, quote = find(start, end, c'"')
    while quote < end:
        before = quote
        while before > start and (before - 1)[0] == c"\\":
            before -= 1
        if (quote - before) % 2 == 0:
            break
        quote = find(quote + 1, end, c'"')
    return quote


cdef inline bint contains(Text text, int byte) noexcept nogil:
    return find(text.data, end_of(text), byte) < end_of(text)


cdef inline bint starts_with(Text text, const char* prefix) noexcept nogil:
    return <size_t>text.size >= strlen(prefix) and memcmp(text.data, prefix, strlen(prefix)) == 0


cdef inline bint equals(Text text, const char* other) noexcept nogil:
    return <size_t>text.size == strlen(other) and starts_with(text, other)


cdef inline bint fits(Text text, const char* mask) noexcept nogil:
    """Whether the text starts like the mask, in which 0 is any digit and ? any byte."""
    cdef size_t i
    if <size_t>text.size < strlen(mask):
        return False
    for i in range(strlen(mask)):
        if mask[i] == c"0":
            if not is_digit(text.data[i]):
                return False
        elif mask[i] != c"?" and mask[i] != <char>text.data[i]:
            return False
    return True


cdef inline bint is_space(uint8_t byte) noexcept nogil:
    return byte == c" " or byte == c"\t"


cdef inline Cursor skip_spaces(Cursor at, Cursor end) noexcept nogil:
    while at < end and is_space(at[0]):
        at += 1
    return at


cdef inline Text word_after(Cursor at, Cursor end) noexcept nogil:
    cdef Cursor start = skip_spaces(at, end)
    at = start
    while at < end and not is_space(at[0]):
        at += 1
    return between(start, at)


cdef inline Text word_before(Cursor start, Cursor at) noexcept nogil:
    while at > start and is_space((at - 1)[0]):
        at -= 1
    cdef Cursor end = at
    while at > start and not is_space((at - 1)[0]):
        at -= 1
    return between(at, end)


cdef inline bint ends_with(Text text, uint8_t byte) noexcept nogil:
    return text.size > 0 and text.data[text.size - 1] == byte


cdef inline bint is_status(Text text) noexcept nogil:
    """Proxies write 0 or 000 where no answer was sent."""
    return text.size == 3 and fits(text, "000") or equals(text, "0")


cdef inline Text method_of(Text request) noexcept nogil:
    """The capitals before the first space, or nothing."""
    cdef Cursor at = request.data, end = end_of(request)
    while at < end and (c"A" <= at[0] <= c"Z" or at[0] in b"-_"):
        at += 1
    return between(request.data, at if at < end and at[0] == c" " else request.data)


cdef inline Text without_protocol(Text request) noexcept nogil:
    cdef Cursor end = end_of(request)
    if request.size >= 9 and fits(between(end - 9, end), " HTTP/0.0"):
        request.size -= 9
    elif request.size >= 7 and fits(between(end - 7, end), " HTTP/0"):
        request.size -= 7
    return request


cdef inline bint is_no_request(Text request) noexcept nogil:
    """What servers write in place of a request line that they could not read."""
    return equals(request, "-") or starts_with(request, "- ") or equals(request, "<BADREQ>")


cdef inline Text host_in(Text url) noexcept nogil:
    """The host and port of an absolute URL, or nothing."""
    cdef Cursor start, at = url.data, end = end_of(url)
    while at < end and c"a" <= at[0] | 0x20 <= c"z":
        at += 1
    if at == url.data or not starts_with(between(at, end), "://"):
        return nothing()
    start = at = at + 3
    while at < end and at[0] not in b"/?#":
        at += 1
        if (at - 1)[0] == c"@":
            start = at
    return between(start, at)


cdef inline bint is_target(Text text) noexcept nogil:
    return starts_with(text, "/") or host_in(text).size > 0


cdef inline Text without_port(Text text) noexcept nogil:
    cdef Cursor end = end_of(text), at = end
    while at > text.data and is_digit((at - 1)[0]):
        at -= 1
    return between(text.data, at - 1) if text.data < at < end and (at - 1)[0] == c":" else text


cdef inline bint is_host_name(Text text) noexcept nogil:
    """Such as shop.example or shop.example:443."""
    cdef Py_ssize_t i, letters = -1  # in the last label, if it follows a dot and has nothing else
    text = without_port(text)
    for i in range(text.size):
        if c"a" <= text.data[i] <= c"z":
            letters += letters >= 0
        elif text.data[i] == c"." and i:
            letters = 0
        elif is_digit(text.data[i]) or text.data[i] == c"-":
            letters = -1
        else:
            return False
    return letters >= 2


cdef inline Text address_in(Text text) noexcept nogil:
    """The IP address that this is, or the first of a list, less brackets and port. Or nothing."""
    cdef Cursor start = text.data + (starts_with(text, "[") or starts_with(text, '"'))
    cdef Cursor at = start, end = end_of(text)
    if at == end or hex_digit(at[0]) < 0 and at[0] != c":":
        return nothing()
    cdef Py_ssize_t dots = 0, colons = 0
    cdef bint has_letters = False, has_gap = False
    while at < end:
        if at[0] == c".":
            dots += 1
        elif at[0] == c":" and not dots:
            colons += 1
            has_gap |= at > start and (at - 1)[0] == c":"
        elif hex_digit(at[0]) < 0:
            break
        elif not is_digit(at[0]):
            has_letters = True
        at += 1
    cdef Text address = between(start, at)
    if at < end and at[0] not in b':,]%"':
        return nothing()
    if dots == 3 and (has_gap or not colons and not has_letters):
        return address
    if dots or not has_gap and colons not in (7, 8):
        return nothing()
    # HAProxy and uvicorn put a port after an IPv6 address with no brackets between.
    cdef Text shorter = without_port(address)
    return shorter if colons == 8 or address.size - shorter.size > 5 else address


cdef inline Text without_trimmings(Text client) noexcept nogil:
    """Its address alone, or else its name."""
    cdef Text address = address_in(client)
    return address if address.size else client


cdef inline bint is_private(Text address) noexcept nogil:
    if starts_with(address, "::ffff:"):
        address = between(address.data + 7, end_of(address))
    if fits(address, "172.??."):
        return memcmp(address.data, b"172.16", 6) >= 0 and memcmp(address.data, b"172.31", 6) <= 0
    return (
        starts_with(address, "127.")
        or starts_with(address, "192.168.")
        or starts_with(address, "10.")
        or equals(address, "::1")
        or fits(address, "fd??:")
    )


cdef inline bint is_date(Text text) noexcept nogil:
    """Whether it starts like 2026-03-02, 2026/03/02 or 02/Mar/2026."""
    return fits(text, "00/???/0000") or fits(text, "0000-00-00") or fits(text, "0000/00/00")


cdef inline bint is_clock(Text text) noexcept nogil:
    return fits(text, "00:00:00")
