"""Finds the signs of damage in a text."""

from libc.stdint cimport uint8_t
from libc.string cimport memchr

from heresy._distance.kinds cimport (
    ACCENTED_LOWER,
    CONTROL,
    DIGIT,
    INVALID,
    INVISIBLE,
    LINE_BREAK,
    LOWER,
    OTHER_SPACE,
    SPACE,
    TAB,
    UNASSIGNED,
    UPPER,
    Kind,
    decode,
    is_alphanumeric,
    is_letter,
    kind_table,
)
from heresy._evidence.ascii cimport is_digit, is_letter as is_ascii_letter
from heresy._evidence.calendar cimport month_named

# What a kind tells `may_have_signs`.
cdef enum:
    SUSPECT = 1
    LATIN = 2
    LATIN_LIKE = 4  # Greek or Cyrillic
    AMPERSAND = 8
    SEMICOLON = 16
    QUESTION_MARK = 32
    SLASH = 64
    COMMA = 128

cdef enum:
    MAX_ENTITY = 10  # characters
    MAX_SPAN = 12  # of a date and a dash
    SPREADSHEET_LENGTH = 12  # at most, of what a spreadsheet makes of a code

cdef const Kind* kind_of = kind_table()
cdef uint8_t[256] hint_of


cdef void fill_table() noexcept:
    cdef int kind
    for kind in range(256):
        hint_of[kind] = 0 if is_alphanumeric(kind) else SUSPECT
    for kind in b" !#$%*+-.:<=>@^_|~":
        hint_of[kind_of[kind]] = 0
    hint_of[kind_of[ord("&")]], hint_of[kind_of[ord(";")]] = AMPERSAND, SEMICOLON
    hint_of[kind_of[ord("?")]], hint_of[kind_of[ord("/")]] = QUESTION_MARK, SLASH
    hint_of[kind_of[ord(",")]] = COMMA
    for kind in range(UPPER, ACCENTED_LOWER + 1):
        hint_of[kind] = LATIN if kind <= LOWER else LATIN | SUSPECT
    for letter in "ΩωЯя":
        hint_of[kind_of[ord(letter)]] = LATIN_LIKE


fill_table()


cdef inline bint is_stray_at_start(Py_UCS4 code) noexcept nogil:
    return code in ",;:|=`-"


cdef inline bint is_stray_at_end(Py_UCS4 code) noexcept nogil:
    return code in ",;:|`-&\\"


cdef bint may_have_signs(Shape shape, bint is_noisy) noexcept nogil:
    cdef int64_t i
    cdef uint8_t hints = 0, has_spaced_comma = False, others = 0
    cdef Kind kind, comma = kind_of[ord(",")]
    if shape.length == 0:
        return False
    if not (is_alphanumeric(shape.kinds[0]) and is_alphanumeric(shape.kinds[shape.length - 1])):
        return True
    for i in range(shape.length):  # with no table, so that it is vectorised
        kind = shape.kinds[i]
        others |= 0 if kind == SPACE else <uint8_t>(kind - DIGIT)
    if others <= LOWER - DIGIT:  # only spaces, digits and ASCII letters
        return False
    for i in range(shape.length):
        hints |= hint_of[shape.kinds[i]]
    for i in range(shape.length - 1 if hints & COMMA else 0):
        has_spaced_comma |= (shape.kinds[i] == SPACE) & (shape.kinds[i + 1] == comma)
    if is_noisy:
        hints |= LATIN
    if hints & SUSPECT or hints & LATIN and hints & LATIN_LIKE or has_spaced_comma:
        return True
    if hints & AMPERSAND and hints & SEMICOLON or hints & (QUESTION_MARK | SLASH) == QUESTION_MARK:
        return True
    return hints & LATIN and 5 <= shape.length <= SPREADSHEET_LENGTH and (
        shape.kinds[shape.length - 3] == kind_of[ord("+")]
        or shape.length <= 6 and (
            kind_of[ord("-")] in (shape.kinds[shape.length - 4], shape.kinds[3])
        )
    )


cdef inline void note(Signs* signs, int sign, int64_t start, int64_t end) noexcept nogil:
    if not signs.found >> sign & 1:
        signs.found |= 1 << sign
        signs.starts[sign], signs.ends[sign] = start, end


cdef inline Py_UCS4 code_at(Text text, int64_t* at) noexcept nogil:
    """Reads on by one character, which is 0 past the end."""
    cdef Py_UCS4 code = 0
    if at[0] < text.size:
        at[0] += decode(text.data + at[0], text.size - at[0], <uint32_t*>&code)
    return code


cdef inline bint is_western_tail(Py_UCS4 code) noexcept nogil:
    """Whether Windows-1252 or Latin-1 shows a continuation byte of UTF-8 so."""
    return 0x80 <= code <= 0xBF or code in "€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"


