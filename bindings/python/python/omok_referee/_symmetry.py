"""The eight ways to turn or mirror a board, for whatever is laid out like one."""

import math
from enum import IntEnum
from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._errors import BoardError, OffBoardError
from ._results import Point


@cache
def _images(size: int) -> NDArray[np.intp]:
    """The last action is the pass."""
    return np.array([[*images, size * size] for images in _native.images(size)])


def _with_items(value: object) -> tuple[object, ...]:
    return (value, *value) if isinstance(value, list | tuple | _native.PointSet) else (value,)


class Symmetry(IntEnum):
    """A turn or a mirror, numbered in the order of `Board.symmetries`. Turns are clockwise."""

    IDENTITY = 0
    ROTATE_90 = 1
    ROTATE_180 = 2
    ROTATE_270 = 3
    FLIP_LEFT_RIGHT = 4
    FLIP_TOP_BOTTOM = 5
    TRANSPOSE = 6
    ANTI_TRANSPOSE = 7

    @property
    def inverse(self) -> "Symmetry":
        """The symmetry that undoes this one."""
        turns = {Symmetry.ROTATE_90: Symmetry.ROTATE_270, Symmetry.ROTATE_270: Symmetry.ROTATE_90}
        return turns.get(self, self)

    def move(self, move: Any, size: int | None = None) -> Point | Literal["pass"]:
        """Where a point in any form goes. A pass stays a pass. The size is as for `to_action`."""
        side = getattr(move, "_size", 15) if size is None else size
        return _native.from_action(_images(side)[self, _native.to_action(move, side)], side)

    def actions(self, actions: ArrayLike, size: int = 15) -> NDArray[np.intp]:
        """Where an action goes, or each of an array of them."""
        if any(isinstance(one, Point) for one in _with_items(actions)):
            raise TypeError("a point is no action; use `move` for points")
        images, array = _images(size)[self], np.asarray(actions)
        if array.dtype.kind not in "iu" and array.size:
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if (off := array[(array < 0) | (array >= len(images))]).size:
            raise OffBoardError(f"action {off[0]} is off the {size}x{size} board")
        return np.take(images, array.astype(np.intp))

    def policy(self, values: ArrayLike) -> NDArray[Any]:
        """A copy of an array whose last axis has a value for each action. One value more, for a
        pass, stays last."""
        array = np.asarray(values)
        length = array.shape[-1] if array.ndim else 0
        size = math.isqrt(length)
        if length - size * size > 1:
            raise BoardError(
                f"a policy has size * size values, or one more, not {length}; "
                "use `planes` for an array with rows and columns"
            )
        sources = _images(size)[self.inverse, :length]
        return np.take(array, sources, axis=-1)

    def planes(self, values: ArrayLike) -> NDArray[Any]:
        """A copy of a board, or of any array whose last two axes are a board's rows and columns."""
        array = np.asarray(values)
        if array.ndim < 2 or array.shape[-1] != array.shape[-2]:
            raise BoardError(f"planes must have the shape (..., size, size), not {array.shape}")
        flat = array.reshape(*array.shape[:-2], array.shape[-1] ** 2)
        return self.policy(flat).reshape(array.shape)
