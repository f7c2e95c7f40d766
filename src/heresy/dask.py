"""heresy on a Dask Series or Bag. Needs the `dask` extra.

Each partition is reduced to a census where it lies, and only censuses and the model travel.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from dask.bag.core import Bag
from dask.delayed import delayed

import heresy

if TYPE_CHECKING:
    from collections.abc import Iterable

__all__ = ["LazyVerdict", "census", "detect", "fit"]

_FAN_IN = 8  # censuses added in one task


@dataclass(frozen=True)
class LazyVerdict:
    """A model and three collections, of the input's kind and partitions, not yet computed."""

    model: heresy.Model
    scores: Any  # NaN where a value is missing
    mask: Any
    flagged: Any  # the heretics' values, in input order


def census(collection: Any) -> heresy.Census:
    """Computes the census of a Series or Bag, by a tree of additions."""
    _check(collection)
    parts = [delayed(heresy.Census)(partition) for partition in collection.to_delayed()]
    while len(parts) > 1:
        groups = [parts[start : start + _FAN_IN] for start in range(0, len(parts), _FAN_IN)]
        parts = [delayed(sum)(group[1:], group[0]) for group in groups]
    whole: heresy.Census = parts[0].compute()
    return whole


def fit(collection: Any, *, sensitivity: float = 0.5) -> heresy.Model:
    """Computes the model that `heresy.fit` would give for all the values in one place."""
    heresy.fit((), sensitivity=sensitivity)  # refuses a bad argument before the cluster works
    return heresy.fit(census(collection), sensitivity=sensitivity)


def detect(
    collection: Any, model: heresy.Model | None = None, *, sensitivity: float | None = None
) -> LazyVerdict:
    """Scores lazily, partition by partition. Without a model, it first computes one by `fit`."""
    _check(collection)
    if model is None:
        model = fit(collection, sensitivity=0.5 if sensitivity is None else sensitivity)
    elif sensitivity is not None:
        model = model.with_sensitivity(sensitivity)

    shared = delayed(model, traverse=False)  # one copy in the graph, however many partitions
    each_partition = collection.map_partitions
    if isinstance(collection, Bag):
        scores = each_partition(_score_items, shared)
        mask = scores.map(float(model.cut).__lt__)
        return LazyVerdict(model, scores, mask, each_partition(_flagged_items, shared))
    scores = each_partition(_score_series, shared, meta=(collection.name, "float64"))
    mask = scores > model.cut
    return LazyVerdict(model, scores, mask, collection[mask])


def _check(collection: Any) -> None:
    is_series = hasattr(collection, "to_delayed") and hasattr(collection, "to_frame")
    if not isinstance(collection, Bag) and not is_series:
        raise TypeError(
            f'got {type(collection).__name__}; pass a Dask Bag or Series, such as frame["name"]'
        )


def _score_series(series: Any, model: heresy.Model) -> Any:
    return type(series)(model.detect(series).scores, series.index, "float64", series.name)


def _score_items(items: Iterable[object], model: heresy.Model) -> list[float]:
    return list(model.detect(items).scores.tolist())


def _flagged_items(items: Iterable[object], model: heresy.Model) -> list[object]:
    values = list(items)
    return [values[index] for index in model.detect(values).mask.nonzero()[0]]
