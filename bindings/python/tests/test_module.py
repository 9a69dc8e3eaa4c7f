"""The module as a whole: its exports, its stubs, and odd arguments."""

import itertools
import subprocess
import sys

import numpy as np
from support import fork

import omok_referee as omok

PROTOCOLS = {"__array__", "__contains__", "__getitem__", "__iter__", "__len__", "__setitem__"}


def test_every_public_name_is_exported():
    public = {name for name in dir(omok) if not name.startswith("_")}
    assert public - {"gymnasium", "pettingzoo"} == set(omok.__all__)


def test_the_stubs_match_the_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "omok_referee._native"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_no_argument_causes_a_panic():
    """A panic is a BaseException, and fails this test as any unlisted exception does."""
    game = fork()
    odd = [
        None,
        -1,
        2**70,
        1.5,
        "",
        "h8",
        "\ud800",
        b"\xff",
        (),
        (30, 30),
        [[]],
        {},
        np.eye(5),
        game,
    ]
    functions = [omok.Board, omok.Game, omok.PointSet, omok.Record, omok.judge, omok.to_notation]
    functions += [omok.from_notation, omok.judge_batch, omok.forbidden_batch, omok.legal_batch]
    functions += [omok.VectorEnv, omok.to_action, omok.from_action, omok.defences]
    functions += [omok.training_arrays]
    for value in (
        game.copy(),
        game.board,
        game.legal_moves,
        omok.Record(game),
        omok.VectorEnv(2),
        omok.Opening("rif"),
    ):
        names = [name for name in dir(value) if name in PROTOCOLS or not name.startswith("_")]
        functions += filter(callable, (getattr(value, name) for name in names))
    refused = 0
    for function, count in itertools.product(functions, (1, 2)):
        for arguments in itertools.product(odd, repeat=count):
            try:
                function(*arguments)
            except (ValueError, TypeError, OverflowError, IndexError):
                refused += 1
    assert refused > 1000
