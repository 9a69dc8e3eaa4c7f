"""Times VectorEnv beside NumPy, a loop over legal_batch and OpenSpiel, on one core."""

import math
import os
import random
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from numpy.typing import NDArray
from timing import race, report

import omok_referee as omok

COUNT, SIZE, STEPS = 4096, 15, 240
GAMES = np.arange(COUNT)


def script(rule: str) -> tuple[NDArray[np.int64], int]:
    """Random legal actions, chosen beforehand so that no policy is timed, and the games won."""
    env, rng = omok.VectorEnv(COUNT, rule, SIZE), np.random.default_rng(0)
    actions, won = np.empty((STEPS, COUNT), np.int64), 0
    for step in actions:
        step[:] = (env.legal * (1 + rng.random(env.legal.shape, np.float32))).argmax(axis=1)
        won += int(np.count_nonzero(env.step(step).winner))
    return actions, won


class NumpyEnv:
    """Freestyle. It tests the last move's four lines with one fancy index."""

    SIDE = SIZE + 8
    AROUND = np.arange(-4, 5)[:, None, None] * np.array([[1], [SIDE], [SIDE + 1], [SIDE - 1]])

    def __init__(self) -> None:
        self.boards = np.zeros((COUNT, self.SIDE**2), np.int8)
        self.legal, self.turn = np.ones((COUNT, SIZE * SIZE), np.bool_), np.ones(COUNT, np.int8)

    def step(self, actions: NDArray[np.int64]) -> NDArray[np.bool_]:
        if not self.legal[GAMES, actions].all():
            raise ValueError("an action is illegal")
        cells, side = self.boards.ravel(), self.SIDE
        at = GAMES * side * side + (actions // SIZE + 4) * side + actions % SIZE + 4
        cells[at], self.legal[GAMES, actions] = self.turn, False
        own = cells[self.AROUND + at] == self.turn
        done: NDArray[np.bool_] = (own[:5] & own[1:6] & own[2:7] & own[3:8] & own[4:]).any((0, 1))
        self.turn = 3 - self.turn
        self.boards[done], self.legal[done], self.turn[done] = 0, True, 1
        return done


def in_a_training_loop(env: Any, actions: NDArray[np.int64], won: int) -> float:
    """The time of a step and a read of `legal`, between which a policy's arrays fill the cache."""
    noise, spent = np.random.default_rng(0).random((COUNT, SIZE * SIZE), np.float32), 0
    legal = env.legal
    for step in actions:
        np.where(legal, noise, np.float32(-1)).argmax(axis=1)
        start = time.perf_counter_ns()
        result = env.step(step)
        legal = env.legal
        spent += time.perf_counter_ns() - start
        won -= int(np.count_nonzero(getattr(result, "winner", result)))
    assert won == 0
    return spent / actions.size


def vector_env(rule: str, actions: NDArray[np.int64]) -> int:
    env, won = omok.VectorEnv(COUNT, rule, SIZE), 0
    for step in actions:
        won += int(np.count_nonzero(env.step(step).winner))
        assert env.legal.size
    return won


def legal_batch_loop(rule: str, actions: NDArray[np.int64]) -> int:
    """Self-play without an environment: a new mask for every board at every step."""
    boards, turn, won = np.zeros((COUNT, SIZE, SIZE), np.uint8), np.ones(COUNT, np.uint8), 0
    for step in actions:
        boards.reshape(COUNT, -1)[GAMES, step] = turn
        done = ~omok.legal_batch(boards, rule, "turn").any(axis=(1, 2))
        turn = 3 - turn
        boards[done], turn[done] = 0, 1
        won += int(np.count_nonzero(done))
    return won


def open_spiel(actions: NDArray[np.int64]) -> int:
    """It has no batch call. Each step also asks for the legal actions, as a mask would give."""
    game, won = pyspiel.load_game("gomoku", {"size": SIZE}), 0
    for column in actions.T.tolist():
        state = game.new_initial_state()
        for action in column:
            state.apply_action(action)
            if not state.legal_actions():
                state, won = game.new_initial_state(), won + 1
    return won


def steps() -> None:
    actions, won = script("freestyle")
    times = {"vector_env": math.inf, "numpy": math.inf}
    for _ in range(3):
        for name, env in zip(times, [omok.VectorEnv(COUNT, "freestyle"), NumpyEnv()], strict=True):
            times[name] = min(times[name], in_a_training_loop(env, actions, won))
    few = actions[:, :32]
    times |= race(few.size, open_spiel=lambda: open_spiel(few))
    report(f"{COUNT} freestyle games, a step:", times, "vector_env")

    actions, won = script("renju")
    contenders: dict[str, Callable[[], object]] = {
        "vector_env": lambda: vector_env("renju", actions),
        "legal_batch_loop": lambda: legal_batch_loop("renju", actions),
    }
    assert [work() for work in contenders.values()] == [won] * 2
    report(f"{COUNT} Renju games, a step:", race(actions.size, **contenders), "vector_env")


def masks() -> None:
    env = omok.VectorEnv(COUNT, "freestyle", SIZE)
    for step in script("freestyle")[0]:
        env.step(step)
    boards, times = env.boards, 50

    def by_hand() -> NDArray[np.bool_]:
        mask: NDArray[np.bool_] = boards == 0
        mask[omok.judge_batch(boards, "freestyle").winner != 0] = False
        return mask

    assert np.array_equal(by_hand(), omok.legal_batch(boards, "freestyle"))
    out = env.planes()
    timed = race(
        COUNT * times,
        by_hand=lambda: [by_hand().size for _ in range(times)],
        legal_batch=lambda: [omok.legal_batch(boards, "freestyle").size for _ in range(times)],
    )
    report("A freestyle mask, a board:", timed, "by_hand")
    report("Planes, a game:", race(COUNT, float32=lambda: env.planes(out=out)), "float32")


def playouts() -> None:
    start, rng, count = omok.Game("freestyle", SIZE), random.Random(0), 200

    def in_python() -> None:
        for _ in range(count):
            game = start.copy()
            while not game.push(rng.choice(game.legal_moves)):
                pass

    times = race(count, python_loop=in_python)
    times |= race(50 * count, playouts=lambda: start.playouts(50 * count, seed=0))
    report("A random freestyle game:", times, "playouts")


def data_set() -> None:
    env, games = omok.VectorEnv(COUNT, "freestyle", SIZE), dict[int, omok.Game]()
    for step in script("freestyle")[0]:
        env.step(step)
        games |= env.finished()
    some = list(games.values())[:1000]

    def in_python() -> omok.TrainingArrays:
        planes, actions, values = [], [], []
        for game in some:
            again, outcome = omok.Game(game.rule, SIZE), game.outcome()
            winner = outcome and outcome.winner
            for move in game.moves:
                planes.append(again.planes())
                actions.append(omok.to_action(move))
                values.append(0 if not winner else 1 if winner == again.turn else -1)
                again.push(move)
        return omok.TrainingArrays(
            np.stack(planes), np.array(actions), np.array(values, np.float32)
        )

    assert all(map(np.array_equal, in_python(), omok.training_arrays(some)))
    times = race(
        sum(len(game.moves) for game in some),
        python_loop=in_python,
        float32=lambda: omok.training_arrays(some, dtype=np.float32),
        uint8=lambda: omok.training_arrays(some),
    )
    report("training_arrays, a position:", times, "python_loop")


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    steps()
    masks()
    playouts()
    data_set()
