"""What the referee answers with: plain, immutable values.

A field that is added later needs a default, so that older pickles still load.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from html import escape
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import from_action

Color: TypeAlias = Literal["black", "white"]
Recorded: TypeAlias = Literal["black", "white", "draw"]
Foul: TypeAlias = Literal["overline", "double-four", "double-three"]
Clue: TypeAlias = Literal["title", "event", "file-name"]
Seat: TypeAlias = Literal["first", "second"]
Direction: TypeAlias = Literal["horizontal", "vertical", "diagonal", "anti-diagonal"]


class Point(NamedTuple):
    """An intersection, counted from 0 at the top left. It indexes a NumPy array as it is."""

    row: int
    col: int


@cache
def point_class(size: int) -> type[Point]:
    """The class of the points of a board of this size, by which `to_action` knows it."""

    def reduce(point: Point) -> tuple[Any, ...]:
        return from_action, (tuple(point), size)

    members = {"__slots__": (), "__module__": __package__, "__reduce__": reduce, "_size": size}
    return Point if size == 15 else type("Point", (Point,), members)


@dataclass(frozen=True, kw_only=True)
class Line:
    """A run that is long enough to win. `anchor` is its left-most stone, or else its top one."""

    color: Color
    anchor: Point
    direction: Direction
    length: int
    status: Literal["wins", "too-long", "enclosed"]
    stones: tuple[Point, ...] = field(repr=False)

    @property
    def wins(self) -> bool:
        """Whether it wins under the rule that it was judged by."""
        return self.status == "wins"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The judgement of one board.

    `anchor` is that of the winner's first line in reading order, or the forbidden move that lost a
    game. `conflict` says that both colours have a winning line. `answer` is the output of Baekjoon
    problem 2615, which counts from 1.
    """

    size: int
    rule: str
    winner: Color | None
    anchor: Point | None
    conflict: bool
    lines: tuple[Line, ...]
    answer: str = field(repr=False)

    @property
    def reason(self) -> Literal["five", "foul"] | None:
        """Why the winner has won."""
        has_five = any(line.color == self.winner and line.status == "wins" for line in self.lines)
        return None if self.winner is None else "five" if has_five else "foul"

    @property
    def row(self) -> int | None:
        """The anchor's row, from 0."""
        return None if self.anchor is None else self.anchor.row

    @property
    def col(self) -> int | None:
        """The anchor's column, from 0."""
        return None if self.anchor is None else self.anchor.col


class Verdicts(NamedTuple):
    """One element for each board. `winner` is 0, 1 or 2; `row` and `col` are -1 where it is 0."""

    winner: NDArray[np.uint8]
    row: NDArray[np.int16]
    col: NDArray[np.int16]
    conflict: NDArray[np.bool_]


@dataclass(frozen=True, kw_only=True, eq=False)
class Step:
    """What one `VectorEnv.step` did, with one element for each game.

    `winner` is 0, 1 or 2, and `done` tells a draw from a game that goes on. `reward` is for the
    side that moved: 1 if it won, else 0.
    """

    winner: NDArray[np.uint8]
    done: NDArray[np.bool_]
    reward: NDArray[np.float32]


class TrainingArrays(NamedTuple):
    """For each position: its `planes`, the action that was played there, and the game's result for
    the side to move, which is 1, -1 or 0 for a draw."""

    planes: NDArray[Any]
    actions: NDArray[np.int64]
    values: NDArray[np.float32]


class Playouts(NamedTuple):
    """For each random game: its `winner` (0, 1 or 2), how many moves it took, and the action of
    the first of them, or -1 if there was none."""

    winner: NDArray[np.uint8]
    length: NDArray[np.int16]
    first: NDArray[np.int16]


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """How a game ended. `winner` is `None` for a draw."""

    winner: Color | None
    reason: Literal[
        "five", "foul", "full-board", "two-passes", "no-move", "resignation", "time", "agreement"
    ]
    foul: Foul | None
    text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, kw_only=True)
class Task:
    """What an `Opening` asks of the `seat` that acts, which holds `color` now.

    `stone` is the colour of the stone to place. `count` is the most that may be announced, or the
    number of offers still to make. `points` are those that may be played, offered or kept.
    """

    seat: Seat
    color: Color
    kind: Literal[
        "place", "swap", "swap-or-add-two", "swap-or-offer", "announce", "offer", "keep", "play"
    ]
    stone: Color | None
    count: int | None
    points: Sequence[Point] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Four:
    """Four stones, and the points that make them five."""

    direction: Direction
    stones: tuple[Point, ...]
    completions: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class Three:
    """Three stones, and the moves that make a straight four. It is live if one is allowed."""

    direction: Direction
    stones: tuple[Point, ...]
    live: bool
    extensions: tuple["Analysis", ...]


@dataclass(frozen=True, kw_only=True)
class Lookalike:
    """What only looks like a three or a four."""

    direction: Direction
    stones: tuple[Point, ...]
    flaw: Literal["four-makes-overline", "three-makes-overline", "three-lacks-room"]


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """What one stone would make. `apparent_foul` is the foul that it seems to be, if it is none."""

    point: Point
    color: Color
    ruling: Literal["wins", "forbidden", "allowed"]
    foul: Foul | None
    apparent_foul: Foul | None
    lines: tuple[Line, ...]
    fours: tuple[Four, ...]
    threes: tuple[Three, ...]
    lookalikes: tuple[Lookalike, ...]


@dataclass(frozen=True, kw_only=True)
class Note:
    """One reason. A deeper note supports the last one above it that is less deep."""

    depth: int
    text: str


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A verdict and its reasons: `text` in words, and the marked board as `diagram` and `svg`."""

    summary: str
    notes: tuple[Note, ...]
    text: str = field(repr=False)
    diagram: str = field(repr=False)
    svg: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str:
        return f'{self.svg}<p style="white-space: pre-wrap">{escape(self.text)}</p>'


@dataclass(frozen=True, kw_only=True)
class Audit:
    """The replay of a record, set against its claims, with the keys of `omok audit --format json`.

    What comes from the game is `None` if that is unreadable. `game` and `at` count from 1.
    """

    file: str
    game: int
    size: int | None
    rule: str | None
    moves: int | None
    ending: Literal["five", "foul", "illegal", "draw", "no-move"] | None
    at: int | None
    winner: Color | None
    recorded: Recorded | None
    status: Literal["confirmed", "unverifiable", "contradicted", "irregular", "unreadable"]
    black: str | None
    white: str | None
    rule_assumed: bool | None
    explained_by: str | None
    reason: str | None
    rule_clue: Clue | None = None
    recorded_clue: Clue | None = None
    opening: str | None = None
