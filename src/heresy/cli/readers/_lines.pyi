from collections.abc import Callable

from typing_extensions import disjoint_base

from heresy.cli._records import Records

MAX_RECORD: int
TOO_LONG: str

@disjoint_base
class LineParser:
    def feed(self, chunk: bytes, records: Records) -> None: ...

@disjoint_base
class JsonLines(LineParser):
    def __init__(self, decode: Callable[[str], object]) -> None: ...

def json_fault(error: Exception) -> str: ...
