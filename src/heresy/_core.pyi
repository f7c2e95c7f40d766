from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from heresy._distance.costs import Costs
from heresy._distance.shapes import Shapes, _Ids
from heresy._values.column import Column

_Floats: TypeAlias = NDArray[np.float64]

LINKAGES: dict[str, int]

def char_distance(a: str | bytes, b: str | bytes, costs: Costs | None) -> int: ...
def string_distance(a: str | bytes, b: str | bytes, costs: Costs | None) -> int: ...
def merge_bytes(count: int) -> int: ...
def merge_items(
    distances: NDArray[np.int32] | _Floats,
    weights: _Floats,
    method: str,
    stop_weight: float = ...,
    stop_weight_per_class: float = ...,
) -> tuple[_Floats, _Ids]: ...
def refine_shapes(
    shapes: Shapes, ids: _Ids, weights: _Floats, totals: _Floats, core_weight: float
) -> tuple[_Ids, _Floats]: ...
def take(column: Column, indices: _Ids) -> list[Any]: ...
