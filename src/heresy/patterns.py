"""The accepted formats of a bag, written for people and as regular expressions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate, groupby
from typing import Any, NamedTuple

from heresy._distance.kinds import COUNT, EXAMPLES, ranges, shape_of
from heresy._judge.alphabet import NOISE_GROUPS
from heresy._judge.checks import checked, checked_real
from heresy._report.display import percent, printable

MIN_SHARE = 0.03  # of the bag, for a pattern of its own
MAX_PATTERNS = 6  # besides those that pool the remainder
MAX_RUNS = 32  # in a pattern that is spelt out
MAX_REPEATS = 12  # of a symbol that is written out
LENGTH_GAP = 3  # lengths this far apart, with none between, are different patterns
MIN_SPLIT, SPLIT_SHARE = 4, 0.1  # given this many values and this share on either side

DIGIT, UPPER, LOWER, ACCENTED_UPPER, ACCENTED_LOWER, SYMBOL = shape_of("0AaÉé©")
(MARK,) = shape_of("\u0301")
# What a combining mark turns into each kind, besides its own members.
BEFORE_MARK = {ACCENTED_UPPER: "A-Z", ACCENTED_LOWER: "a-z", SYMBOL: "<=>"}
REPEATS = re.compile(rb"(.)\1++", re.DOTALL)

Members = list[tuple[bytes, int]]  # shapes with their weights


class Part(NamedTuple):
    """From `least` to `most` symbols in a row, each of any of the kinds."""

    kinds: bytes
    least: int
    most: int


@dataclass(frozen=True, repr=False)
class Pattern:
    """An accepted format. `share` and `count` say how much of the fitted bag has it."""

    share: float
    count: int
    _parts: tuple[Part, ...]
    _noise: int

    @property
    def text(self) -> str:
        """Such as "AA-0000" or "Aa+ Aa+". An "x" is a letter or digit of a hash or token."""
        return printable("".join(map(self._part_text, self._parts))) or "(empty)"

    @cached_property
    def regex(self) -> re.Pattern[str]:
        """Matches the whole of each member."""
        return re.compile(rf"\A{''.join(map(self._part_regex, self._parts))}\Z")

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Pattern {self.text} ({percent(self.share)})>"

    def _part_text(self, part: Part) -> str:
        signs = ["x" if k == DIGIT and self._noise else EXAMPLES[k] for k in part.kinds]
        if len(signs) > 1:
            span = part.least if part.least == part.most else f"{part.least},{part.most}"
            return f"[{''.join(sorted(signs, key=lambda sign: not sign.isalnum()))}]{{{span}}}"
        if part.least < part.most:
            return signs[0] + "+"
        return signs[0] * part.most if part.most <= MAX_REPEATS else f"{signs[0]}{{{part.most}}}"

    def _part_regex(self, part: Part) -> str:
        members = "".join(map(character_class, part.kinds))
        if DIGIT in part.kinds:
            noise = [group for bit, group in enumerate(NOISE_GROUPS) if self._noise >> bit & 1]
            members += re.escape("".join(noise))
        bases = "".join(BEFORE_MARK.get(kind, "") for kind in part.kinds)
        takes_marks = any(kind in (SYMBOL, MARK) or kind > LOWER for kind in part.kinds)
        marks = character_class(MARK) if takes_marks else ""
        if len(part.kinds) > 1:
            return f"[{members}{bases}{marks}]{'+' if part.least else '*'}"
        symbol = f"[{members}]"
        if takes_marks:
            decomposed = f"|[{bases}][{marks}]" if bases else ""
            symbol = f"(?:(?:{symbol}{decomposed})[{marks}]*+)"
        if part.least < part.most:
            return symbol + "+"
        return symbol if part.most == 1 else f"{symbol}{{{part.most}}}"

    def _state(self) -> dict[str, Any]:
        parts = [[list(kinds), least, most] for kinds, least, most in self._parts]
        return {"share": self.share, "count": self.count, "parts": parts}

    @classmethod
    def _restore(cls, state: dict[str, Any], noise: int) -> "Pattern":
        parts = tuple(
            Part(
                bytes(checked(kind, 0, COUNT - 1) for kind in (first, *others)),
                checked(least, 0, most),
                checked(most, 1, 1 << 31),
            )
            for (first, *others), least, most in state["parts"]
        )
        count = checked(state["count"], 0)
        return cls(checked_real(state["share"], 0, 1), count, parts, noise)


def write_class(kind: int) -> str:
    """The kind's characters, as they stand between square brackets."""

    def written(code: int) -> str:
        return re.escape(chr(code)) if chr(code).isprintable() else ascii(chr(code))[1:-1]

    return "".join(
        written(first) if first == last else f"{written(first)}-{written(last)}"
        for first, last in ranges(kind)
    )


