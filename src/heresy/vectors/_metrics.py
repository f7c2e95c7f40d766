"""The metrics, and the form that each needs its rows in."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from heresy._threads import run_chunks
from heresy.vectors import _native
from heresy.vectors._matrix import Floats, Matrix


class Metric(IntEnum):
    PEARSON = 0
    COSINE = 1
    EUCLIDEAN = 2
    TANIMOTO = 3

    @classmethod
    def named(cls, name: str) -> "Metric":
        if not isinstance(name, str) or name.upper() not in cls.__members__:
            choices = ", ".join(repr(metric.name.lower()) for metric in cls)
            raise ValueError(f"metric must be one of {choices}, not {name!r}")
        return cls[name.upper()]

    @property
    def angular(self) -> bool:
        """Whether only a row's direction matters."""
        return self in (Metric.PEARSON, Metric.COSINE)


def as_points(matrix: Matrix, metric: Metric, workers: int = 1) -> Floats:
    """Float64 rows: of length 1 for cosine, of mean 0 too for Pearson, 0 or 1 for Tanimoto."""
    if not metric.angular:
        return _doubles(matrix != 0 if metric is Metric.TANIMOTO else matrix)
    points = np.empty(matrix.shape)

    def standardise(span: slice) -> None:
        _native.kernels.standardise(_doubles(matrix[span]), points[span], metric is Metric.PEARSON)

    run_chunks(standardise, _native.spans(*matrix.shape), workers)
    return points


def as_words(matrix: Matrix, packed: bool = False) -> NDArray[np.uint64]:
    """Each row's truthy entries, or its bytes if it is `packed` already, 64 bits to a word."""
    if not packed:
        matrix = np.packbits(matrix.astype(bool, copy=False), axis=1)
    words = np.zeros((len(matrix), -(-matrix.shape[1] // 8)), np.uint64)
    words.view(np.uint8)[:, : matrix.shape[1]] = matrix
    return words


def _doubles(matrix: Matrix) -> Floats:
    doubles = np.ascontiguousarray(matrix, np.float64)
    return doubles if doubles.flags.aligned else doubles.copy()
