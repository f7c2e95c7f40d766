__pyx_capi__: dict[str, object]  # the C functions in the .pxd
UNICODE_VERSION: str
COUNT: int
NAMES: tuple[str, ...]
EXAMPLES: tuple[str, ...]

def shape_of(value: str | bytes) -> bytes: ...
def ranges(kind: int) -> list[tuple[int, int]]: ...
