from typing import Any, final

from heresy._judge.profile import Profile

@final
class Formats:
    def state(self) -> dict[str, Any]: ...
    @staticmethod
    def restore(state: dict[str, Any], profile: Profile) -> Formats: ...
