"""The vector environment, actions, symmetries, playouts and PettingZoo."""

import copy
import io
import pickle
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from support import BLACK_WINS, fork, random_boards

import omok_referee as omok
from omok_referee import Board, Game, Symmetry, VectorEnv
from omok_referee import pettingzoo as zoo
from omok_referee.gymnasium import OmokEnv

# Written once from `under_way()`. Never write it again: add a file for a new version.
PINNED = Path(__file__).parent / "data/vector-env-1.pickle"

# White's one other point is 35, and Black's would then be an overline.
CORNERED = "111011\n221122\n112211\n221122\n112211\n221120"


def random_actions(env, rng):
    return np.where(env.legal, rng.random(env.legal.shape), -1).argmax(axis=1)


def state(env):
    arrays = [array.tolist() for array in (env.boards, env.legal, env.turn, env.planes())]
    return arrays, [env.game(index) for index in range(len(env))], env.finished()


def under_way():
    env = VectorEnv(3, starts=[Game("renju", moves=BLACK_WINS[:-3]), fork()])
    env.step([0, 0, omok.to_action("l8")])
    return env


@pytest.mark.parametrize("rule", omok.RULES)
def test_an_env_plays_as_single_games_do(rule):
    env, rng = VectorEnv(8, rule, 9), np.random.default_rng(0)
    games, ended = [Game(rule, 9, passes=False) for _ in range(8)], 0
    for _ in range(200):
        assert np.array_equal(env.boards, [game.board.to_array() for game in games])
        assert np.array_equal(env.planes(), [game.planes() for game in games])
        assert [np.flatnonzero(mask).tolist() for mask in env.legal] == [
            game.legal_actions for game in games
        ]
        assert env.turn.tolist() == [1 + (game.turn == "white") for game in games]
        actions = random_actions(env, rng)
        step = env.step(actions)
        for index, game in enumerate(games):
            outcome = game.push(actions[index])
            winner = [None, "black", "white"].index(outcome and outcome.winner)
            assert (step.winner[index], step.done[index], step.reward[index]) == (
                winner,
                bool(outcome),
                bool(winner),
            )
            assert env.finished().get(index) == (game if outcome else None)
            if outcome:
                games[index], ended = Game(rule, 9, passes=False), ended + 1
    assert ended > 16


def test_arrays_are_shared_but_never_change_under_their_holder():
    env = VectorEnv(2)
    address = env.legal.ctypes.data
    env.step([0, 1])
    assert env.legal.ctypes.data == address
    held = [env.legal, env.boards[0, 0], memoryview(env.turn)]
    before = [np.array(one) for one in held]
    env.step([2, 3])
    assert all(map(np.array_equal, held, before))
    assert env.boards[:, 0, :4].tolist() == [[1, 0, 2, 0], [0, 1, 0, 2]]
    with pytest.raises(ValueError, match="read-only"):
        env.legal[0, 0] = True


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (112, omok.ForbiddenError, "game 1: action 112: h8 is forbidden: double-three"),
        (210, omok.OccupiedError, "game 1: action 210: a1 already holds a stone"),
        (-1, omok.OffBoardError, "game 1: action -1 is off the 15x15 board; use 0 to 224"),
    ],
)
def test_an_illegal_action_names_its_game_and_changes_nothing(action, error, message):
    env = VectorEnv(2, starts=fork())
    before = state(env)
    with pytest.raises(error) as raised:
        env.step([0, action])
    assert (str(raised.value), raised.value.game, state(env)) == (message, 1, before)


def test_other_bad_arguments():
    for actions in [0], [[0, 1]], 0:
        with pytest.raises(omok.OptionError, match="shape"):
            VectorEnv(2).step(actions)
    for actions in [0.0, 1.0], [True, False]:
        with pytest.raises(TypeError, match="integers"):
            VectorEnv(2).step(actions)
    for options in [
        {"starts": []},
        {"starts": [Game(moves=BLACK_WINS)]},
        {"starts": [fork()], "rule": "caro"},
        {"starts": [Game(), Game(size=9)]},
    ]:
        with pytest.raises(omok.OptionError, match="start"):
            VectorEnv(2, **options)
    for count in -1, 1 << 40:
        with pytest.raises(omok.OptionError, match="count"):
            VectorEnv(count)
    assert VectorEnv(0).step([]).done.shape == (0,)


def test_boards_start_with_the_turn_that_their_stones_give():
    boards = np.zeros((2, 9, 9), np.int8)
    boards[1, 4, 4] = 1
    env = VectorEnv(3, "renju", starts=boards)
    env.step([0, 0, 0])
    env.reset()
    assert (env.turn.tolist(), env.size, env.rule) == ([1, 2, 1], 9, "renju")
    assert [Game(board=board, turn="count").turn for board in boards] == ["black", "white"]


