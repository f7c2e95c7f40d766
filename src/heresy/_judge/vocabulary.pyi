from typing import Any, final

__pyx_capi__: dict[str, object]  # the C functions in the .pxd

ENCODING: tuple[str, str]

@final
class Vocabulary:
    def state(self) -> dict[str, Any]: ...
    @staticmethod
    def restore(state: dict[str, Any]) -> Vocabulary: ...
