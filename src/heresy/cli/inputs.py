"""All the inputs of one command, which a scan without a model goes through twice."""

from collections.abc import Iterator
from typing import Self

from heresy.cli._records import Records
from heresy.cli.progress import Progress
from heresy.cli.readers import read
from heresy.cli.readers.source import Source

KEPT_BYTES = 200 << 20  # an input that fits is parsed only once
MODEL_BYTES = 400 << 10  # of that, left for each field's model, as for free text


class Inputs:
    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.names: set[str] = set()  # of the fields
        self.progress = Progress()
        self.records = self.malformed = 0  # while learning
        self.first_malformed: list[str] = []
        self._kept: list[tuple[Source, Records]] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.progress.clear()
        for source in self.sources:
            source.close()

    def learning(self, *, keep: bool) -> Iterator[Records]:
        room = KEPT_BYTES
        self._kept = [] if keep else None
        for source, records in self._read("learning"):
            self.records += len(records)
            self.malformed += len(records.malformed)
            self.first_malformed += [f"{source.name}:{bad[0]}" for bad in records.malformed[:10]]
            room -= records.nbytes
            if self._kept is not None and room >= MODEL_BYTES * len(self.names):
                records.trim()
                self._kept.append((source, records))
            else:
                self._kept = None
            yield records

    def judging(self, likely_format: str) -> Iterator[tuple[Source, Records]]:
        yield from self._read("judging", likely_format) if self._kept is None else self._kept
        self.progress.clear()

    def _read(self, task: str, likely_format: str = "lines") -> Iterator[tuple[Source, Records]]:
        count = 0
        for source in self.sources:
            for records in read(source, self.names, likely_format):
                count += len(records)
                if not source.live:
                    self.progress.show(f"{task} {source.name}", count, source.progress())
                yield source, records
