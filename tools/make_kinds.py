"""Writes src/heresy/_distance/kinds_table.pxi, the kind of every code point.

    pip install unicodedata2==18.0.0 fonttools==4.69.1
    python tools/make_kinds.py

A kind's id is its place in the table, and saved models hold ids. So moving to another Unicode
version means a new model format.
"""

import string
import sys
import textwrap
from collections import defaultdict
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import unicodedata2 as unicode
from fontTools.unicodedata import script, script_extension, script_name

VERSION = "18.0.0"
TABLE = Path(__file__).parents[1] / "src" / "heresy" / "_distance" / "kinds_table.pxi"


class Kind(NamedTuple):
    name: str
    example: str
    family: str  # kinds of one family are related


# In the order of the enum in kinds.pxd.
FIXED = [
    UNASSIGNED := Kind("private-use or unassigned character", "\ue000", "unassigned"),
    INVALID := Kind("undecodable character", "\ufffd", "invalid"),
    CONTROL := Kind("control character", "␀", "control"),
    INVISIBLE := Kind("invisible character", "⬚", "invisible"),
    MARK := Kind("combining mark", "◌", "mark"),
    SPACE := Kind("space", " ", "space"),
    TAB := Kind("tab", "⇥", "space"),
    LINE_BREAK := Kind("line break", "↵", "line break"),
    OTHER_SPACE := Kind("non-ASCII space", "⍽", "space"),
    OTHER_PUNCTUATION := Kind("non-ASCII punctuation mark", "…", "punctuation"),
    SYMBOL := Kind("symbol", "©", "symbol"),
]
PUNCTUATION = {mark: Kind(unicode.name(mark).lower(), mark, mark) for mark in string.punctuation}
for mark, name in {"/": "slash", "\\": "backslash", "_": "underscore", "-": "hyphen",
                   ".": "dot", "@": "at sign", "`": "backtick", "^": "caret"}.items():  # fmt: skip
    PUNCTUATION[mark] = PUNCTUATION[mark]._replace(name=name)
FIXED += [
    *PUNCTUATION.values(),
    DIGIT := Kind("digit", "0", "digit"),
    OTHER_DIGIT := Kind("non-ASCII digit", "０", "digit"),
    UPPER := Kind("capital letter", "A", "Latin"),
    LOWER := Kind("lower-case letter", "a", "Latin"),
    ACCENTED_UPPER := Kind("accented capital letter", "É", "Latin"),
    ACCENTED_LOWER := Kind("accented lower-case letter", "é", "Latin"),
    OTHER_LETTER := Kind("styled or modifier letter", "ª", "other letter"),
]

CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]
CASED_SCRIPTS = {script(char) for char in CHARACTERS if unicode.category(char) == "Lu"}
EXAMPLES = "ЯяΩωա中あアا한कאก"  # of their scripts; any other is shown by its first letter
FAMILIES = {"Hiragana": "Han", "Katakana": "Han"}  # Japanese mixes all three
# What composes with the character before it acts as a mark, Hangul vowels and finals included.
TRAILING = {part for char in CHARACTERS for part in unicode.normalize("NFD", char)[1:]}
BY_CATEGORY = {
    "Cc": CONTROL, "Cf": INVISIBLE, "Cs": INVALID, "Cn": UNASSIGNED, "Co": UNASSIGNED,
    "Zs": OTHER_SPACE, "Nd": OTHER_DIGIT, "M": MARK, "P": OTHER_PUNCTUATION,
}  # fmt: skip
BY_CHARACTER = {
    " ": SPACE,
    "\t": TAB,
    "\ufffd": INVALID,
    **PUNCTUATION,
    **dict.fromkeys(string.digits, DIGIT),
    **dict.fromkeys(string.ascii_uppercase, UPPER),
    **dict.fromkeys(string.ascii_lowercase, LOWER),
    **dict.fromkeys("\n\v\f\r\x85\u2028\u2029", LINE_BREAK),
    # Filed as letters or marks, but they show nothing.
    **dict.fromkeys("\u034f\u115f\u1160\u3164\uffa0", INVISIBLE),
    **dict.fromkeys(map(chr, [*range(0xFE00, 0xFE0E), *range(0xE0100, 0xE01F0)]), INVISIBLE),
}


def letter_kind(char: str) -> Kind:
    code = "Kana" if script_extension(char) == {"Hira", "Kana"} else script(char)
    capital = unicode.category(char) in ("Lu", "Lt")
    if code == "Zyyy" or (code == "Latn" and unicode.normalize("NFKC", char).isascii()):
        return OTHER_LETTER
    if code == "Latn":
        return ACCENTED_UPPER if capital else ACCENTED_LOWER
    name = script_name(code)
    case = "" if code not in CASED_SCRIPTS else "capital " if capital else "lower-case "
    noun = "character" if name == "Han" else "letter"
    return Kind(f"{name} {case}{noun}", "", FAMILIES.get(name, name))


def kind_of(char: str) -> Kind:
    """Decided on the decomposed form, so that both forms have one shape."""
    base, *marks = unicode.normalize("NFD", char)
    category = unicode.category(base)
    if base in BY_CHARACTER:
        kind = BY_CHARACTER[base]
    elif base in TRAILING:
        kind = MARK
    elif category[0] == "L" or (category == "Nl" and script(base) != "Latn"):
        kind = letter_kind(base)
    else:
        kind = BY_CATEGORY.get(category) or BY_CATEGORY.get(category[0], SYMBOL)
    if not marks:
        return kind
    relations = {PUNCTUATION[mark]: SYMBOL for mark in "<=>"}  # as in "≠"
    return {UPPER: ACCENTED_UPPER, LOWER: ACCENTED_LOWER, **relations}.get(kind, kind)


def entry(kind: Kind, runs: list[range]) -> str:
    known = [char for char in EXAMPLES if kind_of(char) == kind]
    example = kind.example or (known[0] if known else chr(runs[0][0]))
    spans = " ".join(f"{run[0]:x}-{run[-1]:x}" if len(run) > 1 else f"{run[0]:x}" for run in runs)
    lines = textwrap.wrap(spans, 88, break_on_hyphens=False, drop_whitespace=False)
    ranges = "\n".join(f"     b{line!r}" for line in lines if kind != UNASSIGNED) or "     b''"
    return f"    ({kind.name!r}, {example!a}, {kind.family!r},\n{ranges}),\n"


def main() -> None:
    if unicode.unidata_version != VERSION:
        sys.exit(f"needs unicodedata2 {VERSION}, not {unicode.unidata_version}")
    runs = defaultdict(list)
    for kind, group in groupby(CHARACTERS, kind_of):
        chars = list(group)
        runs[kind].append(range(ord(chars[0]), ord(chars[-1]) + 1))
    kinds = FIXED + [kind for kind in runs if kind not in FIXED]
    assert len(kinds) < 256
    TABLE.write_text(
        "# Written by tools/make_kinds.py from the Unicode Character Database. Do not edit.\n"
        "# Each kind's name, example, family and code points. What is not listed is kind 0.\n"
        f"UNICODE_VERSION = {VERSION!r}\n"
        f"cdef tuple TABLE = (\n{''.join(entry(kind, runs[kind]) for kind in kinds)})\n",
        newline="\n",
    )


if __name__ == "__main__":
    main()
