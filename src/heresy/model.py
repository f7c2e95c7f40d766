"""Learning what is normal in a bag, and judging values by it."""

from __future__ import annotations

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from heresy._census.census import Census, Sample
from heresy._judge.checks import checked, checked_real
from heresy._judge.judge import Judge
from heresy._judge.learn import learn
from heresy._judge.rule import Rule
from heresy._judge.scoring import Scorer, Survey, score_rows
from heresy._judge.weights import WEIGHTS
from heresy._system.threads import run_chunks, worker_count
from heresy._values.column import as_column
from heresy.patterns import Pattern, find_patterns
from heresy.verdict import Heretic, Verdict

if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from heresy._values.column import Column

    _Values = Iterable[object] | Column

RULE = Rule(WEIGHTS)
ROWS_PER_CHUNK = 1 << 16


class Model(Scorer):
    """What is normal for one bag. It never changes, so threads and forked processes can share it.

    Get one from `heresy.fit`, `heresy.load` or a verdict's `model`.
    """

    def __init__(self, judge: Judge, sensitivity: float, size: int, /) -> None:
        vars(self).update(sensitivity=sensitivity, size=size)

    sensitivity: float
    size: int  # how many values it was fitted on

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a model cannot be changed; with_sensitivity() gives another cut")

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        """The accepted formats, commonest first."""
        judge = self._judge
        return find_patterns(judge.accepted_shapes(), judge.weight, self.size, judge.noise)

    def detect(self, values: _Values, *, workers: int = 1) -> Verdict:
        """Judges each of the values, and learns nothing from them."""
        column = as_column(values)
        size = len(column)
        scores = np.empty(size)

        def score_chunk(start: int) -> None:
            score_rows(self._judge, column, scores, start, min(size, start + ROWS_PER_CHUNK))

        run_chunks(score_chunk, range(0, size, ROWS_PER_CHUNK), workers)
        return Verdict(self, column, scores)

    def explain(self, value: str | bytes) -> Heretic:
        """The score of any value, odd or not, with what is least usual in it."""
        score = self.score(value)
        if math.isnan(score):
            raise ValueError(f"{value!r} is a missing value, so there is nothing to explain")
        return Heretic(self, value, score)

    def with_sensitivity(self, sensitivity: float) -> Model:
        """The same scores under another cut."""
        model = Model(self._judge, sensitivity, self.size)
        if "patterns" in vars(self):
            vars(model).update(patterns=self.patterns)
        return model

    def to_dict(self) -> dict[str, Any]:
        """All of the model, ready for JSON."""
        return {
            "sensitivity": float(self.sensitivity),
            "size": self.size,
            "patterns": [pattern._state() for pattern in self.patterns],
            "judge": self._judge.state(),
        }

    @staticmethod
    def from_dict(state: dict[str, Any]) -> Model:
        """The reverse of `to_dict`. Anything else is a ValueError."""
        try:
            judge = Judge.restore(state["judge"])
            size = checked(state["size"], 0)
            model = Model(judge, checked_real(state["sensitivity"]), size)
            patterns = tuple(Pattern._restore(each, judge.noise) for each in state["patterns"])
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError) as error:
            raise ValueError(f"not a valid heresy model: {error!r}") from None
        vars(model).update(patterns=patterns)
        return model

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model as JSON. If that fails, a file already at `path` stays as it was."""
        from heresy import _storage

        _storage.write(path, "model", self.to_dict())

    def __reduce__(self) -> tuple[object, ...]:
        return Model.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Model of {self.size:,} values: {', '.join(map(str, self.patterns))}>"


def _model_of(sample: Sample, sensitivity: float) -> Model:
    return Model(learn(sample, RULE), sensitivity, sample.total)


def fit(values: _Values | Census, *, sensitivity: float = 0.5) -> Model:
    """Learns from a bag that may hold heretics, which are left out of what counts as normal.

    `values` is any iterable of str or bytes, read once and not kept, or a `Census`.
    `sensitivity` is between 0 and 1: the higher, the more values are heretics.
    """
    census = values if isinstance(values, Census) else Census(values)
    return _model_of(census._sample(), sensitivity)


def detect(values: _Values, *, sensitivity: float = 0.5, workers: int = 1) -> Verdict:
    """Finds the values that do not belong with the others: `fit(values).detect(values)`."""
    worker_count(workers)
    column = as_column(values)
    survey = Survey(column)
    model = _model_of(survey.sample, sensitivity)
    if survey.sample.level:
        del survey
        return model.detect(column, workers=workers)
    scores = np.empty(len(column))
    survey.score_all(model._judge, scores)
    return Verdict(model, column, scores)


def load(path: str | os.PathLike[str]) -> Model:
    """Reads a model that `Model.save` wrote. It runs no code from the file."""
    from heresy import _storage

    return Model.from_dict(_storage.read(path, "model"))