cdef inline bint is_cyrillic_tail(Py_UCS4 code) noexcept nogil:
    """The same for Windows-1251."""
    return is_western_tail(code) or code in "ЂЃѓЉЊЌЋЏђљњќћџЎўЈҐЁЄЇІіґё№єјЅѕї"


cdef int64_t end_of_mojibake(Text text, Py_UCS4 lead, int64_t at) noexcept nogil:
    """Where it ends if `lead`, just before `at`, begins UTF-8 read as something else. Or 0."""
    cdef Py_UCS4 second = code_at(text, &at)
    if lead in "ÂÃÄÅÎÏÐÑ×ØÙ":
        return at if is_western_tail(second) else 0
    if 0xC0 <= lead <= 0xFF and second in "¡¢£¤¥¦§¨¬¯±¶¸":  # twice garbled, and no word has them
        return at
    if 0xE0 <= lead <= 0xF0 or lead == "в":
        if lead == "в" and second != "Ђ" or not is_cyrillic_tail(second) or second == 0xA0:
            return 0
        return at if is_cyrillic_tail(code_at(text, &at)) else 0
    if lead in "РС":  # one pair may be honest Ukrainian
        if is_cyrillic_tail(second) and code_at(text, &at) in "РС":
            return at if is_cyrillic_tail(code_at(text, &at)) else 0
    if lead == "√" and second >= 0x80 or lead == "‚" and second == "Ä":  # Mac OS Roman
        return at
    return 0


cdef int64_t end_of_entity(Text text, int64_t start) noexcept nogil:
    cdef int64_t at = start + 1, last = min(text.size, start + <int64_t>MAX_ENTITY)
    at += at < last and text.data[at] == b"#"
    while at < last and (is_ascii_letter(text.data[at]) or is_digit(text.data[at])):
        at += 1
    if at - start < 3 or at == text.size or text.data[at] != b";":
        return 0
    return at + 1 if text.data[at - 1] >= b"a" or text.data[start + 1] == b"#" else 0


cdef inline bint is_stray_accent(Py_UCS4 code) noexcept nogil:
    """Whether it is one of the marks below a letter that only phoneticians use.

    They are what is left of accented letters that were once taken for Mac OS Roman.
    """
    return 0x316 <= code <= 0x33F and not (
        code in (0x31B, 0x323, 0x331, 0x338) or 0x326 <= code <= 0x328
    )


cdef inline bint is_look_alike(Kind kind, Py_UCS4 code, Kind other) noexcept nogil:
    """Whether a Cyrillic or Greek letter touches a Latin one. "µm" and "kΩ" are honest."""
    return hint_of[kind] & LATIN_LIKE and hint_of[other] & LATIN and (
        code >= 0x400 or code in "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον"
    )


cdef void find_in_characters(Text text, Signs* signs) noexcept nogil:
    cdef int64_t start, end, at = 0, before = 0, depth = 0, opened = 0, quotes = 0, quote = 0
    cdef Py_UCS4 code, previous = 0, following
    cdef Kind kind, previous_kind = SPACE
    cdef bint has_slash = text.size and memchr(text.data, ord("/"), text.size) != NULL
    while at < text.size:
        start = at
        code = code_at(text, &at)
        kind = kind_of[code]
        following = text.data[at] if at < text.size else 0  # its first byte
        if code >= 0x80:
            end = end_of_mojibake(text, code, at)
            if end or code in "ÂÃ" and previous_kind == LOWER:
                note(signs, MOJIBAKE, start, max(end, at))
            elif is_stray_accent(code) and previous < 0x80:
                note(signs, STRAY_ACCENT, before, at)
        if is_alphanumeric(kind):
            if is_look_alike(kind, code, previous_kind):
                note(signs, LOOK_ALIKE, start, at)
            elif is_look_alike(previous_kind, previous, kind):
                note(signs, LOOK_ALIKE, before, start)
        elif kind == INVALID or kind == UNASSIGNED:
            note(signs, UNDECODABLE, start, at)
        elif kind == CONTROL:
            note(signs, CONTROL_CHARACTER, start, at)
        elif kind == INVISIBLE:
            # Joiners and direction marks belong in emoji, and in Semitic and Indic text.
            if not (0x200C <= code <= 0x200F or code > 0xE0000) or (
                previous < 0x590 and not 0xD6 <= following <= 0xDB
            ):
                note(signs, INVISIBLE_CHARACTER, start, at)
        elif kind == OTHER_SPACE:
            if code != 0x3000 or previous < 0x3000 or at == text.size:
                note(signs, ODD_SPACE, start, at)
        elif kind == TAB or kind == LINE_BREAK:
            if start == 0 or at == text.size:
                note(signs, BLANK_AT_END, start, at)
            elif kind == TAB:
                note(signs, TAB_INSIDE, start, at)
        elif code == "&":
            end = end_of_entity(text, start)
            if end:
                note(signs, ENTITY, start, end)
        elif code == "\\":
            if following in "rnt" and not (
                at + 1 < text.size and is_ascii_letter(text.data[at + 1])
            ):
                note(signs, ESCAPE, start, at + 1)
        elif code == "?" and not has_slash:
            if is_letter(previous_kind) and "a" <= following <= "z" and is_last_in_word(text, at):
                note(signs, LOST_LETTER, start, at)
        elif code == "," and previous == " ":
            note(signs, SPACE_BEFORE_COMMA, before, at)
        elif code in "([{":
            opened = start if depth == 0 else opened
            depth += 1
        elif code in ")]}":
            # "1)" and "a)" head the items of a list.
            if depth == 0 and (following != " " or before > 1 and text.data[before - 1] != b" "):
                note(signs, UNCLOSED_BRACKET, start, at)
            depth = max(0, depth - 1)
        elif code == '"' and (quotes & 1 or previous_kind != DIGIT):  # not inches
            quotes += 1
            quote = start
        before, previous, previous_kind = start, code, kind
    if depth:
        note(signs, UNCLOSED_BRACKET, opened, opened + 1)
    if quotes & 1:
        note(signs, UNCLOSED_QUOTE, quote, quote + 1)
    elif quotes and is_wrapped(text):
        note(signs, WRAPPED, 0, text.size)


