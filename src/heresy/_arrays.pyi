from typing import Any, final

from numpy.typing import NDArray

from heresy._column import Column

@final
class PaddedColumn(Column):
    def __init__(self, array: NDArray[Any]) -> None: ...

@final
class SlicedColumn(Column):
    def __init__(self, array: NDArray[Any]) -> None: ...
