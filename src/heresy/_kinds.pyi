UNICODE_VERSION: str
COUNT: int
NAMES: tuple[str, ...]
EXAMPLES: tuple[str, ...]

def shape(value: str | bytes) -> bytes: ...
def ranges(kind: int) -> list[tuple[int, int]]: ...
