"""Boards for the tests, and a slow judge that shares no code with the package."""

from pathlib import Path

import numpy as np
import pytest

from omok_referee import Game, legal_batch

ROOT = Path(__file__).resolve().parents[3]
SHARED = ROOT.parent / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="no data beside the repository")

# Black's h8 would be a double-three.
FORK = "g8 a1 i8 a3 h7 a5 h9 a7"
BLACK_WINS = "h8 a1 i8 a2 j8 a3 k8 a4 l8"


def fork():
    return Game("renju", moves=FORK)


def random_boards(count, size=15, seed=0):
    """Dense enough for wins, overlines, conflicts and fouls, and never symmetric."""
    rng = np.random.default_rng(seed)
    black, white = rng.uniform(0.05, 0.42, size=(2, count, 1, 1))
    draws = rng.random((count, size, size))
    return ((draws < black) + 2 * (draws > 1 - white)).astype(np.uint8)


def reference(board, overline_wins=False):
    """`(winner, row, col, conflict)`."""
    stones = {point: value for point, value in np.ndenumerate(board) if value}
    anchors = {1: [], 2: []}
    for (row, col), color in stones.items():
        for down, right in (0, 1), (1, 0), (1, 1), (-1, 1):
            length = 0
            while stones.get((row + length * down, col + length * right)) == color:
                length += 1
            starts = stones.get((row - down, col - right)) != color
            if starts and (length == 5 or (length > 5 and overline_wins)):
                anchors[color].append((row, col))
    conflict = all(anchors.values())
    if len(anchors[1]) == len(anchors[2]):
        return 0, -1, -1, conflict
    winner = max(anchors, key=lambda color: len(anchors[color]))
    return winner, *min(anchors[winner]), conflict


def forbidden_table(path):
    """The boards of a table of Renju positions, and the names of each one's forbidden points."""
    rows = [line.split("\t") for line in path.read_text().splitlines()]
    boards = np.array([[".xo".index(cell) for cell in row[0]] for row in rows], np.uint8)
    return boards.reshape(-1, 15, 15), [set(row[1].split()) - {"-"} for row in rows]


def renju_legal_batch(boards, rule="renju", *arguments, **options):
    return legal_batch(boards, rule, *arguments, **options)
