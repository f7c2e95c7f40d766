from collections.abc import Mapping
from typing import Self, final

__pyx_capi__: dict[str, object]  # the C functions in the .pxd

@final
class Costs:
    def __new__(
        cls,
        *,
        gap: int = 4,
        run: int = 1,
        related: int = 1,
        unrelated: int = 4,
        gaps: Mapping[str, int] | None = None,
        substitutions: Mapping[tuple[str, str], int] | None = None,
    ) -> Self: ...
    @property
    def gap(self) -> int: ...
    @property
    def run(self) -> int: ...
    @property
    def related(self) -> int: ...
    @property
    def unrelated(self) -> int: ...
