import numpy as np
from numpy.typing import NDArray

from heresy.cli._records import Cells

PUNCTUATION: str
MARKS: tuple[str, ...]

def find_marks(value: bytes) -> list[int]: ...
def count_marks(cells: Cells, counted: NDArray[np.uint8]) -> NDArray[np.int64]: ...
def score_marks(cells: Cells, weights: NDArray[np.float64]) -> NDArray[np.float64]: ...