character_class = cache(write_class)


def weight_of(members: Members) -> int:
    return sum(weight for _, weight in members)


def split_by_length(members: Members) -> Iterator[Members]:
    """Postcodes and phone numbers are both runs of digits, but with no lengths between them."""
    members.sort(key=lambda member: len(member[0]))
    up_to = list(accumulate(weight for _, weight in members))
    least = max(MIN_SPLIT, SPLIT_SHARE * up_to[-1])
    start = taken = 0
    for end in range(1, len(members)):
        gap = len(members[end][0]) - len(members[end - 1][0])
        if gap >= LENGTH_GAP and taken + least <= up_to[end - 1] <= up_to[-1] - least:
            yield members[start:end]
            start, taken = end, up_to[end - 1]
    yield members[start:]


def spelt_out(members: Members) -> tuple[Part, ...]:
    """The parts of shapes that have the same runs."""
    runs = [[(kind, len(list(run))) for kind, run in groupby(shape)] for shape, _ in members]
    return tuple(
        Part(bytes([column[0][0]]), min(column)[1], max(column)[1])
        for column in zip(*runs, strict=True)
    )


def pooled(members: Members) -> tuple[Part, ...]:
    """One part that covers shapes with different runs."""
    kinds = bytes(sorted(set(b"".join(shape for shape, _ in members))))
    lengths = [len(shape) for shape, _ in members]
    if len(kinds) == 1 and min(lengths) == 0:
        kinds *= 2  # the form that may be empty
    return (Part(kinds, min(lengths), max(lengths)),) if kinds else ()


def find_patterns(
    shapes: Iterable[tuple[bytes, int, int]], weight: int, size: int, noise: int
) -> tuple[Pattern, ...]:
    """Spells out the commonest sequences of runs, and pools the remainder format by format."""
    by_runs: defaultdict[bytes, Members] = defaultdict(list)
    formats = {}
    for shape, shape_weight, format_id in shapes:
        by_runs[REPEATS.sub(rb"\1", shape) if len(shape) < 1024 else shape].append(
            (shape, shape_weight)
        )
        formats[shape] = format_id

    found: list[tuple[Members, tuple[Part, ...]]] = []
    remainders: defaultdict[int, Members] = defaultdict(list)
    for runs, members in sorted(by_runs.items(), key=lambda item: (-weight_of(item[1]), item[0])):
        common = weight_of(members) >= max(MIN_SHARE * weight, min(2, weight))
        if common and len(runs) <= MAX_RUNS and len(found) < MAX_PATTERNS:
            found += [(group, spelt_out(group)) for group in split_by_length(members)]
        else:
            for member in members:
                remainders[formats[member[0]]].append(member)

    scraps: Members = []
    for members in remainders.values():
        if weight_of(members) >= MIN_SHARE * weight:
            found.append((members, pooled(members)))
        else:
            scraps += members
    if scraps:
        alike = len({REPEATS.sub(rb"\1", shape[:1024]) for shape, _ in scraps}) == 1
        short = max(len(shape) for shape, _ in scraps) <= MAX_RUNS
        found.append((scraps, spelt_out(scraps) if alike and short else pooled(scraps)))

    shares = sorted((-weight_of(members) / weight, parts) for members, parts in found)
    return tuple(Pattern(-share, round(-share * size), parts, noise) for share, parts in shares)
