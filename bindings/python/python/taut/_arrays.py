"""Turns what callers pass into the plain arrays that the native module reads."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InvalidInputError

Floats = NDArray[np.float64]


def numbers(value: Any) -> NDArray[Any]:
    """An array of real numbers, of any type and layout."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise InvalidInputError(f"the rows of {reprlib.repr(value)} differ in length") from None
    if array.dtype.kind in "biuf":
        return array
    # Fractions, decimals and whole numbers past 64 bits arrive as objects.
    if array.dtype.kind == "O" and all(hasattr(item, "__float__") for item in array.flat):
        return array.astype(np.float64)
    raise TypeError(f"expected real numbers, but got {reprlib.repr(value)}")


def floats(value: Any, masked: float = np.nan) -> Floats:
    """A new array of doubles, row after row, with `masked` for the entries that a mask hides."""
    array = np.array(numbers(value), dtype=np.float64, order="C")
    if isinstance(value, np.ma.MaskedArray):
        array[np.ma.getmaskarray(value)] = masked
    return array


def pairs(value: Any) -> Floats:
    """An array with an x and a y in each row."""
    array = floats(value)
    if array.shape == (0,):
        return array.reshape(0, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise InvalidInputError(f"points must have the shape (n, 2), but these have {array.shape}")
    return array


def column(value: Any) -> Floats:
    """One number for all rows, or one for each."""
    array = np.atleast_1d(floats(value))
    if array.ndim != 1:
        raise InvalidInputError(f"expected a number or the shape (n,), but got {array.shape}")
    return array


def integers(value: Any) -> list[int]:
    """One whole number or many. A mask of booleans is refused, as it would pass for 0s and 1s."""
    array = np.atleast_1d(numbers(value))
    if array.ndim != 1 or array.dtype.kind == "b" or not np.isfinite(array).all() or any(array % 1):
        raise InvalidInputError(f"expected whole numbers, but got {reprlib.repr(value)}")
    return [int(item) for item in array.tolist()]


def cells(blocked: Any, costs: Any) -> NDArray[Any]:
    """A grid's rows: true where blocked or, if there are costs, those with infinity there."""
    if blocked is None:
        return _table("costs", floats(costs, masked=np.inf))
    walls = _table("blocked", np.ascontiguousarray(numbers(blocked) != 0))
    if isinstance(blocked, np.ma.MaskedArray):
        walls |= np.ma.getmaskarray(blocked)
    if costs is None:
        return walls
    table = cells(None, costs)
    if table.shape != walls.shape:
        raise InvalidInputError(f"blocked has the shape {walls.shape}, but costs {table.shape}")
    table[walls] = np.inf
    return table


def _table(name: str, array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim != 2:
        raise InvalidInputError(f"{name} must have the shape (height, width), not {array.shape}")
    return array
