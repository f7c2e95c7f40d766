from typing import final

from heresy._values.column import Column

@final
class ArrowColumn(Column): ...

@final
class ArrowStream: ...

@final
class ChunkedColumn(Column): ...

def open_arrow(values: object, keep: bool) -> Column: ...
