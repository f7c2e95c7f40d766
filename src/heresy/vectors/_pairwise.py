"""Distances between all pairs of rows."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from heresy._system.limits import needing_memory
from heresy._system.threads import run_chunks
from heresy.vectors import _native
from heresy.vectors._matrix import Floats, Matrix, as_matrix, require_width
from heresy.vectors._metrics import Metric, as_points, as_words

CELLS_PER_PANEL = 1 << 16  # fits a core's own cache
TERMS_PER_BLOCK = 1 << 25  # a few milliseconds
FEW = 16  # with fewer queries, copying the choices into panels would be most of the work


def cdist(
    queries: ArrayLike,
    choices: ArrayLike,
    metric: str = "pearson",
    *,
    packed: bool = False,
    workers: int = 1,
) -> Floats:
    """The distance from every query to every choice, as a 2-D array.

    `metric` is "pearson", "cosine", "euclidean" or "tanimoto". With `packed`, Tanimoto rows
    are uint8 with eight bits to an entry, as `numpy.packbits` gives them.
    """
    kind = Metric.named(metric)
    first, second = as_matrix(queries, "queries"), as_matrix(choices, "choices")
    if len(first):
        require_width(second, "choices", first.shape[1], "queries")
    job = f"cdist of {len(first):,} by {len(second):,} rows"
    with needing_memory(8 * len(first) * len(second), job, "pass fewer queries at a time"):
        first, second = (_prepare(side, kind, packed, workers) for side in (first, second))
        return distances(first, second, kind, workers)


def pdist(
    rows: ArrayLike, metric: str = "pearson", *, packed: bool = False, workers: int = 1
) -> Floats:
    """The distance between every two rows, in the condensed form that `heresy.linkage` takes."""
    kind = Metric.named(metric)
    matrix = as_matrix(rows, "rows")
    pairs = len(matrix) * (len(matrix) - 1) // 2
    instead = "heresy.vectors.kmeans clusters rows in linear memory"
    with needing_memory(8 * pairs, f"pdist of {len(matrix):,} rows", instead):
        out = np.empty(pairs)
        prepared = _prepare(matrix, kind, packed, workers)
    _fill(out, prepared, prepared, kind, workers, condensed=True)
    return out


def distances(queries: Matrix, choices: Matrix, metric: Metric, workers: int = 1) -> Floats:
    """`cdist` of rows that are points already, or words for Tanimoto."""
    if len(queries) < FEW < len(choices):
        return np.ascontiguousarray(distances(choices, queries, metric, workers).T)
    out = np.empty((len(queries), len(choices)))
    _fill(out.reshape(-1), queries, choices, metric, workers, condensed=False)
    return out


def _prepare(matrix: Matrix, metric: Metric, packed: bool, workers: int) -> Matrix:
    if packed and metric is not Metric.TANIMOTO:
        raise ValueError("packed=True needs metric='tanimoto'")
    if packed and len(matrix) and matrix.dtype != np.uint8:
        raise TypeError(f"packed rows must be uint8, as from numpy.packbits, not {matrix.dtype}")
    if metric is Metric.TANIMOTO:
        return as_words(matrix, packed)
    return as_points(matrix, metric, workers)


def _fill(
    out: Floats, queries: Matrix, choices: Matrix, metric: Metric, workers: int, *, condensed: bool
) -> None:
    width = max(choices.shape[1], 8)  # storing a distance costs about as much as eight terms
    across = max(8, min(CELLS_PER_PANEL // width // 8 * 8, len(choices)))
    blocks = [
        (rows.start, rows.stop, columns.start, columns.stop)
        for rows in _native.spans(len(queries), across * width, TERMS_PER_BLOCK)
        for columns in _native.spans(len(choices), 1, across)
        if not condensed or columns.stop > rows.start + 1
    ]
    fill = partial(_native.kernels.fill_distances, metric, queries, choices, out, condensed)
    run_chunks(fill, blocks, workers)
