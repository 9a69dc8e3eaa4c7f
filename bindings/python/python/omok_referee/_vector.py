"""Many games in step, for training."""

import operator
import sys
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._arrays import fill_planes
from ._errors import OptionError
from ._native import Board, Game
from ._results import Step

# Rises whenever the state in a pickle changes.
_VERSION = 1


class _Copy:
    """An array, and how far it has followed the games."""

    def __init__(self, shape: tuple[int, ...], dtype: DTypeLike) -> None:
        self.array, self.seen, self.step = np.empty(shape, dtype), _native.Seen(), -1
        self._unheld = self._references()

    def _references(self) -> int:
        return sys.getrefcount(self.array)

    def is_held(self) -> bool:
        # Every view, slice and tensor of an array holds a reference to it.
        return self._references() > self._unheld


class _Shown:
    """An array that is brought up to date when it is read, in a copy that nobody holds."""

    # A loop holds the last step's array while it reads this step's, and perhaps the one before.
    _MOST_COPIES = 3

    def __init__(
        self,
        shape: tuple[int, ...],
        dtype: DTypeLike,
        show: Callable[[NDArray[Any], _native.Seen], None],
    ) -> None:
        self._form, self._show = (shape, dtype), show
        self._copies: list[_Copy] = []

    def view(self, step: int) -> NDArray[Any]:
        usable = (copy for copy in self._copies if copy.step == step or not copy.is_held())
        copy = next(usable, None) or _Copy(*self._form)
        if copy.step != step:
            self._show(copy.array, copy.seen)
            copy.step = step
            others = [other for other in self._copies if other is not copy]
            self._copies = [copy, *others][: self._MOST_COPIES]
        return _read_only(copy.array.view())


def _read_only(array: NDArray[Any]) -> NDArray[Any]:
    array.flags.writeable = False
    return array


class VectorEnv:
    """`count` games that all move in one call, and start again when they end.

    An action is `row * size + col`. The games have `passes=False`.
    The rule is by default "standard" and the size 15, or those of `starts`.

    `starts` are games or boards to start from. Game `i` takes start `i`, then `i + count` and so
    on, counted round the list. On a board, White moves if Black has more stones.

    `boards`, `legal` and `turn` are read-only, and never change under you.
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
        self._take(_native.Stepper(self._count, self._starts))

    def reset(self, *, where: ArrayLike | None = None) -> None:
        """Takes each game, or each `where` a mask is true, back to its first start position."""
        self._stepper.reset(self._mask(np.ones(self._count, np.bool_) if where is None else where))
        self._steps += 1

    def _take(self, stepper: _native.Stepper) -> None:
        self._stepper, self._steps, count, size = stepper, 0, self._count, self.size
        self._boards = _Shown((count, size, size), np.uint8, stepper.show_boards)
        self._legal = _Shown((count, size * size), np.bool_, stepper.show_legal)

    def _mask(self, where: ArrayLike) -> NDArray[np.bool_]:
        mask = np.ascontiguousarray(where)
        if (mask.dtype != np.bool_ and mask.size) or mask.shape != (self._count,):
            wanted, found = f"({self._count},)", f"{mask.dtype} of the shape {mask.shape}"
            raise OptionError(f"where must be booleans of the shape {wanted}, not {found}")
        return mask.astype(np.bool_, copy=False)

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
        return self._boards.view(self._steps)

    @property
    def legal(self) -> NDArray[np.bool_]:
        """`(count, size * size)`: the actions that `step` accepts. Every game has at least one."""
        return self._legal.view(self._steps)

    @property
    def turn(self) -> NDArray[np.uint8]:
        """`(count,)`: 1 where Black is to move, and 2 where White is."""
        return _read_only(self._stepper.turns())

    def planes(
        self, dtype: DTypeLike = np.float32, *, out: NDArray[Any] | None = None
    ) -> NDArray[Any]:
        """`(count, 4, size, size)`: `Game.planes` of each game, in a new array or in `out`."""
        shape = (self._count, 4, self.size, self.size)
        if out is None:
            out = np.empty(shape, dtype)
        elif out.shape != shape or not out.flags.writeable:
            raise OptionError(f"out must be writable and have the shape {shape}, not {out.shape}")
        return fill_planes(out, self._stepper.write_planes)

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None) -> Step:
        """Plays one action in each game. A game that this ends starts again in the same step.

        With the mask `where`, only those games move, and the others' actions are ignored.
        An illegal action raises a `MoveError` whose `game` is its index, and no game has changed.
        """
        array, count = np.asarray(actions), self._count
        if array.dtype.kind not in "iu" and array.size:
            raise TypeError(f"actions must be integers, not {array.dtype}")
        if array.shape != (count,):
            raise OptionError(f"actions must have the shape ({count},), not {array.shape}")
        chosen = None if where is None else self._mask(where)
        winner, done, reward = self._stepper.step(np.ascontiguousarray(array, np.int64), chosen)
        self._steps += 1
        return Step(winner=winner, done=done, reward=reward)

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
        own, wanted = (f"{game.rule} on {game.size}x{game.size}" for game in (start, asked))
        raise OptionError(f"a start is {own}, and the environment is {wanted}")
    return start.copy()
