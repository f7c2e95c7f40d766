"""Groups occurrences into findings and ranks them, in bounded memory, for people to read."""

from collections import Counter, defaultdict
from typing import NamedTuple

from heresy.cli.scan import MALFORMED, Occurrence, Scan, Tally

MEMORY = 48 << 20
MAX_MALFORMED = 1000


class Finding(NamedTuple):
    first: Occurrence
    occurrences: int
    reason: str
    span: tuple[int, int]


class Format(NamedTuple):
    text: str
    share: float
    values: int


class Section(NamedTuple):
    name: str
    tally: Tally | None  # None for the malformed lines
    patterns: list[Format]
    is_mixed: bool
    findings: list[Finding]
    rest: int  # occurrences that are not among the findings


class Digest:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._malformed: list[Occurrence] = []
        self._first: dict[tuple[str, str], Occurrence] = {}
        self._counts: dict[tuple[str, str], int] = {}
        self._memory = 0
        self._floor = -1.0  # lower scores have been dropped, so their counts would be wrong

    def add(self, occurrences: list[Occurrence]) -> None:
        for found in occurrences:
            key = found.field, found.value
            if found.fault:
                if len(self._malformed) < MAX_MALFORMED:
                    self._malformed.append(found)
            elif key in self._counts:
                self._counts[key] += 1
            elif found.score > self._floor:
                self._first[key], self._counts[key] = found, 1
                self._memory += _size(found)
                if self._memory > MEMORY:
                    self._keep_worse_half()

    def _keep_worse_half(self) -> None:
        ranked = sorted(self._first.items(), key=lambda item: -item[1].score)
        for key, found in ranked[len(ranked) // 2 + 1 :]:
            del self._first[key], self._counts[key]
            self._memory -= _size(found)
            self._floor = max(self._floor, found.score)

    def sections(self, limit: int) -> list[Section]:
        """Worst first, each with at most `limit` findings. Malformed lines come last."""
        by_field = defaultdict(list)
        for found in sorted(self._first.values(), key=lambda found: -found.score):
            by_field[found.field].append(found)
        sections = []
        for name, tally in self._scan.tallies.items():
            judge = tally.field.judge
            mixed = judge is not None and tally.values > 0 and judge.is_mixed()
            if tally.flagged or mixed:
                findings = [self._finding(found) for found in by_field[name][:limit]]
                rest = tally.flagged - sum(finding.occurrences for finding in findings)
                sections.append(Section(name, tally, formats_of(tally), mixed, findings, rest))
        sections.sort(key=_urgency, reverse=True)
        if self._scan.malformed:
            findings = [self._finding(found) for found in self._malformed[:limit]]
            rest = self._scan.malformed - len(findings)
            sections.append(Section(MALFORMED, None, [], False, findings, rest))
        return sections

    def _finding(self, found: Occurrence) -> Finding:
        count = self._counts.get((found.field, found.value), 1)
        return Finding(found, count, *self._scan.explain(found))


def _size(found: Occurrence) -> int:
    return 900 + len(found.value) + len(found.context.get("request", ""))


def formats_of(tally: Tally) -> list[Format]:
    """The field's patterns, those that read alike as one."""
    shares: dict[str, float] = defaultdict(float)
    counts: Counter[str] = Counter()
    for pattern in tally.field.judge.patterns if tally.field.judge else ():
        shares[pattern.text] += pattern.share
        counts[pattern.text] += pattern.count
    return [Format(text, shares[text], count) for text, count in counts.most_common()]


def _urgency(section: Section) -> tuple[bool, float]:
    """Serious heretics come first, then mixed formats, then the other heretics."""
    tally = section.tally
    assert tally and tally.field.judge
    worst = section.findings[0].first.score if section.findings else 0.0
    if tally.flagged and tally.field.judge.is_serious(tally.flagged / tally.values):
        return True, worst
    return False, worst + (2 - section.patterns[0].share if section.is_mixed else 0)
