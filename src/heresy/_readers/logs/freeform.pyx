"""Finds the parts of a request in a line of text, by what they look like and where they stand.

The request comes first, as in `"GET /a HTTP/1.1"`. The rest is looked for in the fields before it,
its head, and in those after it, its tail. A field with a label, as in `status=200`, is believed.
"""

from libc.stdint cimport uint8_t

from heresy._evidence.ascii cimport is_digit
from heresy._readers.json.tokens cimport skip_digits
from heresy._readers.logs.parser cimport (
    CERTAIN,
    CLIENT,
    CUT_SHORT,
    FORWARDED,
    GUESSED,
    HOST,
    METHOD,
    NO_REQUEST,
    REQUEST_LINE,
    SPLIT,
    STATUS,
    TARGET,
    TIME,
    Meaning,
    has,
    offer,
)
from heresy._readers.logs.request_line cimport (
    bare_request,
    is_request,
    quoted_request,
    without_quotes,
)
from heresy._readers.logs.words cimport (
    address_in,
    closing_quote,
    contains,
    end_of,
    ends_with,
    equals,
    fits,
    is_clock,
    is_date,
    is_host_name,
    is_no_request,
    is_space,
    literal,
    nothing,
    skip_spaces,
    without_port,
    without_trimmings,
    word_after,
    word_before,
)
from heresy._readers.text cimport between, find

cdef enum:
    LIKELY = GUESSED + 1
    MAX_BRACKETED = 1024  # bytes searched for the closing bracket, which keeps the time linear

cdef struct Field:
    Text text
    Text label
    uint8_t opener  # a quote, bracket or brace, or 0 for a bare word
    bint is_closed


cdef Outcome split_text(Parser parser, Text line, Cursor quote, Request* request) noexcept nogil:
    """`quote` is the line's first, or else its end."""
    cdef Cursor start = line.data, end = end_of(line)
    cdef Text quoted = quoted_request(line, quote), bare
    if quoted.size < 0 or not is_request(quoted):
        bare = bare_request(line)
        if bare.size:
            return split_bare(parser, line, bare, request)
    if quoted.size < 0:
        read_head(parser, line, request)
        return SPLIT if has(request, METHOD) and has(request, TARGET) else NO_REQUEST

    cdef Text tail = between(end_of(quoted) + (end_of(quoted) < end), end)
    cdef bint is_whole = read_around(parser, between(start, quoted.data - 1), tail, request)
    offer(request, REQUEST_LINE, CERTAIN, quoted)
    if end_of(quoted) == end:  # as HAProxy cuts a long line, after the status
        return CUT_SHORT if has(request, STATUS) else NO_REQUEST
    if not is_request(quoted) and not (has(request, TIME) and has(request, STATUS)):
        return SPLIT if has(request, TIME) and is_no_request(quoted) else NO_REQUEST
    if not has(request, STATUS) and starts_message(start, quoted.data - 1):
        return NO_REQUEST
    return SPLIT if is_whole else CUT_SHORT


cdef Outcome split_bare(Parser parser, Text line, Text bare, Request* request) noexcept nogil:
    """Any message may name a method and a path, so it takes a status too."""
    cdef Text method = word_after(bare.data, end_of(bare))
    offer(request, METHOD, CERTAIN, method)
    offer(request, TARGET, CERTAIN, without_quotes(word_after(end_of(method), end_of(bare))))
    read_around(parser, between(line.data, bare.data), between(end_of(bare), end_of(line)), request)
    return SPLIT if request.ranks[<int>STATUS] > GUESSED or bare.size == line.size else NO_REQUEST


cdef inline bint starts_message(Cursor start, Cursor quote) noexcept nogil:
    """nginx's error log quotes requests that its access log has too."""
    return equals(word_before(start, quote), "request:")


