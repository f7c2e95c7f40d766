from typing import final

import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import Cells

@final
class Witnesses:
    def choose(
        self, urls: Cells, statuses: Cells | None, clients: Cells | None, records: int
    ) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