def test_a_side_with_only_forbidden_points_loses():
    env = VectorEnv(1, starts=Game("renju", board=CORNERED, turn="white"))
    step = env.step([35])
    assert (step.winner[0], step.done[0], step.reward[0]) == (2, True, 1)
    finished = env.finished()[0]
    assert (finished.outcome().reason, finished.moves, finished.passes) == (
        "no-move",
        [(5, 5)],
        False,
    )
    assert omok.read_record(io.StringIO(omok.Record(finished).write())).game() == finished


def test_some_games_step_or_restart():
    env = VectorEnv(3, "four-in-a-row", 6)
    for action in 0, 6, 1, 7, 2, 8:
        env.step([action, -1, action], where=[True, False, True])
    held, step = env.boards, env.step([3, 3, 3], where=env.turn * [1, 1, 0] == 1)
    assert (step.done.tolist(), env.turn.tolist()) == ([True, False, False], [1, 2, 1])
    env.reset(where=[False, False, True])
    assert [np.count_nonzero(board) for board in (*held, *env.boards)] == [6, 0, 6, 0, 1, 0]
    assert state(pickle.loads(pickle.dumps(env))) == state(env)
    for where in [0, 1, 2], [True]:
        with pytest.raises(omok.OptionError, match="booleans of the shape"):
            env.reset(where=where)


def test_masks_that_are_held_for_any_time_stay_as_they_were():
    env, rng, held = VectorEnv(4, "renju", 7), np.random.default_rng(1), []
    for _ in range(300):
        masks = [env.game(index).legal_moves.mask().ravel() for index in range(4)]
        held = [pair for pair in held if rng.random() < 0.6] + [(env.legal, masks)]
        assert all(np.array_equal(*pair) for pair in held)
        env.step(random_actions(env, rng))


@pytest.mark.parametrize("dtype", [np.float32, np.float16, np.int8, np.bool_, np.int64])
def test_planes_in_any_type(dtype):
    env = under_way()
    assert env.planes(dtype).dtype == dtype
    assert np.array_equal(env.planes(dtype), env.planes())
    out = np.full((15, 15, 4, 3), 1, dtype).T
    assert env.planes(out=out) is out
    assert np.array_equal(out, env.planes())
    planes = Game(size=5, moves=[0, 1, 2]).planes().reshape(4, -1)
    assert [np.flatnonzero(plane).tolist() for plane in planes] == [[1], [0, 2], [2], []]


def test_copies_and_old_pickles_go_on_alike():
    env = under_way()
    envs = [
        env,
        pickle.loads(pickle.dumps(env)),
        pickle.loads(PINNED.read_bytes()),
        copy.copy(env),
        copy.deepcopy(env),
    ]
    assert list(env.finished()) == [2]
    assert b"omok_referee._" not in pickle.dumps([env, Symmetry.TRANSPOSE])
    rng = np.random.default_rng(0)
    for _ in range(150):
        assert [state(one) for one in envs[1:]] == [state(env)] * 4
        actions = random_actions(env, rng)
        for one in envs:
            one.step(actions)


def test_an_action_works_wherever_a_point_does():
    game = fork()
    assert (omok.to_action("h8"), omok.from_action(112), omok.to_notation(np.int8(112))) == (
        112,
        (7, 7),
        "h8",
    )
    assert 112 in game.forbidden and 999 not in game.forbidden
    assert game.explain(112) == game.explain("h8")
    assert (game.board[210], game.board.analyze(112).foul) == ("white", "double-three")
    assert [game.is_legal(move) for move in (0, 112, 210, 226, -1, "pass")] == [
        True,
        False,
        False,
        False,
        False,
        True,
    ]
    assert Game(moves=np.array([0, 16])) == Game(moves="a15 b14")
    for action in 226, -1, 2**70:
        with pytest.raises(omok.OffBoardError, match="use 0 to 224"):
            game.push(action)
    for wrong in True, 1.0:
        with pytest.raises(TypeError):
            game.push(wrong)


def test_keys_meet_where_positions_do():
    assert Game(moves="a1 b2 c3").key == Game(moves="c3 b2 a1").key
    assert (
        len({Game(moves=moves).key for moves in ("", "a1", "a1 pass", "pass a1", "a1 b2", "b2 a1")})
        == 6
    )


@pytest.mark.parametrize("symmetry", Symmetry)
def test_a_symmetry_turns_everything_alike(symmetry):
    game = Game(size=6, moves=[1, 8, 33])
    turned = Game(size=6, moves=symmetry.actions([1, 8, 33], 6))
    assert turned.board == game.board.symmetries()[symmetry]
    assert turned.moves == [symmetry.move(move, 6) for move in game.moves]
    assert np.array_equal(symmetry.planes([game.planes()]), [turned.planes()])
    policy = np.arange(37)
    assert np.array_equal(symmetry.policy(policy)[symmetry.actions(policy[:36], 6)], policy[:36])
    assert np.array_equal(symmetry.inverse.policy(symmetry.policy(policy)), policy)
    assert (symmetry.policy(policy)[36], symmetry.move("pass")) == (36, "pass")
    with pytest.raises(omok.OffBoardError):
        symmetry.actions([-1])
    with pytest.raises(omok.BoardError):
        symmetry.policy(np.zeros(40))


