"""Endings off the board, passes as actions, points that know their size, and data sets."""

import copy
import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from support import BLACK_WINS

import omok_referee as omok
from omok_referee import Game, Record, training_arrays
from omok_referee.gymnasium import OmokEnv

CORNERED = (
    "d3 d1 e2 b4 a2 a3 b2 b1 b6 f6 e1 a6 b3 a5 e4 d4 c6 d5 c5 e3 c1 f5 a4 e5 f2 b5 c4 e6 c2 f1 "
    "a1 f4 f3 d6"
)
# Written once from `stored()`. Never write it again: add a file for a new version.
PINNED = Path(__file__).parent / "data/endings-1.pickle"


def ended(how, *arguments):
    game = Game("renju", 9, moves="e5 e6", passes=False)
    getattr(game, how)(*arguments)
    return game


def stored():
    games = [ended("resign", "white"), ended("forfeit", "black"), ended("agree_draw")]
    return [*games, Game("renju", 6, moves=CORNERED, passes=False)], games[0].moves[0]


def test_a_game_that_goes_on_has_a_legal_action():
    game = Game("renju", 6, moves=CORNERED)
    assert (game.legal_actions, game.outcome(), len(game.legal_moves)) == ([36], None, 0)
    assert (omok.to_action("pass", 6), omok.from_action(36, 6)) == (36, "pass")
    assert omok.Symmetry.ROTATE_90.actions(game.legal_actions, 6).tolist() == [36]
    game.push(36)
    assert game.moves[-1] == "pass"
    with pytest.raises(omok.MoveError, match="no passes"):
        Game(passes=False).push(225)
    assert Game("renju", 6, moves=CORNERED).playouts(1).winner.tolist() == [2]


def test_endings_are_stored_explained_and_undone():
    games, _ = stored()
    assert [(game.outcome().winner, game.outcome().reason) for game in games] == [
        ("black", "resignation"),
        ("white", "time"),
        (None, "agreement"),
        ("white", "no-move"),
    ]
    assert games[0].explain().summary == "Black wins: White resigned."
    assert repr(games[2]).endswith("passes=False), drawn by agreement>")
    for game in games:
        read = [
            omok.read_record(io.StringIO(Record(game).write(form))) for form in ("sgf", "jsonl")
        ]
        assert read == [Record(game)] * 2
        copies = [pickle.loads(pickle.dumps(game)), copy.copy(game), *(one.game() for one in read)]
        assert [(one, one.passes) for one in copies] == [(game, False)] * 4
        with pytest.raises(omok.GameOverError):
            game.resign("black")
    assert [games[0].pop(), games[0].outcome(), games[0].pop()] == ["resignation", None, (3, 4)]
    assert Record(games[1], recorded="draw").properties == {"WITHOUT": ["passes"]}


def test_old_pickles_open():
    games, point = pickle.loads(PINNED.read_bytes())
    assert (games, point) == stored()
    assert (omok.to_action(point), any(game.passes for game in games)) == (40, False)
    offers = "h8 h9 h7 stay h6 offer:g8 offer:g7"
    assert len(omok.Opening("rif", choices=offers, allow_foul=True).offers) == 2
    with pytest.raises(omok.OpeningError, match="symmetric"):
        omok.Opening("rif", choices=offers)


def test_a_point_knows_its_size():
    game = Game("freestyle", 9, moves="e5")
    with pytest.raises(omok.OccupiedError) as raised:
        game.push("e5")
    points = [
        game.moves[0],
        game.board.stones("black")[0],
        Record(game).moves[0],
        raised.value.point,
    ]
    points += [omok.from_action(40, 9), omok.from_notation("e5", 9), game.copy().pop()]
    points += [copy.deepcopy(points[0]), omok.Symmetry.TRANSPOSE.move(points[0])]
    assert {(omok.to_action(point), omok.to_notation(point)) for point in points} == {(40, "e5")}
    assert (repr(points[0]), omok.to_action(points[0], 15)) == ("Point(row=4, col=4)", 64)
    assert omok.PointSet(game.moves) == game.board.stones("black")
    won = Game("four-in-a-row", 6, moves="a1 b1 a2 b2 a3 b3 a4")
    assert omok.to_notation(omok.judge(won).anchor) == "a4"


