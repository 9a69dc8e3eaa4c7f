"""Times omok_referee beside NumPy and PyPI's omok, on one core, and checks that they agree."""

import math
import os
import platform
import random
import re
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np
import numpy_judges
import omok
import omok.renju
from numpy.typing import NDArray
from timing import ROUNDS, race, report

from omok_referee import Board, Game, Point, Verdicts, forbidden_batch, from_notation, judge_batch

SHARED = Path(__file__).resolve().parents[3] / "shared" / "renju"
BOARDS, GAMES = 200_000, 1000


def make_boards(with_runs: float) -> NDArray[np.uint8]:
    """19x19, a fifth full. Some get a run of five, or now and then of six, laid over the stones."""
    rng = np.random.default_rng(0)
    boards = rng.integers(10, size=(BOARDS, 19, 19), dtype=np.uint8)
    boards *= boards < 3
    chosen = np.flatnonzero(rng.random(BOARDS) < with_runs)
    down, right = np.array(numpy_judges.STEPS)[rng.integers(4, size=len(chosen))].T
    row, col = rng.integers(14, size=(2, len(chosen)))
    row += 5 * (down < 0)
    color, is_long = rng.integers(1, 3, size=len(chosen)), rng.random(len(chosen)) < 0.2
    for step in range(6):
        reach = np.minimum(step, 4 + is_long)
        boards[chosen, row + reach * down, col + reach * right] = color
    return boards


def batches() -> None:
    judges: dict[str, Callable[[NDArray[np.uint8]], Verdicts]] = {
        "judge_batch": judge_batch,
        "numpy_tuned": numpy_judges.tuned,
        "numpy_packbits": numpy_judges.with_packbits,
        "numpy_slices": numpy_judges.with_slices,
    }
    for share in (0.0, 0.5, 1.0):
        boards = make_boards(share)
        expected = judge_batch(boards)
        contenders: dict[str, Callable[[], object]] = {}
        for name, judge in judges.items():
            assert np.array_equal(judge(boards), expected), f"{name} gives other answers"
            contenders[name] = partial(judge, boards)
        # No judge can be faster than one pass over the memory.
        contenders["only_reading"] = partial(np.bitwise_or.reduce, boards.ravel().view(np.uint64))
        title = f"{BOARDS} 19x19 boards, {np.mean(expected.winner > 0):.0%} with a winner"
        report(f"{title}, a board:", race(BOARDS, **contenders), "judge_batch")


def make_game(rng: random.Random) -> list[Point]:
    """A Renju game whose stones keep close together, as real ones do."""
    game = Game("renju", moves="h8")
    while game.outcome() is None and (legal := game.legal_moves):
        near = rng.choice(game.moves[-6:])
        assert isinstance(near, Point)
        game.push(min(rng.sample(legal, min(60, len(legal))), key=partial(math.dist, near)))
    return [move for move in game.moves if isinstance(move, Point)]


def load_games() -> tuple[str, list[list[Point]]]:
    if not (SHARED / "games.txt").exists():
        rng = random.Random(0)
        return "generated", [make_game(rng) for _ in range(GAMES)]
    lines = (SHARED / "games.txt").read_text().splitlines()[:GAMES]
    games = [[from_notation(name) for name in re.findall(r"[a-o]\d+", line)] for line in lines]
    return "shared", games


def peer_accepts(moves: list[Point]) -> bool:
    game = omok.Omok("renju")
    return all(game.move(15 * row + col) != -1 for row, col in moves)


def pushes(source: str, games: list[list[Point]]) -> None:
    """Each side gets its points in its own form: `(row, col)`, or one number."""
    # The peer counts a three whose only extension makes a five, and so refuses a few legal moves.
    given, games = len(games), [moves for moves in games if peer_accepts(moves)]
    actions = [[15 * row + col for row, col in moves] for moves in games]

    def ours() -> list[int]:
        winners = []
        for moves in games:
            game = Game("renju")
            for point in moves:
                outcome = game.push(point)
            winners.append([None, "black", "white"].index(outcome.winner) if outcome else 0)
        return winners

    def theirs() -> list[int]:
        winners = []
        for moves in actions:
            game = omok.Omok("renju")
            for action in moves:
                game.move(action)
            winners.append(game.get_winner())
        return winners

    assert ours() == theirs(), "the winners differ"
    count = sum(map(len, games))
    title = f"{count} Renju moves, of the {len(games)} in {given} {source} games that both accept:"
    report(title, race(count, push=ours, pypi_omok=theirs), "push")


def maps(source: str, games: list[list[Point]]) -> None:
    """Positions with Black to move, from every stage of the games."""
    played = [
        Game("renju", moves=moves[:end]) for moves in games for end in range(2, len(moves), 8)
    ]
    arrays = [game.board.to_array() for game in played]
    batch = np.stack(arrays)
    ours = [np.flatnonzero(Board(array).forbidden().mask()).tolist() for array in arrays]
    differ = sum(a != omok.renju.forbidden_moves(b) for a, b in zip(ours, arrays, strict=True))
    times = race(
        len(arrays),
        array_to_list=lambda: [list(Board(array).forbidden()) for array in arrays],
        game_forbidden=lambda: [game.forbidden for game in played],
        forbidden_batch=lambda: forbidden_batch(batch),
        pypi_omok=lambda: [omok.renju.forbidden_moves(array) for array in arrays],
    )
    title = f"forbidden maps of {len(arrays)} positions from the {source} games ({differ} differ)"
    report(f"{title}, a position:", times, "pypi_omok")


def main() -> None:
    assert omok.renju.BACKEND == "numba", "the peer must run with numba"
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "numba", "omok"))
    print(f"Python {platform.python_version()}, {packages}; CPU time, best of {ROUNDS}")
    batches()
    source, games = load_games()
    pushes(source, games)
    maps(source, games)


if __name__ == "__main__":
    main()
