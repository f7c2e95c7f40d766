"""Judges one part of a URL, by the site's characters and by the field's own model."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from heresy.cli._records import Cells
from heresy.cli.judges import Judge, Scores, is_regular
from heresy.cli.urls import characters
from heresy.cli.urls._marks import find_marks, score_marks

if TYPE_CHECKING:
    from heresy import Model


class PartJudge(Judge):
    """Slugs, file names and searches honestly take any form, so there the model's word counts
    for half, which is below the usual cut. Even in a regular field, it ranks below rare marks.
    """

    def __init__(self, model: Model | None, weights: characters.Weights, *, is_path: bool) -> None:
        self.model = model
        self._weights = weights
        regular = model is not None and is_regular(model)
        self._scale = [0, 0.5, 0.7] if regular else [0, 0.25, 0.5]

    def scores(self, cells: Cells, cut: float) -> Scores:
        scores = score_marks(cells, self._weights)
        if self.model is not None and self._scale[-1] > cut:
            structure = np.interp(self.model.detect(cells).scores, [0, 0.5, 1], self._scale)
            np.fmax(scores, structure, out=scores)
        return scores

    def explain(self, value: bytes, cut: float) -> tuple[str, tuple[int, int]]:
        if self.model is None or any(self._weights[find_marks(value)] > cut):
            return characters.explain(value, self._weights, cut)
        return super().explain(value, cut)
