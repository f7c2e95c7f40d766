"""The censuses of all fields, under one budget of memory."""

import sys
from collections.abc import Hashable, Iterable

from heresy._census.census import Census
from heresy.cli._records import Cells
from heresy.model import Model, fit

MEMORY = 100 << 20


class Bags:
    """When memory runs short, the largest bag is fitted on what it has, and learns no more."""

    def __init__(self) -> None:
        self._censuses: dict[Hashable, Census] = {}
        self._memory = 0
        self.fitted_early: dict[Hashable, Model] = {}

    def update(self, key: Hashable, cells: Cells) -> None:
        if key in self.fitted_early:
            return
        if key in self._censuses:
            self._memory -= sys.getsizeof(self._censuses[key])
        census = self._censuses.setdefault(key, Census())
        census.update(cells)
        self._memory += sys.getsizeof(census)
        while self._memory > MEMORY:
            largest = max(self._censuses, key=lambda key: sys.getsizeof(self._censuses[key]))
            self._memory -= sys.getsizeof(self._censuses[largest])
            self.fitted_early[largest] = fit(self._censuses.pop(largest))

    def fit(self, key: Hashable) -> Model:
        if key in self.fitted_early:
            return self.fitted_early[key]
        return fit(self._censuses[key])

    def combined(self, keys: Iterable[Hashable]) -> Census:
        """Adds them in pairs, since each sum copies both its parts."""
        parts = [self._censuses[key] for key in keys if key in self._censuses]
        return _total(parts) if parts else Census()


def _total(parts: list[Census]) -> Census:
    half = len(parts) // 2
    return _total(parts[:half]) + _total(parts[half:]) if half else parts[0]
