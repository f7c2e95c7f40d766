"""The metrics, and the form that each needs its rows in."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from heresy._system.threads import run_chunks
from heresy.vectors import _native
from heresy.vectors._matrix import Floats, Matrix, as_doubles, is_doubles


class Metric(IntEnum):
    PEARSON = 0
    COSINE = 1
    EUCLIDEAN = 2
    TANIMOTO = 3

    @staticmethod
    def named(name: str) -> "Metric":
        if name not in _BY_NAME:
            raise ValueError(
                f"metric must be one of {', '.join(map(repr, _BY_NAME))}, not {name!r}"
            )
        return _BY_NAME[name]

    @property
    def angular(self) -> bool:
        """Whether only a row's direction matters."""
        return self in (Metric.PEARSON, Metric.COSINE)


_BY_NAME = {metric.name.lower(): metric for metric in Metric}


def as_points(matrix: Matrix, metric: Metric, workers: int = 1) -> Floats:
    """Float64 rows: of length 1 for cosine, of mean 0 too for Pearson, 0 or 1 for Tanimoto."""
    if metric is Metric.EUCLIDEAN and is_doubles(matrix):
        return matrix
    points = np.empty(matrix.shape)

    def convert(span: slice) -> None:
        part, out = matrix[span], points[span]
        if metric.angular:
            _native.kernels.standardise(as_doubles(part), out, metric is Metric.PEARSON)
        else:
            out[:] = part != 0 if metric is Metric.TANIMOTO else part

    run_chunks(convert, _native.spans(*matrix.shape), workers)
    return points


def as_words(matrix: Matrix, packed: bool = False) -> NDArray[np.uint64]:
    """Each row's truthy entries, or its bytes if it is `packed` already, 64 bits to a word."""
    count, width = matrix.shape
    if packed and count and width % 8 == 0 and matrix.flags.c_contiguous:
        return np.require(matrix.view(np.uint64), requirements="A")
    words = np.zeros((count, -(-width // (8 if packed else 64))), np.uint64)
    for span in _native.spans(count, width):
        part = matrix[span]
        if not packed:
            part = np.packbits(part.astype(bool, copy=False), axis=1)
        words[span].view(np.uint8)[:, : part.shape[1]] = part
    return words
