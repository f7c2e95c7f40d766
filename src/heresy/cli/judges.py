"""A field, and the judge of its values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import Cells

if TYPE_CHECKING:
    from heresy import Model, Pattern

Scores = NDArray[np.float64]


class Judge:
    """Goes by a model alone, as for a column of a table."""

    model: Model | None

    def __init__(self, model: Model) -> None:
        self.model = model

    @property
    def is_mixed(self) -> bool:
        return False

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

    @property
    def patterns(self) -> Sequence[Pattern]:
        return self.judge.model.patterns if self.judge and self.judge.model is not None else ()


def is_regular(model: Model) -> bool:
    """Whether a few patterns cover the field, as with ids and dates but not with names."""
    return sum(pattern.share for pattern in model.patterns[:3]) >= 0.9
