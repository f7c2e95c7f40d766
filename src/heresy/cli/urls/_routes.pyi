from typing import final

import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import Cells

HOST: int
SEGMENT: int
NAMES: int
PARAMETER: int
FRAGMENT: int
KINDS: int
ROOT: int
MAX_ROUTES: int
MAX_DEPTH: int
MAX_TEXT: int
MAX_PARAMETERS: int
FEW_SIBLINGS: int
FEW_HOSTS: int

@final
class Routes:
    def __len__(self) -> int: ...
    def describe(self, route: int) -> tuple[int, int, bytes, int]: ...
    def add(self, parent: int, kind: int, text: bytes) -> int | None: ...
    def close(self, parent: int, kind: int) -> None: ...
    def split(
        self,
        urls: Cells,
        wanted: NDArray[np.uint8] | None = None,
        *,
        grow: bool = False,
        depth: int = -1,
    ) -> dict[int, Cells]: ...
