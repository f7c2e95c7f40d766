from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from heresy._distance.costs import Costs
from heresy._values.column import Column

_Ids: TypeAlias = NDArray[np.intp]

@final
class Shapes:
    def __new__(cls, costs: Costs | None) -> Self: ...
    def __len__(self) -> int: ...
    def read(self, column: Column) -> _Ids: ...
    def tally(self, ids: _Ids) -> tuple[_Ids, _Ids, _Ids]: ...
