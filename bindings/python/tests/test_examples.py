"""The manual's examples, and the example programs."""

import doctest
import re
import subprocess
import sys

import dask.array as da
import judge_with_dask
import numpy as np
import pytest
import self_play
from support import ROOT, random_boards

import omok_referee as omok


@pytest.mark.parametrize("name", ["docs/python.md", "docs/bots.md", "bindings/python/README.md"])
def test_the_manual(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / name).read_text(encoding="utf-8")
    assert "```python" not in text, "write examples as pycon, so that they run"
    # A blank line in the place of a closing fence ends the expected output.
    test = doctest.DocTestParser().get_doctest(re.sub("(?m)^```$", "", text), {}, name, name, 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (results.failed, results.attempted > 0) == (0, True)


def run(example, *arguments):
    command = [sys.executable, example.__file__, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=240)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_dask_on_worker_processes(tmp_path):
    boards = np.tile(random_boards(1001, 9), (120, 1, 1))
    assert len(boards) > 2 * judge_with_dask.BOARDS_A_CHUNK
    np.save(tmp_path / "boards.npy", boards)
    nobody, black, white = np.bincount(omok.judge_batch(boards, "freestyle").winner)
    assert run(judge_with_dask, tmp_path / "boards.npy", "--rule", "freestyle") == (
        f"120120 boards: black won {black}, white {white}, nobody {nobody}\n"
    )


def test_dask_with_chunks_that_cut_boards():
    boards = random_boards(100)
    verdicts = judge_with_dask.judge_lazily(da.from_array(boards, chunks=(30, 4, 9))).compute()
    for name, column in omok.judge_batch(boards)._asdict().items():
        assert np.array_equal(verdicts[name], column)


def test_dask_s_random_boards():
    boards = judge_with_dask.random_boards(50)
    assert len(judge_with_dask.judge_lazily(boards).compute()) == 50
    assert np.unique(boards.compute()).tolist() == [0, 1, 2]


def test_self_play_makes_legal_games_with_the_right_winners():
    games = self_play.play(40, np.random.default_rng(1))
    winners = [[None, "black", "white"].index(game.outcome().winner) for game in games]
    assert winners == omok.judge_batch([game.board for game in games], "renju").winner.tolist()
    assert (len(games), {1, 2} <= set(winners)) == (40, True)


def test_self_play_as_a_program(tmp_path):
    assert run(self_play, "--games", 10, "--output", tmp_path / "games.sgf").startswith("10 games")
    assert [audit.status for audit in omok.audit_records(tmp_path)] == ["confirmed"] * 10
