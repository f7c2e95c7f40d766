"""Moves centres from where they crowd to where they are missed, which Lloyd's steps cannot do.

For points of length 1, a cluster's inertia is its size less the length of its sum. So the cost
of merging two clusters and the gain from splitting a third are both known exactly, and the trade
is made only if it lowers the inertia.
"""

from collections.abc import Iterator

import numpy as np

from heresy.vectors import _native
from heresy.vectors._lloyd import cluster_sums, lloyd
from heresy.vectors._matrix import Floats, Labels
from heresy.vectors._metrics import Metric, as_points
from heresy.vectors._pairwise import distances

SPLIT_MOVES = 2  # enough to part two distinct groups
LEAST_GAIN = 1e-9  # for each point: well above rounding error


def relocate_centres(points: Floats, labels: Labels, sums: Floats, sizes: Labels) -> Floats | None:
    """The clusters' sums after all trades, or None if not even the likeliest one pays."""
    traded, used = sums.copy(), set[int]()
    merges = _cheapest_merges(sums)
    tightness = _lengths(sums) / sizes
    excess_inertia = sizes * (np.sort(tightness)[len(sums) * 3 // 4] - tightness)
    for loosest in np.argsort(-excess_inertia, kind="stable").tolist():
        if loosest in used:
            continue
        merge = next((m for m in merges if loosest not in m[:2] and used.isdisjoint(m[:2])), None)
        if merge is None:
            break
        freed, kept, cost = merge
        halves = _split(points[labels == loosest])
        gain = _lengths(halves).sum() - _lengths(sums[loosest])
        if gain - cost <= LEAST_GAIN * len(points):
            break
        traded[kept] += sums[freed]
        traded[[loosest, freed]] = halves
        used |= {loosest, freed, kept}
    return traded if used else None


def _cheapest_merges(sums: Floats) -> Iterator[tuple[int, int, float]]:
    """Each cluster, the one whose centre is nearest, and the cost of merging them."""
    centres, partners = _directions(sums), np.empty(len(sums), np.intp)
    for span in _native.spans(len(sums), len(sums)):
        table = distances(centres[span], centres, Metric.COSINE)
        np.fill_diagonal(table[:, span], np.inf)
        partners[span] = table.argmin(axis=1)
    costs = _lengths(sums) + _lengths(sums[partners]) - _lengths(sums + sums[partners])
    for cluster in np.argsort(costs, kind="stable").tolist():
        yield cluster, int(partners[cluster]), costs[cluster]


def _split(points: Floats) -> Floats:
    """The sums of two halves, by a short 2-means from a point and the one least like it."""
    furthest = int(distances(points, points[:1], Metric.COSINE).argmax())
    labels = lloyd(
        points[[0, furthest]],
        assign=lambda centres: distances(points, centres, Metric.COSINE).argmin(axis=1),
        update=lambda labels, _: _directions(cluster_sums(points, labels, 2)),
        max_moves=SPLIT_MOVES,
    ).labels
    return cluster_sums(points, labels, 2)


def _directions(sums: Floats) -> Floats:
    return as_points(sums, Metric.COSINE)


def _lengths(sums: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.square(sums).sum(axis=-1))
    return lengths
