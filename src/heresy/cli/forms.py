"""Reads a field's patterns as a person would: is it one thing, several things, or free text?"""

import re
from collections import defaultdict
from collections.abc import Sequence

from heresy.patterns import Pattern

POOLED = re.compile(r"\[.+\]\{[\d,]+\}", re.DOTALL)  # a pattern that spells nothing out
WORDS = "a"
NOTABLE_SHARE = 0.03


def form_of(pattern: Pattern) -> str:
    """What is left without lengths, case, signs, decimals and the number of words."""
    text = re.sub(r"\{\d+\}|(?<=.)\+", "", pattern.text)
    text = re.sub(r"[^\W\dx]+", WORDS, text)
    text = re.sub(r"a(?:[ _.,'&-]+a)+", WORDS, text)
    return re.sub(r"(?:^-)?[0x]+(?:\.0+)?", "0", text)


def is_mixed(patterns: Sequence[Pattern]) -> bool:
    """Whether a few forms share the field, as "0.05" and "5%" might."""
    forms: dict[str, float] = defaultdict(float)
    for pattern in _spelt_out(patterns):
        forms[form_of(pattern)] += pattern.share
    notable = [share for share in forms.values() if share >= NOTABLE_SHARE]
    return 2 <= len(notable) <= 4 and sum(notable) >= 0.9


def is_regular(patterns: Sequence[Pattern]) -> bool:
    """Whether a few patterns cover it, as with ids, dates and keywords but not with phrases."""
    few = _spelt_out(patterns)[:3]
    is_phrase = any(form_of(each) == WORDS and each.text.count("a+") > 1 for each in few)
    return not is_phrase and sum(pattern.share for pattern in few) >= 0.8


def is_numbered(patterns: Sequence[Pattern]) -> bool:
    """Whether nearly all its values are made by a machine: numbers, codes or hashes."""
    codes = [each for each in _spelt_out(patterns)[:3] if re.search("[0x]", form_of(each))]
    return sum(each.share for each in codes if not re.search(r"[^\W\dx]\+", each.text)) >= 0.93


def _spelt_out(patterns: Sequence[Pattern]) -> list[Pattern]:
    return [pattern for pattern in patterns if not POOLED.fullmatch(pattern.text)]
