"""Checks what callers pass as rows."""

from collections.abc import Iterator, Sized
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from heresy.vectors import _native

Matrix = NDArray[Any]
Floats = NDArray[np.float64]
Labels = NDArray[np.intp]

LARGEST = 1e100  # sums of squares stay finite


def as_matrix(rows: ArrayLike, name: str) -> Matrix:
    """A 2-D array of booleans, integers or finite floats; not copied if it is one already."""
    source: Any = list(rows) if isinstance(rows, Iterator) else rows
    if isinstance(source, np.ndarray) and np.any(getattr(source, "mask", False)):
        raise ValueError(f"{name} has masked entries; fill them or drop their rows")
    try:
        matrix = np.asarray(source)
    except ValueError:
        _refuse_ragged(source, name)
        raise
    if matrix.shape == (0,):
        return np.empty((0, 0))
    if matrix.ndim != 2:
        found = f"{matrix.ndim}-D" if matrix.ndim else f"a {type(rows).__name__}"
        raise ValueError(f"{name} must be a 2-D array or a list of rows, not {found}")
    if len(matrix) and not matrix.shape[1]:
        raise ValueError(f"{name} has no columns")
    if matrix.dtype.kind == "O":
        try:
            matrix = matrix.astype(np.float64)
        except (TypeError, ValueError, OverflowError) as error:
            raise TypeError(f"{name} must hold real numbers: {error}") from None
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {matrix.dtype.type.__name__}")
    if matrix.dtype.kind == "f":
        _refuse_wild_entries(matrix, name)
    return matrix


def is_doubles(matrix: Matrix) -> bool:
    """Whether the kernels can read it as it is."""
    return matrix.dtype == np.float64 and matrix.flags.c_contiguous and matrix.flags.aligned


def as_doubles(matrix: Matrix) -> Floats:
    return matrix if is_doubles(matrix) else matrix.astype(np.float64, order="C")


def require_width(matrix: Matrix, name: str, width: int, owner: str) -> None:
    if len(matrix) and matrix.shape[1] != width:
        raise ValueError(f"{name} has {matrix.shape[1]} columns, but {owner} has {width}")


def _refuse_ragged(rows: Any, name: str) -> None:
    lengths = [len(row) if isinstance(row, Sized) else "none" for row in rows]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            raise ValueError(
                f"{name} is ragged: row {index} has length {length}, but row 0 has {lengths[0]}"
            ) from None


def _refuse_wild_entries(matrix: Matrix, name: str) -> None:
    for span in _native.spans(*matrix.shape):
        part = as_doubles(matrix[span])
        if not _native.kernels.all_within(part, LARGEST):
            row, column = np.argwhere(~(np.abs(part) <= LARGEST))[0]
            value = "NaN" if np.isnan(part[row, column]) else part[row, column]
            raise ValueError(
                f"{name} holds {value} at row {span.start + row}, column {column}; "
                f"entries must be finite, within ±{LARGEST:g}"
            )
