"""Many boards at once.

A batch is worked on in blocks. That bounds the memory for converting it, lets Ctrl-C through, and
gives threads something to share, since both NumPy and the Rust code release the GIL.
"""

import operator
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import AS_THEY_ARE, as_array, is_bytes, narrow
from ._errors import BoardError, OptionError
from ._results import Verdicts

Boards: TypeAlias = ArrayLike | Sequence[_native.Board | _native.Game]

# Cells in a block. One that is converted should stay in the processor's cache. One that is read in
# place should be long, since taking the GIL back from a busy thread can take milliseconds.
_CONVERTED_CELLS = 1 << 18
_IN_PLACE_CELLS = 1 << 25

# Fewer boards than this are done before a thread has started.
_FEWEST_SHARED = 2048

# The colour value that tells the Rust code to count stones.
_BY_TURN = 0


def judge_batch(
    boards: Boards,
    rule: str | None = None,
    *,
    conflict: Literal["count", "first", "error"] = "count",
    stones: str | None = None,
    threads: int | None = 1,
) -> Verdicts:
    """Judges an `(N, size, size)` array, in which 0 is empty, 1 Black, and 2 or -1 White.

    `conflict` is as for `judge`. `stones` gives other values for Black, White and perhaps an empty
    point, such as "0,1,-1". `threads=None` uses every core.

    A list may hold boards and games, which are judged as `judge` does: the rule is by default a
    game's own, and otherwise "standard".
    """
    games, array = _games(boards), _batch(boards, stones)
    usual = _usual_rule(rule, "standard", games, len(array))
    # These are judged one by one. Under another's rule, their stones might seem a conflict.
    apart = [at for at, game in games.items() if (rule or game.rule) != usual or _has_fouled(game)]
    if apart:
        array[apart] = 0
    judge = _native.Judge(usual, conflict)
    count = len(array)
    winner, both = np.empty(count, np.uint8), np.empty(count, np.bool_)
    row, col = np.empty(count, np.int16), np.empty(count, np.int16)

    def work(block: slice) -> None:
        source, out = array[block], (winner[block], row[block], col[block], both[block])
        judge.run(narrow(source, stones, block.start), source, block.start, out)

    _in_blocks(array, stones, threads, work)
    for at in apart:
        verdict = _native.judge(games[at], rule, conflict=conflict)
        winner[at], both[at] = (None, "black", "white").index(verdict.winner), verdict.conflict
        row[at], col[at] = verdict.anchor or (-1, -1)
    return Verdicts(winner, row, col, both)


def forbidden_batch(
    boards: Boards,
    rule: str | None = None,
    color: str | ArrayLike | None = None,
    *,
    stones: str | None = None,
    threads: int | None = 1,
) -> NDArray[np.bool_]:
    """A mask of the empty points where `color` may not play, in the shape of `boards`.

    `color` is one colour, an array of 1, 2 or -1 with one for each board, or "turn": White where
    Black has more stones, and otherwise Black. A game brings its own rule and side to move. For
    other boards the defaults are "renju" and Black.
    """
    return _masks(boards, rule, "renju", color, stones, threads, legal=False)


def legal_batch(
    boards: Boards,
    rule: str | None = None,
    color: str | ArrayLike | None = None,
    *,
    stones: str | None = None,
    threads: int | None = 1,
) -> NDArray[np.bool_]:
    """A mask of the points where `color` may play. A board with a winning line has none.

    The arguments are those of `forbidden_batch`. Boards that are no games need a `rule`.
    """
    return _masks(boards, rule, None, color, stones, threads, legal=True)


def _games(boards: Boards) -> dict[int, _native.Game]:
    items = boards if isinstance(boards, list | tuple) else ()
    return {at: one for at, one in enumerate(items) if isinstance(one, _native.Game)}


def _has_fouled(game: _native.Game) -> bool:
    outcome = game.outcome()
    return outcome is not None and outcome.reason == "foul"


def _usual_rule(
    rule: str | None, default: str | None, games: dict[int, _native.Game], count: int
) -> str:
    """The rule that the whole array is worked on under."""
    if rule is None and len(games) == count:
        return games[0].rule if games else "standard"
    if (usual := default if rule is None else rule) is None:
        raise OptionError('boards do not tell their rule; name it, as in rule="renju"')
    return usual


