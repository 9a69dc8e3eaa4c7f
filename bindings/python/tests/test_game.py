import random

import numpy as np
import pytest
from support import BLACK_WINS, FORK, fork

import omok_referee as omok
from omok_referee import Board, Game, Point, PointSet


@pytest.mark.parametrize(
    "point", ["c14", "C14", " c14\n", (1, 2), [1, 2], Point(1, 2), np.array([1, 2], np.int8)]
)
def test_every_form_of_a_point(point):
    game = Game()
    assert point in game.legal_moves
    assert game.push(point) is None
    assert game.board.to_array()[1, 2] == 1
    assert point not in game.legal_moves
    assert (game.board[point], omok.to_notation(point)) == ("black", "c14")
    assert game.pop() == omok.from_notation("c14") == (1, 2)


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ("h8", omok.ForbiddenError, "h8 is forbidden: double-three"),
        ("g8", omok.OccupiedError, "g8 already holds a stone"),
        ("p1", omok.OffBoardError, "p1 is off the 15x15 board"),
        ((15, 0), omok.OffBoardError, r"\(15, 0\) is off the 15x15 board"),
        ((-1, 0), omok.OffBoardError, r"\(-1, 0\) is off"),
        ((256, 0), omok.OffBoardError, r"\(256, 0\) is off"),
        ((0, 2**80), omok.OffBoardError, "is off"),
        ("8h", omok.NotationError, "is not a point"),
        ("", omok.NotationError, "is not a point"),
        ("흑8", omok.NotationError, "is not a point"),
        (1.5, TypeError, "not float"),
        (None, TypeError, "not NoneType"),
        (b"\1\2", TypeError, "not bytes"),
        ((1.0, 2), TypeError, "not float"),
        ((1, 2, 3), TypeError, "two integers"),
    ],
)
def test_a_refused_move_changes_nothing(move, error, message):
    game = fork()
    with pytest.raises(error, match=message):
        game.push(move)
    assert game == fork()


def test_a_foul_is_refused_or_loses():
    game = fork()
    with pytest.raises(omok.MoveError) as raised:
        game.push("h8")
    assert (raised.value.point, raised.value.foul) == ((7, 7), "double-three")
    outcome = game.push("h8", allow_foul=True)
    assert (outcome.winner, outcome.reason, outcome.foul) == ("white", "foul", "double-three")
    assert outcome == game.outcome()


def test_the_end_and_taking_it_back():
    game = Game(moves=BLACK_WINS)
    assert str(game.outcome()) == "black won with five in a row"
    assert not game.legal_moves
    with pytest.raises(omok.GameOverError):
        game.push("pass")
    assert [game.pop() for _ in game.moves][:2] == [(7, 11), (11, 0)]
    assert game == Game()
    with pytest.raises(omok.EmptyHistoryError):
        game.pop()


def test_passes():
    game = Game(moves=["h8", "pass"])
    assert (game.moves, game.turn) == ([(7, 7), "pass"], "black")
    outcome = game.push("PASS")
    assert (outcome.winner, outcome.reason) == (None, "two-passes")
    assert game.pop() == "pass"


def test_a_start_from_a_position():
    game = Game("renju", board=fork().board.to_array())
    assert (game.forbidden, game.moves) == ({"h8"}, [])
    assert not Game("renju", board=game.board, turn="white").forbidden
    assert Game(size=9, turn=-1).turn == "white"
    with pytest.raises(omok.ConflictError):
        Game(board=[[1] * 5, [2] * 5, *[[0] * 5] * 3])
    with pytest.raises(omok.BoardError, match="size is 19"):
        Game(size=19, board=Board())


def test_move_strings():
    assert Game("renju", moves=FORK.replace(" ", "")) == fork()
    assert Game(moves=" ") == Game()
    with pytest.raises(omok.OffBoardError, match="z9"):
        Game(moves="h8 i9 z9")
    with pytest.raises(omok.NotationError):
        Game(moves="no moves here")


@pytest.mark.parametrize("rule", omok.RULES)
def test_random_games_agree_with_boards_and_batches(rule):
    rng = random.Random(rule)
    for _ in range(5):
        game = Game(rule, 9)
        while legal := game.legal_moves:
            board = game.board
            assert game.forbidden == board.forbidden(rule, game.turn)
            assert np.array_equal(legal.mask(), omok.legal_batch([board], rule, "turn")[0])
            game.push(rng.choice(legal))
        assert eval(repr(game)) == game
        assert not omok.legal_batch([game.board], rule, "turn").any()
        assert omok.judge(game.board, rule).winner == (game.outcome() and game.outcome().winner)


def test_a_point_set_is_a_sequence_that_equals_a_set():
    points = PointSet(["a1", (0, 3), "c5", "a1"], size=5)
    assert list(points) == [(0, 2), (0, 3), (4, 0)] == sorted(random.sample(points, 3))
    assert (points[0], points[-1], points[1:]) == ((0, 2), (4, 0), ((0, 3), (4, 0)))
    assert (len(points), points.index("a1"), points.count("b1")) == (3, 2, 0)
    assert np.argwhere(points.mask()).tolist() == np.array(points).tolist()
    assert points == {"a1", "c5", "d5"} == eval(repr(points))
    assert points != {"a1"}
    assert points != PointSet(points, size=6)
    assert not any(point in points for point in ("z9", (-1, 0), "pass"))
    for index in 3, -4:
        with pytest.raises(IndexError):
            points[index]


def test_explanations():
    game = fork()
    explanation = game.explain("h8")
    assert explanation.summary == "h8 is forbidden to Black: it makes a double-three."
    assert [note.depth for note in explanation.notes] == [0, 0]
    assert str(explanation).endswith(f"- {explanation.notes[1].text}\n")
    assert game.board.explain((7, 7), rule="renju").summary == explanation.summary
    assert "흑" in game.explain("h8", lang="ko").summary
    assert "forbidden" not in game.explain("h8", color="white").summary
    assert "h8" not in game.explain("h8", coordinates="row-col").text
    assert "X7" in str(game)
    assert "X7" not in game.explain(numbers=False).diagram
