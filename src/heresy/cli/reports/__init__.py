"""Turns a scan into text, records or a page. Whatever was scanned stays text in each of them."""

from typing import Protocol

from heresy.cli.scan import Occurrence


class Report(Protocol):
    def add(self, occurrences: list[Occurrence]) -> None: ...

    def finish(self) -> None: ...
