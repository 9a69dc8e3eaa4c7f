"""Comparing, copying and pickling."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import BLACK_WINS, FORK, fork

import omok_referee as omok
from omok_referee import Board, Game, Record

# Written by version 0.1.0 from `values()`. Never write it again: add a file for new values.
PINNED = Path(__file__).parent / "data/0.1.0.pickle"

TREE = b"(;GM[4]SZ[9]PB[engine-a]RE[0]AB[aa]AW[bb]PL[W];W[cc]C[note](;B[];AE[aa])(;B[zz]))"


def values():
    won = Game(moves=BLACK_WINS)
    return {
        "board": fork().board,
        "largest board": Board(size=26),
        "game": fork(),
        "one move": Game(moves=["a1"]),
        "passes": Game("caro", 5, turn="white", moves=["pass", "pass"]),
        "foul": Game("renju", moves=f"{FORK} h8", allow_foul=True),
        "set-up": Game("korean", board=fork().board, turn="white", moves="b2 pass c3"),
        "points": fork().forbidden,
        "point": omok.Point(1, 2),
        "outcome": won.outcome(),
        "verdict": omok.judge(won.board),
        "analysis": fork().board.analyze("h8"),
        "record": omok.read_record(TREE, name="tree.sgf"),
        "audit": Record(won).audit(),
    }


@pytest.mark.parametrize("name", values())
def test_copies_are_equal(name):
    value = values()[name]
    copies = [pickle.loads(pickle.dumps(value, protocol)) for protocol in range(6)]
    assert [*copies, copy.copy(value), copy.deepcopy(value)] == [value] * 8
    assert [other for other, each in values().items() if each == value] == [name]


def test_old_pickles_keep_loading():
    pinned = pickle.loads(PINNED.read_bytes())
    assert len(pinned) == 14
    assert pinned == {name: values()[name] for name in pinned}
    assert pinned["record"].file == "tree.sgf"


def test_old_pickles_of_the_other_classes_keep_loading():
    # Written by version 0.1.0. Never write it again.
    pinned = pickle.loads(PINNED.with_name("results-1.pickle").read_bytes())
    assert pinned["task"] == omok.Opening("rif").task
    assert pinned["symmetry"] is omok.Symmetry.TRANSPOSE
    assert pinned["lookalike"] == omok.Lookalike(
        direction="vertical", stones=((0, 0), (1, 0), (2, 0)), flaw="three-lacks-room"
    )
    explanation = pinned["explanation"]
    assert (str(explanation), explanation.notes) == ("text", (omok.Note(depth=1, text="note"),))
    assert (explanation.summary, explanation.diagram, explanation.svg) == ("summary", "x", "<svg/>")

    def lists(name, fields):
        return [getattr(pinned[name], field).tolist() for field in fields.split()]

    assert lists("verdicts", "winner row col conflict") == [[1], [0], [0], [False]]
    assert lists("step", "winner done reward") == [[0], [False], [0]]
    assert lists("playouts", "winner length first") == [[1], [0], [-1]]
    error = pinned["error"]
    assert (type(error), error.point, error.foul) == (omok.ForbiddenError, (7, 7), "double-three")


def test_pickles_name_no_private_module():
    assert b"omok_referee._" not in pickle.dumps([values(), omok.BoardError(), omok.judge_batch])


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda value: value.copy()])
def test_copies_are_independent(duplicate):
    game, board = fork(), Board()
    duplicate(game).pop()
    duplicate(board)["h8"] = "black"
    game.board["h8"] = "black"
    board.to_array()[0, 0] = 1
    assert (game, board) == (fork(), Board())


def test_games_compare_by_rule_and_history():
    assert Game(moves="a1 b2 c3") != Game(moves="c3 b2 a1")
    assert Game(moves="a1 b2 c3").board == Game(moves="c3 b2 a1").board
    assert Game("renju") != Game()
    for mutable in Game(), Board():
        with pytest.raises(TypeError):
            hash(mutable)


def test_errors_cross_processes_with_their_details():
    with pytest.raises(ValueError) as raised:
        omok.judge_batch(np.full((1, 5, 5), 7))
    error = pickle.loads(pickle.dumps(raised.value))
    assert (type(error), str(error)) == (omok.BoardError, str(raised.value))
    assert (error.board, error.point) == (0, (0, 0))
