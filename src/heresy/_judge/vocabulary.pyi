from typing import Any, final

ENCODING: tuple[str, str]

@final
class Vocabulary:
    def state(self) -> dict[str, Any]: ...
    @staticmethod
    def restore(state: dict[str, Any]) -> Vocabulary: ...