def test_symmetries_have_their_names():
    board = np.arange(25).reshape(5, 5)
    assert np.array_equal(Symmetry.ROTATE_90.planes(board), np.rot90(board, -1))
    assert np.array_equal(Symmetry.FLIP_LEFT_RIGHT.planes(board), np.fliplr(board))
    assert np.array_equal(Symmetry.TRANSPOSE.planes(board), board.T)


def test_canonical_tells_its_symmetry():
    for board in map(Board, random_boards(30)):
        canonical, symmetry = board.canonical(return_symmetry=True)
        assert canonical == board.canonical() == Board(symmetry.planes(board))


def test_playouts():
    game = fork()
    winner, length, first = game.playouts(20_000, seed=1)
    assert set(first.tolist()) == set(game.legal_actions)
    assert np.array_equal(winner[winner > 0], 2 - length[winner > 0] % 2)
    assert np.array_equal(game.playouts(50, seed=1).length, length[:50])
    assert not np.array_equal(game.playouts(50).length, game.playouts(50).length)
    assert [array.tolist() for array in Game(moves=BLACK_WINS).playouts(1)] == [[1], [0], [-1]]
    assert game == fork()


def test_a_game_is_judged_by_its_own_rule():
    six = Game("renju", moves="a1 c8 a3 d8 a5 e8 a7 g8 a9 h8 a11 f8")
    enclosed = Game("caro", moves="b1 a1 c1 g1 d1 a9 e1 a11 f1")
    assert [omok.judge(game).winner for game in (six, enclosed)] == ["white", None]
    assert [omok.judge(game, "standard").winner for game in (six, enclosed)] == [None, "black"]
    assert omok.judge(six.board).rule == "standard"


# The advice is meant for pictures and for observations that are plain arrays.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("rule", "size"), [("standard", 15), ("renju", 7)])
def test_pettingzoo_s_own_checks(rule, size):
    api_test(zoo.env(rule, size), num_cycles=300)
    api_test(zoo.raw_env(rule, size), num_cycles=300)
    seed_test(lambda: zoo.env(rule, size))


def test_pettingzoo_rewards_the_winner():
    env = zoo.env(render_mode="ansi")
    env.reset()
    for name in BLACK_WINS.split():
        assert not env.observe("player_1" if env.agent_selection == "player_0" else "player_0")[
            "action_mask"
        ].any()
        env.step(omok.to_action(name))
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert env.observe("player_0")["observation"].sum(axis=(0, 1)).tolist() == [5, 4, 1, 225]
    assert env.render() == str(Game(moves=BLACK_WINS))
    env.reset()
    env.step(0)
    env.step(0)
    assert env.rewards["player_1"] == -1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("color", ["black", "white", "random"])
def test_gymnasium_s_own_checks(color):
    check_env(
        gymnasium.make("Omok-v0", rule="renju", size=7, color=color).unwrapped,
        skip_render_check=True,
    )


def test_gymnasium_plays_one_side():
    env = OmokEnv(lambda game: game.legal_actions[-1], "four-in-a-row", 6, color="white")
    seen, info = env.reset()
    assert np.flatnonzero(seen["action_mask"] == 0).tolist() == [35]
    assert np.array_equal(info["action_mask"], env.action_masks())
    assert [env.step(action)[1:3] for action in (0, 1, 2)] == [(0, False), (0, False), (-1, True)]
    env.reset()
    assert [env.step(action)[1] for action in (34, 28, 22, 16)] == [0, 0, 0, 1]
    env.reset()
    _, reward, is_over, _, info = env.step(35)
    assert (reward, is_over, info["illegal"]) == (-1, True, True)


def test_one_form_is_not_taken_for_another(tmp_path):
    turn, env = omok.Symmetry.ROTATE_90, omok.VectorEnv(2)
    for points in (omok.Point(0, 1), [omok.Point(0, 1)], omok.Game().legal_moves):
        with pytest.raises(TypeError, match="a point is no action"):
            turn.actions(points)
    with pytest.raises(omok.BoardError, match="use `planes`"):
        turn.policy(np.zeros((15, 15)))
    with pytest.raises(IndexError, match="no game 2 among 2"):
        env.game(2)
    with pytest.raises(TypeError, match="not a dictionary"):
        omok.write_records(env.finished(), tmp_path / "games.sgf")
