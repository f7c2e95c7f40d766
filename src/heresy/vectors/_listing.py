"""The k-means listing of Toby Segaran's Programming Collective Intelligence, on the kernels."""

import operator
import random
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from heresy.vectors import _native
from heresy.vectors._lloyd import NearestCentre, cluster_sums, lloyd
from heresy.vectors._matrix import LARGEST, Floats, Labels, as_matrix
from heresy.vectors._metrics import Metric, as_points, as_words
from heresy.vectors._pairwise import distances

ROUNDS = 100

Distance = Callable[[Any, Any], float]


def pearson(v1: Iterable[float], v2: Iterable[float]) -> float:
    """1 − r: 0 for vectors that rise and fall together, 2 for opposites, 1 if one is constant."""
    distance: float = _native.kernels.pearson(_entries(v1), _entries(v2), LARGEST)
    return distance


def tanimoto(v1: Iterable[object], v2: Iterable[object]) -> float:
    """1 − shared/either over the truthy entries, and 0 if neither vector has any."""
    distance: float = _native.kernels.tanimoto(_entries(v1), _entries(v2))
    return distance


def kcluster(
    rows: Sequence[Sequence[float]], distancefunc: Distance = pearson, k: int = 4
) -> list[list[int]]:
    """`k` lists of row indexes, some perhaps empty. `random.seed` reproduces a run.

    `distancefunc(centre, row)` may be any callable; `pearson` and `tanimoto` run natively.
    `heresy.vectors.kmeans` finds better clusters.
    """
    if not callable(distancefunc):
        raise TypeError(f"distancefunc must be callable, not {distancefunc!r}; pass k by name")
    if operator.index(k) < 1:
        raise ValueError(f"k must be at least 1, not {k}")
    matrix = as_points(as_matrix(rows, "rows"), Metric.EUCLIDEAN)
    if not len(matrix):
        return [[] for _ in range(k)]

    def means(labels: Labels, centres: Floats) -> Floats:
        sums = cluster_sums(matrix, labels, k)
        sizes = np.bincount(labels, minlength=k)[:, None]
        return np.divide(sums, sizes, out=centres.copy(), where=sizes > 0)

    low, high = matrix.min(axis=0), matrix.max(axis=0)
    draws = np.array([random.random() for _ in range(k * len(low))]).reshape(k, -1)
    labels = lloyd(
        draws * (high - low) + low,
        assign=_assignment(rows, matrix, distancefunc, k),
        update=means,
        max_moves=ROUNDS - 1,
    ).labels
    return [np.flatnonzero(labels == cluster).tolist() for cluster in range(k)]


def _assignment(
    rows: Sequence[Sequence[float]], matrix: Floats, distancefunc: Distance, k: int
) -> Callable[[Floats], Labels]:
    if distancefunc is pearson:
        nearest = NearestCentre(as_points(matrix, Metric.PEARSON), k, Metric.PEARSON)
        return lambda centres: nearest(as_points(centres, Metric.PEARSON))
    if distancefunc is tanimoto:
        words = as_words(matrix)
        return lambda centres: distances(words, as_words(centres), Metric.TANIMOTO).argmin(axis=1)

    originals = rows if isinstance(rows, Sequence | np.ndarray) else matrix.tolist()

    def call_back(centres: Floats) -> Labels:
        lists = centres.tolist()
        table = ([distancefunc(centre, row) for centre in lists] for row in originals)
        return np.array([found.index(min(found)) for found in table], np.intp)

    return call_back


def _entries(vector: Iterable[object]) -> tuple[object, ...]:
    """A snapshot that no other thread can change."""
    return tuple(vector.tolist() if isinstance(vector, np.ndarray) else vector)