cdef bint read_around(Parser parser, Text head, Text tail, Request* request) noexcept nogil:
    """Returns whether the line seems whole."""
    cdef Text status = word_after(tail.data, end_of(tail))
    cdef Cursor rest = read_common_head(head, request)
    offer(request, STATUS, CERTAIN, status)
    if skip_spaces(rest, end_of(head)) < end_of(head):
        read_head(parser, between(rest, end_of(head)), request)
    if has(request, STATUS) and request.parts[<int>STATUS].data == status.data:
        tail = between(end_of(status), end_of(tail))
    elif rest > head.data and tail.size <= 3 and not equals(status, "-"):
        return False  # the common format's status is missing
    return read_tail(parser, tail, request)


cdef Cursor read_common_head(Text head, Request* request) noexcept nogil:
    """Reads `host client ident user [time]`, after any prefix. Returns where the rest starts."""
    cdef Cursor start = head.data, end = end_of(head), bracket = find(start, end, c"[")
    while bracket < end and not is_date(between(bracket + 1, end)):
        bracket = find(bracket + 1, end, c"[")
    cdef Cursor closing = find(bracket, end, c"]")
    if closing == end:
        return start
    cdef Text ident = word_before(start, word_before(start, bracket).data)
    cdef Text client = word_before(start, ident.data)
    if not client.size or equals(client, "-"):
        return start
    if not equals(ident, "-"):
        if not is_host_name(ident) or not address_in(client).size:
            return start
        offer(request, HOST, LIKELY, ident)  # as lighttpd has it

    cdef Text before = word_before(start, client.data)
    while ends_with(before, c","):  # a list of forwarded addresses starts with the client's
        client, before = before, word_before(start, before.data)
    if ends_with(before, c'"') and before.size > 1:
        before = read_forwarded(start, before, request)
    if before.size and not address_in(client).size and address_in(before).size:
        client, before = before, client
    if is_host_name(before) or has_port(before):
        offer(request, HOST, LIKELY, before)
    if not is_digit(client.data[client.size - 1]) or contains(client, c":"):
        client = without_trimmings(without_file_name(client))
    offer(request, CLIENT, CERTAIN, client)
    offer(request, TIME, CERTAIN, between(bracket + 1, closing))
    return closing + 1


cdef inline Text read_forwarded(Cursor start, Text last, Request* request) noexcept nogil:
    """Takes the last word of a quoted field, and returns the word before that field."""
    cdef Cursor at = end_of(last) - 1
    while at > start and (at - 1)[0] != c'"':
        at -= 1
    offer(request, FORWARDED, GUESSED, between(at, end_of(last) - 1))
    return word_before(start, at - (at > start))


cdef inline bint has_port(Text word) noexcept nogil:
    cdef Text host = without_port(word)
    return 0 < host.size < word.size and not contains(host, c":")


cdef inline Text without_file_name(Text client) noexcept nogil:
    """Less what grep puts before a line: the file's name and the line's number, with colons."""
    cdef Cursor end = end_of(client), colon = find(client.data, end, c":")
    cdef Text rest = client
    for _ in range(2):
        if colon < end and not address_in(rest).size:
            rest = between(colon + 1, end)
            colon = find(rest.data, end, c":")
    return rest if rest.size < client.size and address_in(rest).size else client


cdef void read_head(Parser parser, Text head, Request* request) noexcept nogil:
    cdef Cursor at = head.data, end = end_of(head)
    cdef bint is_common = has(request, TIME)
    cdef Text text, previous = nothing(), client = nothing()
    cdef Field field
    while next_field(&at, end, &field):
        text = field.text
        if field.label.size:
            offer_labelled(parser, &field, request)
        elif field.opener == c"{":  # the headers that HAProxy captured
            text = between(text.data, find(text.data, end_of(text), c"|"))
            if is_host_name(text):
                offer(request, HOST, GUESSED, text)
        elif is_date(text):
            if not field.opener and is_clock(word_after(at, end)):
                at = end_of(word_after(at, end))
                text = between(text.data, at)
            offer(request, TIME, LIKELY if field.opener else GUESSED, text)
        elif is_clock(text) and previous.size in (1, 2):  # after the day of the month
            offer(request, TIME, GUESSED, syslog_time(head.data, previous, text))
        elif not client.size and address_in(text).size:
            client = text
            if previous.data == head.data and is_host_name(previous):
                offer(request, HOST, GUESSED, previous)
        elif text.size == 3 and text.data[0] in b"12345":
            offer(request, STATUS, LIKELY, text)
        elif equals(text, "-1") and contains(previous, c"/"):
            offer(request, STATUS, LIKELY, literal("0"))  # after HAProxy's timers: no answer
        elif is_common and is_host_name(text):
            offer(request, HOST, GUESSED, text)
        elif ends_with(text, c":") and contains(text, c"]"):
            client = nothing()  # what precedes syslog's `program[pid]:` is the machine
        previous = text
    offer(request, CLIENT, LIKELY, client)


