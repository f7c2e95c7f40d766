"""A field, and the judge of its values."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from heresy.cli import forms
from heresy.cli._records import Cells
from heresy.model import Model
from heresy.patterns import Pattern

Scores = NDArray[np.float64]
WIDESPREAD = 0.02


class Judge:
    """Goes by a model alone, as for a column of a table."""

    def __init__(self, model: Model | None) -> None:
        self.model = model

    @property
    def patterns(self) -> Sequence[Pattern]:
        return () if self.model is None else self.model.patterns

    def is_mixed(self) -> bool:
        return forms.is_mixed(self.patterns)

    def is_serious(self, flagged_share: float) -> bool:
        """A few odd values among names or phrases matter less than mixed formats do."""
        return flagged_share >= WIDESPREAD or any(each.share >= 0.85 for each in self.patterns)

    def scores(self, cells: Cells, cut: float) -> Scores:
        assert self.model is not None
        return self.model.detect(cells).scores

    def explain(self, value: bytes, cut: float) -> tuple[str, tuple[int, int]]:
        """The reason, and the span of characters that deviates."""
        assert self.model is not None
        heretic = self.model.explain(value)
        return heretic.reason, heretic.span


class Field(NamedTuple):
    name: str
    judge: Judge | None  # None if there was too little to learn from
    aliases: tuple[str, ...] = ()  # what else --field may call it
    is_new: bool = False  # the baseline never saw it
    is_pool: bool = False  # it holds the fields for which there was no room
    holds_names: bool = False  # of parameters, which never have a model