def _masks(
    boards: Boards,
    rule: str | None,
    default: str | None,
    color: str | ArrayLike | None,
    stones: str | None,
    threads: int | None,
    *,
    legal: bool,
) -> NDArray[np.bool_]:
    games, array = _games(boards), _batch(boards, stones)
    usual = _usual_rule(rule, default, games, len(array))
    masker, masks = _native.Masker(usual, legal=legal), np.empty(array.shape, np.bool_)
    colors = _colors("black" if color is None else color, len(array))
    if color is None or (isinstance(color, str) and color == "turn"):
        colors[list(games)] = [masker.number(game.turn) for game in games.values()]

    def work(block: slice) -> None:
        source = array[block]
        masker.run(
            narrow(source, stones, block.start), source, block.start, colors[block], masks[block]
        )

    _in_blocks(array, stones, threads, work)
    for at, game in games.items():
        if (rule or game.rule).lower() == game.rule and game.outcome():
            masks[at] = False
        elif (rule or game.rule) != usual:
            masks[at] = _masks(array[at, None], game.rule, None, colors[at], None, 1, legal=legal)[
                0
            ]
    return masks


def _batch(boards: Boards, stones: str | None) -> NDArray[Any]:
    if isinstance(boards, list | tuple):
        own = _native.Board | _native.Game
        if stones is not None and any(isinstance(one, own) for one in boards):
            raise OptionError("stones= is for arrays; a Board knows its colours")
        # NumPy 1 does not look for arrays among a list's items.
        boards = [np.asarray(one) if isinstance(one, own) else one for one in boards]
    array = as_array(boards)
    if array.shape == (0,):
        return array.reshape(0, 15, 15)
    if array.ndim != 3 or array.shape[1] != array.shape[2]:
        hint = "; for one board, use board[None]" if array.ndim == 2 else ""
        raise BoardError(f"boards must have the shape (N, size, size), not {array.shape}{hint}")
    if stones is None and array.dtype.kind != "u":
        _native.check_values(narrow(array[:1]).ravel().tolist())
    return array


def _colors(color: str | ArrayLike, count: int) -> NDArray[np.int8]:
    number = _native.Masker.number
    if isinstance(color, str):
        return np.full(count, _BY_TURN if color == "turn" else number(color), np.int8)
    values = np.asarray(color)
    if values.dtype.kind == "O":
        # Such as a column of names from pandas, which may not sort.
        values = np.array([number(value) for value in values.flat]).reshape(values.shape)
    if values.shape not in ((), (count,)):
        raise OptionError(f"color must have the shape ({count},), not {values.shape}")
    kinds, kind_of = np.unique(np.broadcast_to(values, count), return_inverse=True)
    # Training data often keeps the side to move as a float.
    names = [int(kind) if kind in (1, 2, -1) else kind for kind in kinds.tolist()]
    return np.array([number(name) for name in names], np.int8)[kind_of]


def _in_blocks(
    array: NDArray[Any], stones: str | None, threads: int | None, work: Callable[[slice], None]
) -> None:
    """Calls `work` at least once. Whatever the threads, the first bad board's error is raised."""
    threads = _cores() if threads is None else operator.index(threads)
    if threads < 1:
        raise OptionError(f"threads must be at least 1, or None for every core, not {threads}")
    count, area = len(array), max(1, array.shape[1] ** 2)
    in_place = stones in (None, AS_THEY_ARE) and is_bytes(array) and array.flags.c_contiguous
    longest = max(1, (_IN_PLACE_CELLS if in_place else _CONVERTED_CELLS) // area)
    length = min(longest, max(_FEWEST_SHARED, -(-count // threads)))
    blocks = [slice(start, start + length) for start in range(0, max(count, 1), length)]
    if threads == 1 or len(blocks) == 1:
        for block in blocks:
            work(block)
        return
    with ThreadPoolExecutor(min(threads, _cores())) as pool:
        for _ in pool.map(work, blocks):
            pass


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