cdef inline Text syslog_time(Cursor start, Text day, Text clock) noexcept nogil:
    cdef Text month = word_before(start, day.data)
    return between(end_of(month) - 3 if month.size >= 3 else clock.data, end_of(clock))


cdef bint read_tail(Parser parser, Text tail, Request* request) noexcept nogil:
    """Returns whether every quote is closed."""
    cdef Cursor at = tail.data, end = end_of(tail)
    cdef Py_ssize_t quoted = 0
    cdef bint follows_id = False
    cdef Text text, address, peer = nothing(), host = nothing()
    cdef Field field
    while next_field(&at, end, &field):
        text = field.text
        quoted += field.opener == c'"'
        if not field.is_closed:
            return False
        if field.label.size:
            offer_labelled(parser, &field, request)
        elif skip_digits(text.data, end_of(text)) == end_of(text):
            if text.size == 3 and not field.opener:
                offer(request, STATUS, GUESSED, text)
        elif follows_id and field.opener == c'"':  # as Envoy has it
            host = text
        elif (address := address_in(text)).size:
            if end_of(address) == end_of(text) or end_of(address)[0] == c",":
                offer(request, FORWARDED, GUESSED, text)
            elif not field.opener:
                peer = text  # of several with ports, Envoy puts the client last
        elif not host.size and (not field.opener or quoted > 2) and is_host_name(text):
            host = text  # the first two in quotes are the referrer and user agent
        follows_id = text.size == 36 and not has(request, CLIENT) and fits(text, "????????-????-")
    if not has(request, FORWARDED):
        offer(request, CLIENT, GUESSED, peer)
    offer(request, HOST, GUESSED, host)
    return True


cdef inline void offer_labelled(Parser parser, const Field* field, Request* request) noexcept nogil:
    cdef Meaning meaning = parser.meaning_of_label(field.label)
    offer(request, meaning.part, meaning.rank, field.text)


cdef inline bint next_field(Cursor* cursor, Cursor end, Field* field) noexcept nogil:
    """A word, or what quotes, brackets or braces hold, with the label before it if it has one."""
    cdef Cursor stop, start = skip_spaces(cursor[0], end), at = start
    if at == end:
        return False
    while at < end and (c"a" <= at[0] | 0x20 <= c"z" or at[0] in b"_-."):
        at += 1
    field.label = between(start, at if at < end and at[0] == c"=" else start)
    at = start + field.label.size + (field.label.size > 0)

    field.opener, field.is_closed = at[0] if at < end and at[0] in b'"[{' else 0, True
    stop = at
    if field.opener == c'"':
        stop = closing_quote(at + 1, end)
        field.is_closed = stop < end
    elif field.opener:
        stop = find(at, at + min(end - at, MAX_BRACKETED), field.opener + 2)  # its mate in ASCII
        if stop == end or stop[0] != field.opener + 2 or stop + 1 < end and stop[1] == c":":
            field.opener = 0
    if field.opener:
        field.text, cursor[0] = between(at + 1, stop), stop + (stop < end)
    else:
        stop = at
        while stop < end and not is_space(stop[0]):
            stop += 1
        field.text, cursor[0] = between(at, stop), stop
    return True
