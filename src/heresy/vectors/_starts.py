"""Where k-means puts its centres to begin with."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from heresy.vectors._matrix import Floats, as_doubles, as_matrix, require_width
from heresy.vectors._metrics import Metric, as_points, as_words
from heresy.vectors._pairwise import distances


def starts(
    init: str | ArrayLike,
    points: Floats,
    k: int,
    metric: Metric,
    *,
    seed: int | None,
    count: int,
    workers: int,
) -> Iterator[Floats]:
    """The centres for each of `count` runs, or for one run if `init` gives them."""
    if not isinstance(init, str):
        yield _given(init, points.shape[1], k, metric)
        return
    if init not in ("k-means++", "random"):
        raise ValueError(f"init must be 'k-means++', 'random' or k centres, not {init!r}")
    generator = np.random.default_rng(seed)
    for _ in range(count):
        if init == "random":
            yield points[generator.choice(len(points), k, replace=False)]
        else:
            yield points[_spread_out(points, k, metric, generator, workers)]


def _given(init: ArrayLike, width: int, k: int, metric: Metric) -> Floats:
    centres = as_matrix(init, "init")
    if len(centres) != k:
        raise ValueError(f"init has {len(centres)} centres, but k is {k}")
    require_width(centres, "init", width, "rows")
    if metric is Metric.TANIMOTO:  # shares stay, so that one run's centres can start another
        return as_doubles(np.where((centres < 0) | (centres > 1), 1, centres))
    return as_points(centres, metric).copy()


def _spread_out(
    points: Floats, k: int, metric: Metric, generator: "np.random.Generator", workers: int
) -> list[int]:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007), in O(rows × k × log k × width).

    Each centre is the best of a few points, drawn in proportion to their loss so far.
    """
    rows = as_words(points) if metric is Metric.TANIMOTO else points
    trials = 2 + int(math.log(k))
    # A point with no direction is as far from itself as from the rest, so it is never drawn.
    weights = points.any(axis=1).astype(float) if metric.angular else np.ones(len(points))
    losses = np.where(weights, np.inf, 0)
    chosen: list[int] = []
    for _ in range(k):
        ladder = np.cumsum(losses if chosen else weights)
        draws = generator.random(trials if chosen else 1) * ladder[-1]
        drawn = np.searchsorted(ladder[:-1], draws, side="right")
        table = distances(rows[drawn], rows, metric, workers)
        if metric is Metric.EUCLIDEAN:
            table *= table
        best = np.minimum(table, losses, out=table).sum(axis=1).argmin()
        chosen.append(drawn[best])
        losses = table[best]
    return chosen
