from typing import Any, Self, final

from numpy.typing import NDArray

from heresy._values.column import Column

@final
class PaddedColumn(Column):
    def __new__(cls, array: NDArray[Any]) -> Self: ...

@final
class SlicedColumn(Column):
    def __new__(cls, array: NDArray[Any]) -> Self: ...
