"""Times VectorEnv beside NumPy, a loop over legal_batch and OpenSpiel, on one core."""

import os
import random
from collections.abc import Callable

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


def vector_env(rule: str, actions: NDArray[np.int64], keep: bool = False) -> int:
    env, won, kept = omok.VectorEnv(COUNT, rule, SIZE), 0, None
    for step in actions:
        kept = env.legal if keep else None
        won += int(np.count_nonzero(env.step(step).winner))
    del kept
    return won


def numpy_env(actions: NDArray[np.int64]) -> int:
    """Freestyle. It tests the last move's four lines by fancy indexing, and checks no action."""
    side = SIZE + 8
    boards, legal = np.zeros((COUNT, side * side), np.int8), np.ones((COUNT, SIZE * SIZE), np.bool_)
    turn, won = np.ones(COUNT, np.int8), 0
    around = np.arange(-4, 5)[:, None] * np.array([1, side, side + 1, side - 1])
    for step in actions:
        at = GAMES * side * side + (step // SIZE + 4) * side + step % SIZE + 4
        boards.ravel()[at], legal[GAMES, step] = turn, False
        own = boards.ravel()[around[:, :, None] + at] == turn
        done = (own[:5] & own[1:6] & own[2:7] & own[3:8] & own[4:]).any(axis=(0, 1))
        turn = 3 - turn
        boards[done], legal[done], turn[done] = 0, True, 1
        won += int(np.count_nonzero(done))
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
    contenders: dict[str, Callable[[], object]] = {
        "vector_env": lambda: vector_env("freestyle", actions),
        "keeping_each_mask": lambda: vector_env("freestyle", actions, keep=True),
        "numpy": lambda: numpy_env(actions),
    }
    assert [work() for work in contenders.values()] == [won] * 3
    times = race(actions.size, **contenders)
    few = actions[:, :32]
    times |= race(few.size, open_spiel=lambda: open_spiel(few))
    report(f"{COUNT} freestyle games, a step:", times, "vector_env")

    actions, won = script("renju")
    contenders = {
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


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    steps()
    masks()
    playouts()
