"""Many games in step, for training."""

import operator
import sys
from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._errors import OptionError
from ._native import Board, Game
from ._results import Step

# Rises whenever the state in a pickle changes.
_VERSION = 1


class _Lent:
    """An array that a step changes in place, unless somebody else can still see it."""

    def __init__(self, shape: tuple[int, ...], dtype: DTypeLike) -> None:
        self.array = np.empty(shape, dtype)
        self._unseen = self._references()

    def _references(self) -> int:
        return sys.getrefcount(self.array)

    def view(self) -> NDArray[Any]:
        view = self.array.view()
        view.flags.writeable = False
        return view

    def own(self) -> NDArray[Any]:
        # Every view, slice and tensor of an array holds a reference to it.
        if self._references() > self._unseen:
            self.array = self.array.copy()
        return self.array


class VectorEnv:
    """`count` games that all move in one call, and start again when they end.

    An action is `row * size + col`. Nobody passes, so a side that is left with only forbidden
    points loses at once. The rule is by default "standard" and the size 15, or those of `starts`.

    `starts` are games or boards to start from. Game `i` takes start `i`, then `i + count` and so
    on, counted round the list. On a board, White moves if Black has more stones.

    `boards`, `legal` and `turn` are read-only, and cost no copy. They never change under you: if
    one is still held at the next step, that step works on a copy.
    """

    def __init__(
        self,
        count: SupportsIndex,
        rule: str | None = None,
        size: SupportsIndex | None = None,
        *,
        starts: Iterable[Game | Board | str | ArrayLike] | None = None,
    ) -> None:
        if starts is None:
            starts = [Game("standard" if rule is None else rule, size)]
        elif isinstance(starts, Game | Board | str):
            starts = [starts]
        self._starts = [_start(start, rule, size) for start in starts]
        self._count = operator.index(count)
        self.reset()

    def reset(self) -> None:
        """Takes every game back to its first start position."""
        self._take(_native.Stepper(self._count, self._starts))

    def _take(self, stepper: _native.Stepper) -> None:
        self._stepper, count, size = stepper, self._count, self.size
        self._boards = _Lent((count, size, size), np.uint8)
        self._legal = _Lent((count, size * size), np.bool_)
        self._turn = _Lent((count,), np.uint8)
        stepper.write(self._own())

    def _own(self) -> tuple[NDArray[Any], ...]:
        return self._boards.own(), self._legal.own(), self._turn.own()

    @property
    def count(self) -> int:
        """The number of games."""
        return self._count

    @property
    def rule(self) -> str:
        """The rule in force."""
        return self._starts[0].rule

    @property
    def size(self) -> int:
        """The number of points on a side."""
        return self._starts[0].size

    @property
    def boards(self) -> NDArray[np.uint8]:
        """`(count, size, size)`: 0 for empty, 1 for Black and 2 for White."""
        return self._boards.view()

    @property
    def legal(self) -> NDArray[np.bool_]:
        """`(count, size * size)`: the actions that `step` accepts. Every game has at least one."""
        return self._legal.view()

    @property
    def turn(self) -> NDArray[np.uint8]:
        """`(count,)`: 1 where Black is to move, and 2 where White is."""
        return self._turn.view()

    def planes(
        self, dtype: DTypeLike = np.float32, *, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """`(count, 4, size, size)`: `Game.planes` of each game, in a new array or in `out`."""
        shape = (self._count, 4, self.size, self.size)
        if out is None:
            out = np.empty(shape, dtype)
        elif out.shape != shape or not out.flags.writeable:
            raise OptionError(f"out must be writable and have the shape {shape}, not {out.shape}")
        is_byte = out.itemsize == 1
        if out.flags.c_contiguous and (is_byte or out.dtype == np.float32):
            self._stepper.write_planes(out.view(np.uint8) if is_byte else out)
        else:
            out[...] = self.planes(np.uint8)
        return out

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action in each game. A game that this ends starts again in the same step.

        An illegal action raises a `MoveError` whose `game` is its index, and no game has changed.
        """
        array, count = np.asarray(actions), self._count
        if array.dtype.kind not in "iu" and array.size:
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (count,):
            raise OptionError(f"actions must have the shape ({count},), not {array.shape}")
        results = np.zeros(count, np.uint8), np.zeros(count, np.bool_), np.zeros(count, np.float32)
        self._stepper.step(np.ascontiguousarray(array, np.int64), self._own(), results)
        return Step(winner=results[0], done=results[1], reward=results[2])

    def game(self, index: SupportsIndex) -> Game:
        """A copy of one game as it stands, with its moves."""
        if not -self._count <= operator.index(index) < self._count:
            raise IndexError(f"there is no game {index} among {self._count}, counted from 0")
        return self._stepper.game(range(self._count)[index])

    def finished(self) -> dict[int, Game]:
        """The games that the last step ended, whole, by their index."""
        return dict(self._stepper.finished())

    def __len__(self) -> int:
        return self._count

    def __repr__(self) -> str:
        return f"<VectorEnv of {self._count} games, {self.rule}, {self.size}x{self.size}>"

    def __getstate__(self) -> tuple[int, list[Game], list[tuple[int, list[int]]]]:
        return _VERSION, self._starts, self._stepper.histories()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _VERSION:
            raise OptionError("this pickle needs a later omok_referee")
        _, self._starts, histories = state
        self._count = len(histories)
        self._take(_native.Stepper.resume(self._starts, histories))


def _start(start: Any, rule: str | None, size: SupportsIndex | None) -> Game:
    if not isinstance(start, Game):
        return Game("standard" if rule is None else rule, size, board=start, turn="count")
    asked = Game(start.rule if rule is None else rule, start.size if size is None else size)
    if (asked.rule, asked.size) != (start.rule, start.size):
        raise OptionError(f"a start is {start.rule} on {start.size}x{start.size}, not as asked for")
    return start.copy()