def test_a_game_brings_its_rule_to_a_batch():
    six = Game("freestyle", moves="a1 a3 b1 b3 c1 c3 e1 e3 f1 h3 d1")
    fork = Game("renju", moves="g8 a1 i8 a3 h7 a5 h9 a7")
    foul = Game("renju", moves=[*fork.moves, "h8"], allow_foul=True)
    assert omok.judge_batch([six]).winner.tolist() == [1]
    assert omok.judge_batch([foul, six, six.board]).winner.tolist() == [2, 1, 0]
    assert omok.judge_batch([foul, six], "standard").winner.tolist() == [0, 0]
    games = [
        six,
        fork,
        foul,
        Game("korean", moves=["o1", *fork.moves]),
        Game("renju", moves=fork.moves[:-1]),
    ]
    assert np.array_equal(omok.legal_batch(games), [game.legal_moves.mask() for game in games])
    assert np.array_equal(omok.forbidden_batch(games), [game.forbidden.mask() for game in games])
    for boards in [fork, fork.board], np.zeros((1, 9, 9)):
        with pytest.raises(omok.OptionError, match="do not tell their rule"):
            omok.legal_batch(boards)


@pytest.mark.parametrize("dtype", [np.float32, np.uint8, np.float16])
def test_training_arrays_are_those_of_the_plain_loop(dtype):
    env, rng = omok.VectorEnv(20, "renju", 9), np.random.default_rng(0)
    games = [*stored()[0][:3], Game(size=9, moves="e5 pass pass")]
    while len(games) < 30:
        env.step(np.where(env.legal, rng.random(env.legal.shape), -1).argmax(axis=1))
        games += env.finished().values()
    expected = []
    for game in games:
        again, winner = Game(game.rule, 9), game.outcome().winner
        for move in game.moves:
            value = 0 if winner is None else 1 if winner == again.turn else -1
            expected.append((again.planes(), omok.to_action(move, 9), value))
            again.push(move)
    for given in games, map(Record, games):
        arrays = training_arrays(given, dtype=dtype)
        assert arrays.planes.dtype == dtype
        assert all(map(np.array_equal, arrays, zip(*expected, strict=True)))


def test_a_game_without_a_result_to_rely_on_is_refused():
    won, started = Game(moves=BLACK_WINS), Game(moves="h8")
    assert training_arrays([Record(started, recorded="white")]).values.tolist() == [-1]
    assert training_arrays([]).planes.shape == (0, 4, 15, 15)
    for other, why in [
        (started, "Nobody has won"),
        (Record(won, recorded="white"), "contradicts"),
        (omok.read_record(io.StringIO("(;GM[4]RE[B+];B[hh];W[hh])")), "illegal"),
        (ended("agree_draw"), "is 9x9"),
    ]:
        with pytest.raises(omok.RecordError, match=f"game 1 .*{why}") as raised:
            training_arrays([won, other])
        assert raised.value.game == 1


def test_an_opponents_illegal_move_never_hands_its_turn_to_the_agent():
    env = OmokEnv(lambda game: 0, size=7)
    env.reset()
    env.step(1)
    with pytest.raises(ValueError, match="the opponent's move is illegal: a7 already"):
        env.step(2)
    with pytest.raises(ValueError, match="call reset"):
        env.step(3)
    assert len(env.game.moves) == 3


def test_a_game_that_is_over_has_no_legal_points_under_any_spelling_of_its_rule():
    game = omok.Game("renju", moves="h8")
    game.resign("white")
    assert not omok.legal_batch([game], "Renju").any()
