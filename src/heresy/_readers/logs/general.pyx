"""The parser for any access log whose lines explain themselves: text, JSON, or one in the other."""

cimport cython

from heresy._evidence.ascii cimport is_digit
from heresy._readers.logs.decoding cimport unescaped, without_colours
from heresy._readers.logs.parser cimport (
    CLIENT,
    CONTENT_TYPE,
    CUT_SHORT,
    FORWARDED,
    GUESSED,
    IGNORED,
    MESSAGE,
    METHOD,
    NO_REQUEST,
    REQUEST_LINE,
    SPLIT,
    STATUS,
    TARGET,
    TIME,
    WRAPPER,
    Meaning,
    Name,
    Outcome,
    Parser,
    Request,
    clear,
    extend_name,
    has,
    offer,
)
from heresy._readers.logs.freeform cimport read_head, split_text
from heresy._readers.logs.words cimport (
    Cursor,
    closing_quote,
    end_of,
    ends_with,
    literal,
    nothing,
    skip_spaces,
    word_before,
)
from heresy._readers.text cimport between, find
from heresy._values.column cimport Text

cdef enum:
    MAX_DEPTH = 8  # of the keys that are read
    MAX_ENVELOPES = 2  # such as Docker's around an application's


@cython.final
cdef class GeneralParser(Parser):
    cdef Outcome split(self, Text line, Request* request) noexcept nogil:
        return self.split_within(line, request, 0)

    cdef Outcome split_within(self, Text line, Request* request, int envelopes) noexcept nogil:
        cdef Cursor end = end_of(line), quote = find(line.data, end, c'"')
        cdef Text before = word_before(line.data, quote) if quote < end else nothing()
        if not ends_with(before, c"{"):
            return split_text(self, line, quote, request)
        cdef Cursor brace = end_of(before) - 1

        cdef bint is_whole = self.read_object(between(brace, end), request)
        cdef bint has_answer = has(request, METHOD) or has(request, STATUS)
        if not (has(request, REQUEST_LINE) or has(request, TARGET) and has_answer):
            if has(request, MESSAGE) and envelopes < MAX_ENVELOPES:
                return self.split_message(request, envelopes + 1)
            if not has(request, TARGET) and not (has(request, STATUS) and has(request, CLIENT)):
                clear(request)
                return split_text(self, line, quote, request) if brace > line.data else NO_REQUEST
        if not has(request, TIME):
            read_head(self, between(line.data, brace), request)
        return SPLIT if is_whole else CUT_SHORT

    cdef Outcome split_message(self, Request* request, int envelopes) noexcept nogil:
        """An envelope's host is the machine's, so only its time is kept."""
        cdef Text time = request.parts[<int>TIME]
        cdef Text message = unescaped(request.parts[<int>MESSAGE], &request.scratch)
        while ends_with(message, c"\n") or ends_with(message, c"\r"):
            message.size -= 1
        if not message.size:
            return IGNORED
        clear(request)
        message = without_colours(message, &request.scratch)
        cdef Outcome outcome = self.split_within(message, request, envelopes)
        offer(request, TIME, GUESSED, time)
        return outcome

    cdef bint read_object(self, Text text, Request* request) noexcept nogil:
        """Offers the values that have known names, and returns whether the object ends the text.

        It does not insist on valid JSON, which nginx writes only if it is told to.
        """
        cdef Cursor stop, at = text.data, end = end_of(text)
        cdef int[MAX_DEPTH] parents  # by depth, how much of the name is the parents' keys
        cdef Py_ssize_t depth = -1
        cdef Meaning meaning
        cdef Text value
        cdef Name name
        name.size = 0
        while at < end:
            if at[0] == c'"':
                stop = closing_quote(at + 1, end)
                value, at = between(at + 1, stop), skip_spaces(stop + (stop < end), end)
                if at < end and at[0] == c":":
                    at += 1
                    if depth < MAX_DEPTH:
                        name.size = parents[depth]
                        extend_name(&name, value)
                    continue
            elif is_digit(at[0]) or at[0] == c"-":
                stop = at + 1
                while stop < end and (is_digit(stop[0]) or stop[0] == c"."):
                    stop += 1
                value, at = between(at, stop), stop
            else:
                if at[0] == c"{":
                    depth += 1
                    if depth < MAX_DEPTH:
                        parents[depth] = 0 if self.meaning_of(&name).part == WRAPPER else name.size
                elif at[0] == c"[" and self.meaning_of(&name).part not in (FORWARDED, CONTENT_TYPE):
                    extend_name(&name, literal("0"))  # only a header is a list; hide any other
                elif at[0] == c"}":
                    if depth == 0:
                        return at + 1 == end
                    if depth < MAX_DEPTH:
                        name.size = parents[depth]
                    depth -= 1
                at += 1
                continue
            if depth < MAX_DEPTH:
                meaning = self.meaning_of(&name)
                offer(request, meaning.part, meaning.rank, value)
        return False
