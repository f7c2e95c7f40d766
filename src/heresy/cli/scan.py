"""Judges records against a baseline, and keeps the totals that a summary needs."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from heresy.cli._records import Cells, Records, to_bytes, to_text
from heresy.cli.baseline import Baseline
from heresy.cli.choices import FieldFilter, Reviewed
from heresy.cli.judges import Field
from heresy.cli.readers._logs import REQUEST
from heresy.cli.readers.source import Source

MALFORMED = "(malformed)"
SCORE_BINS = 50


class Tally:
    """One field's totals."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.values = 0
        self.flagged = 0
        self.histogram = np.zeros(SCORE_BINS, np.int64)


class Occurrence(NamedTuple):
    file: str
    line: int
    field: str
    value: str
    score: float
    context: dict[str, str]  # a log's status, client and request
    fault: str = ""  # why a line is malformed


class Scan:
    def __init__(
        self, baseline: Baseline, cut: float, is_wanted: FieldFilter, reviewed: Reviewed
    ) -> None:
        self.baseline = baseline
        self.cut = cut
        self.tallies: dict[str, Tally] = {}
        self.records: Counter[Source] = Counter()
        self.malformed = 0
        self.ignored = 0
        self.keeps_histograms = False
        self._is_wanted = is_wanted
        self._reviewed = reviewed

    @property
    def flagged(self) -> int:
        return sum(tally.flagged for tally in self.tallies.values())

    @property
    def is_all_new(self) -> bool:
        """Whether the baseline is of another table altogether."""
        fields = [tally.field for tally in self.tallies.values()]
        return bool(fields) and all(field.is_new and not field.judge for field in fields)

    def judge(self, source: Source, records: Records) -> list[Occurrence]:
        """In the order of their lines."""
        self.records[source] += len(records)
        found = [
            Occurrence(source.name, line, MALFORMED, to_text(text), 1.0, {}, fault)
            for line, text, fault in records.malformed
            if not self._is_ignored(MALFORMED, to_text(text))
        ]
        self.malformed += len(found)
        for field, cells in self.baseline.split(records):
            names = field.name, *field.aliases
            is_first = field.name not in self.tallies
            if is_first and self.baseline.is_wanted(*names) and self._is_wanted(*names):
                self.tallies[field.name] = Tally(field)
            if field.name in self.tallies:
                found += self._judge_field(self.tallies[field.name], cells, source, records)
        return sorted(found, key=lambda occurrence: occurrence.line)

    def explain(self, occurrence: Occurrence) -> tuple[str, tuple[int, int]]:
        """The reason, and the span of characters that deviates."""
        if occurrence.fault:
            return f"malformed: {occurrence.fault}", (0, 0)
        judge = self.tallies[occurrence.field].field.judge
        assert judge is not None
        return judge.explain(to_bytes(occurrence.value), self.cut)

    def _judge_field(
        self, tally: Tally, cells: Cells, source: Source, records: Records
    ) -> Iterator[Occurrence]:
        name, judge = tally.field.name, tally.field.judge
        tally.values += len(cells)
        if judge is None or not len(cells):
            return
        scores = judge.scores(cells, self.cut)
        if self.keeps_histograms:
            tally.histogram += np.histogram(scores, SCORE_BINS, (0, 1))[0]
        for index in np.flatnonzero(scores > self.cut).tolist():
            value, record = to_text(cells[index]), cells.record(index)
            if not self._is_ignored(name, value):
                tally.flagged += 1
                line, context = records.line(record), _context(records, record)
                yield Occurrence(source.name, line, name, value, float(scores[index]), context)

    def _is_ignored(self, field: str, value: str) -> bool:
        is_ignored = (field, value) in self._reviewed
        self.ignored += is_ignored
        return is_ignored


def _context(records: Records, record: int) -> dict[str, str]:
    if not records.context:
        return {}
    context = {name: to_text(cells[record]) for name, cells in records.context.items()}
    url = to_text(records.fields[REQUEST][record])
    context["request"] = f"{context.pop('method')} {url}".lstrip()
    return context
