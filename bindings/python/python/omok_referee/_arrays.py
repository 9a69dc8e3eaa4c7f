"""Any array as the contiguous bytes that the Rust code reads."""

import math
import os
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import BoardError, OptionError
from ._results import point_class

# Stands for a value that no byte holds, such as 257 or 0.5. The Rust code refuses it in its turn.
_UNFIT = 127

# These stones only settle a doubt: the values already mean that, and need no converting.
AS_THEY_ARE = "1,-1"


def as_array(values: ArrayLike) -> NDArray[Any]:
    """The values as an array, which is not copied if it is one already."""
    if isinstance(values, np.ma.MaskedArray) and values.mask.any():
        raise BoardError("the array has masked cells; give them a value with filled()")
    try:
        return np.asarray(values)
    except ValueError as error:
        raise BoardError(_uneven(values) or str(error)) from None


def _uneven(values: Any) -> str | None:
    """Names the first item that is longer or shorter than those before it."""
    lengths = [len(item) if hasattr(item, "__len__") else 0 for item in values]
    for index, length in enumerate(lengths):
        if length != lengths[0]:
            return f"item {index} has length {length}, but those before it have {lengths[0]}"
    return None


def is_bytes(array: NDArray[Any]) -> bool:
    return array.dtype.kind in "iu" and array.itemsize == 1


def narrow(array: NDArray[Any], stones: str | None = None, first: int = 0) -> NDArray[Any]:
    """The cells as C-contiguous bytes. No value is rounded or wrapped into a valid one."""
    if stones is not None and stones != AS_THEY_ARE:
        return _translated(array, stones, first)
    if is_bytes(array):
        return np.ascontiguousarray(array)
    if array.dtype.kind == "O":
        return np.fromiter(map(_narrow_object, array.flat), np.int8).reshape(array.shape)
    if array.dtype.kind not in "biuf":
        raise BoardError(f"cells must be integers or floats, not {array.dtype}")
    with np.errstate(invalid="ignore", over="ignore"):
        cells = array.astype(np.int8, order="C")
        changed = cells != array
    if changed.any():
        cells[changed] = _UNFIT
    return cells


def _translated(array: NDArray[Any], stones: str, first: int) -> NDArray[np.uint8]:
    """One board, or those of a batch from `first` on. Empty is by default 0, or else -1."""
    try:
        values = [int(value) for value in stones.split(",")]
    except ValueError:
        values = []
    if len(values) == 2:
        values.append(-1 if 0 in values else 0)
    if not len(values) == len(set(values)) == 3:
        raise OptionError('for an array, stones are two or three different numbers, as in "0,1,-1"')
    black, white, empty = (array == value for value in values)
    if not (known := black | white | empty).all():
        *boards, row, col = at = np.argwhere(~known)[0].tolist()
        place = "".join(f"board {first + board}, " for board in boards) + f"row {row}, column {col}"
        error = BoardError(f"{place} holds {array[tuple(at)]}, which is none of stones={stones!r}")
        error.board = first + boards[0] if boards else None
        error.point = point_class(array.shape[-1])(row, col)
        raise error
    return np.ascontiguousarray(black.view(np.uint8) + white.view(np.uint8) * np.uint8(2))


def _narrow_object(value: object) -> int:
    is_number = isinstance(value, int | float | np.integer | np.floating)
    return next((cell for cell in (0, 1, 2, -1) if is_number and value == cell), _UNFIT)


def square(source: Any, stones: str | None) -> tuple[NDArray[Any], NDArray[Any]] | str:
    """One board's bytes and the array that they were made from, or its text if it is symbols."""
    array = as_array(source)
    if array.ndim == 0:
        hint = "; use read_boards" if isinstance(source, os.PathLike) else ""
        hint = f"; use size={source}" if type(source) is int else hint
        raise TypeError(f"expected text, rows or an array, not {type(source).__name__}{hint}")
    if array.dtype.kind == "U" and array.ndim <= 2:
        rows = array.tolist()
        if array.ndim == 2:
            rows = [" ".join(cell.strip() or "." for cell in row) for row in rows]
        return "\n".join(rows)
    side = math.isqrt(array.size)
    if array.shape not in ((side, side), (side * side,)):
        raise BoardError(f"a board must have the shape (size, size), not {array.shape}")
    array = array.reshape(side, side)
    if stones is not None and array.dtype.kind == "O":
        return str(array.tolist())
    return narrow(array) if stones is None else _translated(array, stones, 0), array


def fill_planes(out: NDArray[Any], write: Callable[[NDArray[Any]], None]) -> NDArray[Any]:
    """Fills an array of any type and order through `write`, which takes only bytes or `float32`."""
    is_byte = out.itemsize == 1
    if out.flags.c_contiguous and (is_byte or out.dtype == np.float32):
        write(out.view(np.uint8) if is_byte else out)
    else:
        out[...] = fill_planes(np.empty(out.shape, np.uint8), write)
    return out
