"""What each sign of damage is called, and how it is undone."""

import html
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from heresy._display import quoted
from heresy._evidence.signs import Sign

CYRILLIC_AND_GREEK = "аеорсухіјѕАВЕКМНОРСТХІЈЅΑΒΕΖΗΙΚΜΝΟΡΤΥΧον"
LATIN = "aeopcyxijsABEKMHOPCTXIJSABEZHIKMNOPTYXov"
TO_LATIN = str.maketrans(CYRILLIC_AND_GREEK, LATIN)
TO_CYRILLIC = str.maketrans(LATIN[:24], CYRILLIC_AND_GREEK[:24])
WORD = re.compile(r"[^\W\d_]+")
NON_ASCII = re.compile(r"[^\0-\x7f]+")
FIRST_ROUNDED = 10**11  # spreadsheets show smaller numbers in full, unless given an exponent


def undo_mojibake(text: str) -> str | None:
    def reread(match: re.Match[str]) -> str:
        for codec in ("cp1252", "cp1251", "mac_roman"):
            with suppress(UnicodeError):
                # Windows passes on the bytes that its code page leaves undefined.
                parts = [c.encode("latin-1" if c < "\xa0" else codec) for c in match[0]]
                return b"".join(parts).decode()
        return match[0]

    return NON_ASCII.sub(reread, text)


def unify_script(text: str) -> str:
    def unify(match: re.Match[str]) -> str:
        word = match[0]
        latin, cyrillic = word.translate(TO_LATIN), word.translate(TO_CYRILLIC)
        can_be_latin = all(c < "\u0370" for c in latin)
        can_be_cyrillic = all("\u0400" <= c < "\u0530" for c in cyrillic)
        if can_be_latin and can_be_cyrillic:
            return latin if 2 * sum(map(str.isascii, word)) >= len(word) else cyrillic
        return latin if can_be_latin else cyrillic if can_be_cyrillic else word

    return WORD.sub(unify, text)


def drop_invisible(text: str) -> str:
    return "".join(c for c in text if unicodedata.category(c) != "Cf")


def plain_spaces(text: str) -> str | None:
    """Inside a code or a number, a space may have taken the place of anything."""
    if re.search(r"\d[^\S ]|[^\S ]\d", text.strip()) and " " not in text:
        return None
    return re.sub(r"[^\S\r\n]+", " ", text).strip()


def drop_first_mark(text: str) -> str | None:
    """Before a comma, something was cut off. A doubled mark is no slip."""
    return None if text[0] in (",", text[1]) else text[1:].lstrip()


def drop_last_mark(text: str) -> str | None:
    """After a dash or an ampersand, or in running text, something was cut off."""
    return None if text[-1] in "-&" or text.count(" ") > 3 else text[:-1].rstrip()


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"')


def write_out(text: str) -> str | None:
    number = Decimal(text)
    return str(int(number)) if number < FIRST_ROUNDED and number == int(number) else None


class Wording(NamedTuple):
    cause: str
    reason: str  # with a place for the damaged part
    repair: Callable[[str], str | None] | None = None


WORDINGS = {
    Sign.MOJIBAKE: Wording("mojibake", "{} is UTF-8 read in another encoding", undo_mojibake),
    Sign.UNDECODABLE: Wording(
        "undecodable characters", "has a character that was lost in decoding"
    ),
    Sign.ENTITY: Wording("HTML entities", "has the HTML entity {}", html.unescape),
    Sign.STRAY_ACCENT: Wording("garbled accents", "has {}, as if an accented letter was garbled"),
    Sign.LOOK_ALIKE: Wording(
        "mixed alphabets", "mixes two alphabets in a word, at {}", unify_script
    ),
    Sign.BLANK_AT_END: Wording(
        "tabs or line breaks at an end", "starts or ends with a tab or line break", str.strip
    ),
    Sign.CONTROL_CHARACTER: Wording("control characters", "has the control character {}"),
    Sign.INVISIBLE_CHARACTER: Wording(
        "invisible characters", "has the invisible character {}", drop_invisible
    ),
    Sign.ODD_SPACE: Wording("unusual spaces", "has {} in place of a plain space", plain_spaces),
    Sign.TAB_INSIDE: Wording("tabs", "has a tab inside it"),
    Sign.ESCAPE: Wording("leftover escapes", "has the leftover escape {}"),
    Sign.LOST_LETTER: Wording("lost letters", "has a question mark in place of a letter"),
    Sign.SPREADSHEET_NUMBER: Wording(
        "codes turned into exponents", "was put in scientific notation by a spreadsheet", write_out
    ),
    Sign.SPREADSHEET_DATE: Wording(
        "codes turned into dates", "looks like a code that a spreadsheet turned into a date"
    ),
    Sign.WRAPPED: Wording("leftover quotes", "is wrapped in quotes", unquote),
    Sign.UNCLOSED_BRACKET: Wording("unbalanced brackets", "has a {} without its partner"),
    Sign.UNCLOSED_QUOTE: Wording("unbalanced quotes", "has a quotation mark without its partner"),
    Sign.ELLIPSIS: Wording("text cut short", "ends in an ellipsis, as if cut short"),
    Sign.STRAY_START: Wording(
        "stray marks at the start", "starts with a stray {}", drop_first_mark
    ),
    Sign.STRAY_END: Wording("stray marks at the end", "ends with a stray {}", drop_last_mark),
    Sign.SPACE_BEFORE_COMMA: Wording(
        "spaces before commas", "has a space before a comma", lambda t: re.sub(" +, *", ", ", t)
    ),
}


def describe(sign: int, part: str) -> tuple[str, str]:
    wording = WORDINGS[Sign(sign)]
    return wording.cause, wording.reason.format(quoted(part))


def repair(sign: int, text: str) -> str | None:
    mend = WORDINGS[Sign(sign)].repair
    return mend(text) if mend else None
