"""The article's two steps, classify and refine, and the merge loop as a SciPy linkage."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from functools import cached_property
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple, final, overload

import numpy as np

import heresy
from heresy import _core
from heresy._distance import matrices
from heresy._distance.costs import Costs
from heresy._distance.shapes import Shapes
from heresy._system.limits import needing_memory
from heresy._values.column import as_column
from heresy.distances import USE_DETECT, Value, check_method

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from heresy.distances import _Method

__all__ = ["Refinement", "Split", "classify", "linkage", "refine"]


class _Pair(NamedTuple):
    core: list[Any]
    rest: list[Any]


@final
class Split(_Pair):
    """The values that belong, and the others. It remembers its `costs`, for `refine`."""

    costs: Costs | None = None


def _split(core: list[Any], rest: list[Any], costs: Costs | None) -> Split:
    split = Split(core, rest)
    split.costs = costs
    return split


def merging_memory(items: int, job: str) -> AbstractContextManager[None]:
    size = 4 * matrices.pair_count(items) + _core.merge_bytes(items)
    return needing_memory(size, job, USE_DETECT)


def linkage(
    values_or_condensed: Iterable[Value] | ArrayLike,
    method: _Method = "average",
    *,
    costs: Costs | None = None,
    workers: int = 1,
) -> NDArray[np.float64]:
    """SciPy's linkage matrix, of strings or of a condensed matrix of any distances.

    Of equally close pairs, the one with the lowest cluster ids is merged first.
    """
    check_method(method)
    source: Any = values_or_condensed
    if _holds_numbers(source):
        if costs is not None:
            raise TypeError("costs apply to strings; these are distances already")
        return _link_condensed(np.asarray(source), method)
    shapes = Shapes(costs)
    ids = shapes.read(as_column(source))
    with merging_memory(len(ids), f"linkage of {len(ids):,} values"):
        distances = matrices.triangle(shapes, ids, workers)
        return _core.merge_items(distances, np.ones(len(ids)), method)[0]


def _holds_numbers(source: Any) -> bool:
    if isinstance(source, list | tuple):
        return bool(source) and all(issubclass(kind, Real) for kind in set(map(type, source)))
    return getattr(getattr(source, "dtype", None), "kind", None) in ("i", "u", "f")


def _link_condensed(distances: NDArray[Any], method: _Method) -> NDArray[np.float64]:
    count = (1 + math.isqrt(1 + 8 * distances.size)) // 2
    if distances.ndim != 1 or matrices.pair_count(count) != distances.size:
        raise ValueError(
            f"an array of shape {distances.shape} is not a condensed distance matrix, which is "
            "flat and holds n * (n - 1) / 2 numbers; heresy.vectors.pdist makes one from rows"
        )
    usable = distances.dtype in (np.int32, np.float64) and distances.flags.c_contiguous
    usable = usable and distances.flags.aligned
    size = _core.merge_bytes(count) + (0 if usable else 8 * distances.size)
    with needing_memory(size, f"linkage of {count:,} items", "cluster a sample of them"):
        if not usable:
            distances = _as_float64(distances)
        return _core.merge_items(distances, np.ones(count), method)[0]


def _as_float64(distances: NDArray[Any], chunk: int = 1 << 22) -> NDArray[np.float64]:
    """Copies in chunks, between which Ctrl-C is heard."""
    copy = np.empty(len(distances))
    for start in range(0, len(copy), chunk):
        copy[start : start + chunk] = distances[start : start + chunk]
    return copy


def classify(
    values: Iterable[Value],
    method: _Method = "average",
    *,
    costs: Costs | None = None,
    workers: int = 1,
) -> Split:
    """Merges the two closest classes until one, the core, holds more than half of all values.

    Values of one shape start as one class. Both parts keep the input's order.
    """
    check_method(method)
    column, shapes = as_column(values), Shapes(costs)
    distinct, counts, places = shapes.tally(shapes.read(column))
    half = len(column) / 2
    classes = distinct
    if counts.max(initial=0) <= half:  # or there is nothing to merge, however many the others are
        with merging_memory(len(distinct), f"classify of {len(distinct):,} distinct shapes"):
            distances = matrices.triangle(shapes, distinct, workers)
            _, classes = _core.merge_items(distances, counts.astype(float), method, half)
    in_core = (np.bincount(classes, counts) > half)[classes][places]
    core, rest = (_core.take(column, np.flatnonzero(part)) for part in (in_core, ~in_core))
    return _split(core, rest, costs)


def refine(split: Sequence[Iterable[Value]], *, costs: Costs | None = None) -> Refinement:
    """Moves the member of the rest that is closest to the core into it, until none is left.

    `split` is what `classify` returns, or any (core, rest) pair.
    """
    if isinstance(split, str | bytes) or len(split) != 2:
        raise TypeError("refine takes a (core, rest) pair, such as heresy.classify returns")
    costs = costs or getattr(split, "costs", None)
    core, rest, shapes = as_column(split[0]), as_column(split[1]), Shapes(costs)
    core_ids, core_counts, _ = shapes.tally(shapes.read(core))
    ids, counts, places = shapes.tally(shapes.read(rest))
    totals = matrices.totals(shapes, core_ids, core_counts, ids)
    order, totals = _core.refine_shapes(shapes, ids, counts.astype(float), totals, len(core))

    # A value adds nothing to the total of its own shape, so the others of that shape follow it.
    turns = np.argsort(order).astype(np.min_scalar_type(len(order)))[places]  # for a radix sort
    indices = np.argsort(turns, kind="stable")
    with np.errstate(invalid="ignore"):  # nothing is at any distance from an empty core
        distances = totals[turns[indices]] / np.arange(len(core), len(core) + len(rest))
    inside, outside = (_core.take(part, np.arange(len(part))) for part in (core, rest))
    return Refinement(_split(inside, outside, costs), indices, distances)


class Refinement(Sequence[Split]):
    """The candidate solutions, each made when asked for: `steps[k]` is the split after k moves.

    `order` holds the rest's values as they moved, `indices` where each stood in the rest, and
    `distances` the mean distance of each to the core that it joined.
    """

    def __init__(self, start: Split, indices: NDArray[np.intp], distances: NDArray[np.float64]):
        self._start = start
        self.indices = indices
        self.distances = distances
        self.order = [start.rest[index] for index in indices.tolist()]

    def __len__(self) -> int:
        return len(self.order) + 1

    @overload
    def __getitem__(self, index: int) -> Split: ...
    @overload
    def __getitem__(self, index: slice) -> list[Split]: ...
    def __getitem__(self, index: int | slice) -> Split | list[Split]:
        if isinstance(index, slice):
            return [self[moves] for moves in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no step {index} among {len(self)} candidate solutions")
        moves = index % len(self)
        core, rest = self._start
        left = np.sort(self.indices[moves:]).tolist()
        return _split(core + self.order[:moves], [rest[at] for at in left], self._start.costs)

    def __repr__(self) -> str:
        return (
            f"<Refinement of {len(self.order):,} values into a core of {len(self._start.core):,}>"
        )

    @cached_property
    def best(self) -> Split:
        """The candidate that differs from `detect` on the fewest values; the later, if two do."""
        core = self._start.core
        heretic = heresy.detect(core + self.order).mask[len(core) :]
        # Counted from those of the starting split: each move makes one more, or one fewer.
        disagreements = np.append(0, np.cumsum(np.where(heretic, 1, -1)))
        return self[int(np.flatnonzero(disagreements == disagreements.min())[-1])]
