"""Lloyd's algorithm ("Least squares quantization in PCM", 1982), and steps for it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from heresy._system.threads import run_chunks, worker_count
from heresy.vectors import _native
from heresy.vectors._matrix import Floats, Labels
from heresy.vectors._metrics import Metric

TERMS_PER_CHUNK = 1 << 28  # a few milliseconds
TERMS_PER_THREAD = 1 << 26  # less than this is done sooner than a thread is started


class Outcome(NamedTuple):
    labels: Labels
    centres: Floats
    moves: int
    converged: bool


def lloyd(
    centres: Floats,
    *,
    assign: Callable[[Floats], Labels],
    fill_empty: Callable[[Labels, Floats], None] = lambda labels, centres: None,
    update: Callable[[Labels, Floats], Floats],
    max_moves: int,
) -> Outcome:
    """Assigns rows and moves centres in turn, until no row changes cluster.

    `fill_empty` may change the labels and the centres in place. A run that is cut short ends on
    an assignment too, not on a move.
    """
    previous = None
    moves = 0
    while True:
        labels = assign(centres)
        fill_empty(labels, centres)
        converged = previous is not None and np.array_equal(labels, previous)
        if converged or moves == max_moves:
            return Outcome(labels, centres, moves, converged)
        previous, centres = labels, update(labels, centres)
        moves += 1


def cluster_sums(points: Floats, labels: Labels, k: int) -> Floats:
    """Adds the points in order, and so rounds just as a Python loop does."""
    sums = np.zeros((k, points.shape[1]))
    for span in _native.spans(*points.shape):
        _native.kernels.add_rows(points[span], labels[span], sums)
    return sums


class NearestCentre:
    """Finds each point's first nearest centre; the less they moved since last time, the sooner."""

    def __init__(self, points: Floats, k: int, metric: Metric, workers: int = 1) -> None:
        count, width = points.shape
        self._labels = np.zeros(count, np.intp)
        self._workers = worker_count(workers)
        self._terms_per_point = max(k, 16) * max(width, 16)
        self._measured = count
        # Sketches are most precise near their origin, and Euclidean distances let it move.
        origin = np.zeros(width)
        if metric is Metric.EUCLIDEAN:
            origin = np.median(points[:: count // 32 + 1], axis=0)
        self._search = _native.kernels.Nearest(metric, points, origin, self._labels, k)
        sketch = self._search.sketch_rows
        run_chunks(lambda span: sketch(span.start, span.stop), _native.spans(count, width), workers)

    def __call__(self, centres: Floats) -> Labels:
        count, cost, assign = len(self._labels), self._terms_per_point, self._search.assign
        threads = min(self._workers, 1 + self._measured * cost // TERMS_PER_THREAD)
        chunks = _native.spans(count, cost, min(TERMS_PER_CHUNK, -(-count // threads) * cost))
        self._search.move_centres(centres)
        self._measured = sum(
            run_chunks(lambda span: assign(span.start, span.stop), chunks, threads)
        )
        return self._labels.copy()
