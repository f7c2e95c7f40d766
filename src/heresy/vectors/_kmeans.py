"""k-means, with the centre update that suits each metric."""

import operator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from heresy._system.threads import run_chunks
from heresy.vectors import _native
from heresy.vectors._lloyd import NearestCentre, lloyd
from heresy.vectors._matrix import Floats, Labels, as_doubles, as_matrix, require_width
from heresy.vectors._metrics import Metric, as_points
from heresy.vectors._relocation import relocate_centres
from heresy.vectors._starts import starts

ROUNDING = 2e-15  # the most, relatively, by which the mean of equal rows differs from them


@dataclass(frozen=True, eq=False)
class Clustering:
    """What `kmeans` found."""

    labels: Labels
    """Each row's cluster, from 0 to k − 1."""
    centers: Floats
    """One row for each cluster."""
    inertia: float
    """The rows' total distance to their centres; for Euclidean, of squared distances."""
    metric: str
    n_iter: int
    """How many times the centres moved."""
    converged: bool
    """False if `max_iter` ended the run."""

    def predict(self, rows: ArrayLike, *, workers: int = 1) -> Labels:
        """The first nearest centre of each row."""
        matrix, metric = as_matrix(rows, "rows"), Metric.named(self.metric)
        centres = as_doubles(self.centers)
        require_width(matrix, "rows", centres.shape[1], "each centre")
        if not len(matrix):
            return np.empty(0, np.intp)
        points = as_points(matrix, metric, workers)
        return NearestCentre(points, len(centres), metric, workers)(centres)


def kmeans(
    rows: ArrayLike,
    k: int,
    metric: str = "pearson",
    *,
    seed: int | None = 0,
    n_init: int = 1,
    init: str | ArrayLike = "k-means++",
    max_iter: int = 300,
    relocate: bool = True,
    workers: int = 1,
) -> Clustering:
    """Splits the rows into `k` clusters, none of them empty.

    `metric` is "pearson", "cosine", "euclidean" or "tanimoto". `init` is "k-means++", "random"
    or `k` centres. Of `n_init` runs, the one with the least inertia is returned. The result
    depends on `seed` (None for a fresh one), and never on `workers`. With `relocate`, Pearson
    and cosine also merge two clusters and split a third where that lowers the inertia.
    """
    kind = Metric.named(metric)
    for name, value in ("k", k), ("n_init", n_init), ("max_iter", max_iter):
        if operator.index(value) < 1:
            raise ValueError(f"{name} must be at least 1, not {value}")
    matrix = as_matrix(rows, "rows")
    if k > len(matrix):
        raise ValueError(f"k is {k}, but the number of rows is only {len(matrix)}")
    points = as_points(matrix, kind, workers)
    nearest = NearestCentre(points, k, kind, workers)

    def run(start: Floats) -> Clustering:
        clusters = _Clusters(points, k, kind, relocate, workers)
        labels, centres, moves, converged = lloyd(
            start,
            assign=nearest,
            fill_empty=clusters.fill_empty,
            update=clusters.centres,
            max_moves=max_iter,
        )
        inertia = float(clusters.losses(labels, centres).sum())
        return Clustering(labels, centres, inertia, metric, moves, converged)

    runs = map(run, starts(init, points, k, kind, seed=seed, count=n_init, workers=workers))
    return min(runs, key=operator.attrgetter("inertia"))


class _Clusters:
    """The rule for empty clusters and the centre update, for one run."""

    def __init__(
        self, points: Floats, k: int, metric: Metric, relocate: bool, workers: int
    ) -> None:
        self.points, self.metric, self.workers = points, metric, workers
        self.spans = _native.spans(*points.shape)
        self.sizes = np.zeros(k, np.intp)
        self.sums = _native.kernels.RunningSums(points, self.sizes)
        self.moves = 0
        self.next_relocation = 1 if relocate and metric.angular and k > 2 else None

    def fill_empty(self, labels: Labels, centres: Floats) -> None:
        """Counts the points, and gives each empty cluster the worst served that can be spared."""
        self._count(labels)
        if self.sizes.all():
            return
        losses = self.losses(labels, centres)
        if self.metric.angular:
            losses[~self.points.any(axis=1)] = -1  # no centre would serve these better
        worst_first = iter(np.argsort(-losses, kind="stable"))
        spare = self.sizes - 1
        for cluster in np.flatnonzero(self.sizes == 0):
            point = next(point for point in worst_first if spare[labels[point]] > 0)
            spare[labels[point]] -= 1
            labels[point], centres[cluster] = cluster, self.points[point]
        self._count(labels)

    def centres(self, labels: Labels, previous: Floats) -> Floats:
        """The means of the points that `fill_empty` counted, at length 1 for an angular metric."""
        centres = self.sums.means()
        self.moves += 1
        if self.moves == self.next_relocation:
            sums = centres * self.sizes[:, None]
            traded = relocate_centres(self.points, labels, sums, self.sizes)
            centres = centres if traded is None else traded
            # Attempts thin out once they stop paying.
            self.next_relocation = 3 * self.moves if traded is None else self.moves + 1
        if self.metric.angular:
            centres = as_points(centres, Metric.COSINE)
        # Without this, equal rows would chase rounding errors from one cluster to another.
        unmoved = np.abs(centres - previous) <= ROUNDING * np.abs(previous)
        return np.where(unmoved, previous, centres)

    def losses(self, labels: Labels, centres: Floats) -> Floats:
        out = np.empty(len(labels))

        def measure(span: slice) -> None:
            _native.kernels.losses(self.metric, self.points[span], centres, labels[span], out[span])

        run_chunks(measure, self.spans, self.workers)
        return out

    def _count(self, labels: Labels) -> None:
        for span in self.spans:
            self.sums.follow(labels, span.start, span.stop)
