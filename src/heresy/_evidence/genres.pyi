from typing import Any, final

__pyx_capi__: dict[str, object]  # the C functions in the .pxd

@final
class Genres:
    def state(self) -> dict[str, Any]: ...
    def restore(self, state: dict[str, Any]) -> None: ...
