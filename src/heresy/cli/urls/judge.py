"""Judges one part of a URL, by the site's characters and by the field's own model."""

import numpy as np

from heresy.cli import forms
from heresy.cli._records import Cells
from heresy.cli.judges import Judge, Scores
from heresy.cli.urls import characters
from heresy.cli.urls._marks import find_marks, score_marks
from heresy.model import Model

# What the model's scores of 0, 0.5 and 1 count for. Even at best they rank below sharp marks.
TRUSTED = (0, 0.5, 0.7)
DOUBTED = (0, 0.25, 0.5)  # slugs, file names and searches honestly take any form


class PartJudge(Judge):
    def __init__(self, model: Model | None, weights: characters.Weights, *, is_path: bool) -> None:
        super().__init__(model)
        self._weights = weights
        has_one_form = forms.is_numbered if is_path else forms.is_regular
        self._scale = TRUSTED if has_one_form(self.patterns) else DOUBTED

    def is_mixed(self) -> bool:
        return False

    def is_serious(self, flagged_share: float) -> bool:
        return True

    def scores(self, cells: Cells, cut: float) -> Scores:
        scores = score_marks(cells, self._weights)
        if self.model is not None and self._scale[-1] > cut:
            structure = np.interp(super().scores(cells, cut), (0, 0.5, 1), self._scale)
            np.fmax(scores, structure, out=scores)
        return scores

    def explain(self, value: bytes, cut: float) -> tuple[str, tuple[int, int]]:
        if self.model is None or any(self._weights[find_marks(value)] > cut):
            return characters.explain(value, self._weights, cut)
        return super().explain(value, cut)