cdef bint is_wrapped(Text text) noexcept nogil:
    """Whether it is still quoted as a CSV file quotes a cell, with any quotes inside doubled."""
    cdef int64_t at = 1
    while at < text.size - 1:
        if text.data[at] == b'"':
            at += 1
            if text.data[at] != b'"':
                return False
        at += 1
    return at == text.size - 1 and text.data[0] == text.data[at] == b'"'


cdef inline bint is_last_in_word(Text text, int64_t at) noexcept nogil:
    """Whether the letters from `at` on end a word, and not a parameter's name in a URL."""
    cdef int64_t i
    for i in range(at, min(text.size, at + 32)):
        if not is_ascii_letter(text.data[i]):
            return text.data[i] in b" ,?"
    return text.size < at + 32


cdef inline int64_t skip_digits(Text text, int64_t at) noexcept nogil:
    while at < text.size and is_digit(text.data[at]):
        at += 1
    return at


cdef bint is_spreadsheet_number(Text text) noexcept nogil:
    """Such as "2.04E+11"."""
    cdef int64_t at = skip_digits(text, 2)
    return (
        is_digit(text.data[0]) and text.data[1] == b"." and at == text.size - 4
        and text.data[at] == b"E" and text.data[at + 1] == b"+"
        and skip_digits(text, at + 2) == text.size
    )


cdef bint is_spreadsheet_date(Text text) noexcept nogil:
    """Such as "1-Mar" or "Sep-02"."""
    cdef int64_t at = skip_digits(text, 0)
    if at == 0:
        return (
            text.size == 6 and text.data[3] == b"-" and skip_digits(text, 4) == 6
            and text.data[1] >= b"a" and month_named(text.data, 3)
        )
    return (
        at == text.size - 4 and at <= 2 and text.data[at] == b"-"
        and month_named(text.data + at + 1, 3)
    )


cdef void find_signs(Text text, Signs* signs) noexcept nogil:
    signs.found = 0
    find_in_characters(text, signs)
    if 5 <= text.size <= SPREADSHEET_LENGTH:
        if is_spreadsheet_number(text):
            note(signs, SPREADSHEET_NUMBER, 0, text.size)
        elif is_spreadsheet_date(text):
            note(signs, SPREADSHEET_DATE, 0, text.size)
    if text.size < 2:
        return
    cdef uint8_t first = text.data[0], last = text.data[text.size - 1]
    if is_stray_at_start(first) and (first != b"-" or is_ascii_letter(text.data[1])):
        note(signs, STRAY_START, 0, 1)
    cdef uint8_t before = text.data[text.size - 2]
    if text.size > 8 and last == before == text.data[text.size - 3] == b".":
        note(signs, ELLIPSIS, text.size - 3, text.size)
    if last == b"'" and b"a" <= before <= b"z" and before not in b"nsxz":  # not "goin'" or "dogs'"
        if memchr(text.data, last, text.size - 1) == NULL:
            note(signs, STRAY_END, text.size - 1, text.size)
    # "AB-" is a grade or a blood group, "1990-" is an open span, and ";" ends an entity.
    if last == b"-" and (text.size <= 4 or skip_digits(text, 0) == 4 and text.size <= MAX_SPAN):
        return
    if is_stray_at_end(last):
        if last != b";" or not signs.found >> ENTITY & 1:
            note(signs, STRAY_END, text.size - 1, text.size)
