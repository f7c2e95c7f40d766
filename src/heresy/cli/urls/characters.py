"""Weighs each mark by how seldom the site, or one field of it, uses it."""

import re

import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import to_bytes, to_text
from heresy.cli.urls._marks import MARKS, find_marks

Counts = NDArray[np.int64]  # of values, by mark; the first is of all values
Weights = NDArray[np.float64]


def _among(*marks: str) -> NDArray[np.bool_]:
    return np.array([mark in marks for mark in MARKS])


DAMAGE = _among("broken", "control", "traversal")
# These end a string or start a command in SQL, HTML, shells and templates.
SHARP = DAMAGE | _among(*"\"'<>\\`${}|;")
# These are a URL's own syntax, which is odd in a part of it unless the site nests URLs.
SYNTAX = _among(*"=&%#?^", "long")
CEILINGS = np.select([DAMAGE, SHARP, SYNTAX & ~_among("long")], [0.97, 0.92, 0.8], 0.6)
CEILINGS[0] = 0
# People type apostrophes into search boxes now and then, but not these.
LEAST_SHARES = np.where(DAMAGE | _among(*"<>\\`{}"), 0.02, 0)

LARGE_SITE = 5000  # values; in fewer, ordinary punctuation may be absent by chance

DESCRIPTIONS = {
    "broken": "holds bytes that are not UTF-8",
    "control": "holds a control character",
    "traversal": "climbs out of its directory with ..",
    "long": "is over 2,000 bytes long",
}


def weigh(own: Counts | None, kindred: Counts, site: Counts, *, strict: bool) -> Weights:
    """A weight above 0.5 means that the mark is not at home in a field.

    A sharp mark must be at home in the field itself, if that has enough values (`own`). Syntax
    need only be so in parts of its kind (`kindred`), and other punctuation anywhere on the
    `site`. With `strict`, as for names, that too must be at home in the kind.
    """
    usage = site / np.log2(1 + site[0] / LARGE_SITE) if site[0] > LARGE_SITE else site + 2.0
    by_kind = kindred / _enough(kindred)
    usage = np.where(SHARP | SYNTAX | (strict & ~_among("[", "]")), by_kind, usage)
    if own is not None:
        by_field = own / _enough(own)
        usage = np.where(SHARP, by_field, np.maximum(usage, by_field))
    odd = 0.5 + (CEILINGS - 0.5) * (1 - usage**2)
    weights: Weights = np.minimum(np.where(usage < 1, odd, 0.45 / np.maximum(usage, 1)), CEILINGS)
    return weights


def _enough(counts: Counts) -> Weights:
    """How many values make each mark at home: always more than a handful of probes."""
    enough: Weights = 7 + np.maximum(np.sqrt(counts[0]) / 4, LEAST_SHARES * counts[0])
    return enough


def explain(value: bytes, weights: Weights, cut: float) -> tuple[str, tuple[int, int]]:
    """The reason for its marks' score, and the span from the first odd mark to the last."""
    text = to_text(value)
    marks = sorted(find_marks(value), key=lambda mark: -weights[mark])
    marks = [mark for mark in marks if weights[mark] > cut] or marks[:1]
    names = [MARKS[mark] for mark in marks]
    odd = {char for char in set(text) if set(find_marks(to_bytes(char))) & set(marks)}
    patterns = [re.escape(char) for char in odd] + [r"\.\."] * ("traversal" in names)
    found = list(re.finditer("|".join(patterns), text)) if patterns else []
    span = (found[0].start(), found[-1].end()) if found else (0, len(text))

    reasons = [DESCRIPTIONS[name] for name in names if name in DESCRIPTIONS]
    shown = ["a space" if name == " " else name for name in names if len(name) == 1]
    shown += sorted(char for char in odd if MARKS.index("symbol") in find_marks(to_bytes(char)))
    if shown:
        reasons.append(f"holds {' '.join(shown[:8])}, which is rare here")
    return " and ".join(reasons[:2]), span
