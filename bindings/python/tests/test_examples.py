"""The manual's examples, and the example programs."""

import doctest
import json
import random
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import game_server
import judge_with_dask
import numpy as np
import pytest
import self_play
from support import ROOT, random_boards

import omok_referee as omok

PAGES = [
    page.relative_to(ROOT).as_posix()
    for pattern in ("README*.md", "docs/*.md", "bindings/*/README.md")
    for page in sorted(ROOT.glob(pattern))
    if "```pycon" in page.read_text(encoding="utf-8")
]


def test_the_module_s_own_example():
    results = doctest.testmod(omok)
    assert (results.failed, results.attempted > 0) == (0, True)


def test_the_manual_s_pages_are_found():
    assert {"docs/python.md", "bindings/python/README.md"} <= set(PAGES)


@pytest.mark.parametrize("name", PAGES)
def test_the_manual(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / name).read_text(encoding="utf-8")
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
    outputs = ["--output", tmp_path / "games.sgf", "--arrays", tmp_path / "data.npz"]
    assert run(self_play, "--games", 10, *outputs).startswith("10 games")
    moves = sum(len(record.moves) for record in omok.read_records(tmp_path / "games.sgf"))
    assert np.load(tmp_path / "data.npz")["planes"].shape == (moves, 4, 15, 15)
    assert [audit.status for audit in omok.audit_records(outputs[1])] == ["confirmed"] * 10


def test_the_server_referees_a_whole_game():
    def play(connection, rng):
        with connection, connection.makefile("rw") as file:
            print("nonsense", file=file, flush=True)
            heard = []
            for line in file:
                heard.append(json.loads(line))
                if "legal" in heard[-1] and len(heard) > 1:
                    print(rng.choice(heard[-1]["legal"][-9:]), file=file, flush=True)
            return heard

    command = [sys.executable, game_server.__file__, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, ThreadPoolExecutor() as pool:
        address = ("127.0.0.1", int(server.stdout.readline().split()[-1]))
        connections = [socket.create_connection(address, timeout=120) for _ in range(2)]
        first, second = pool.map(play, connections, map(random.Random, range(2)))
        record = omok.read_record(server.stdout.read())
    assert "is not a choice" in first[1]["refused"]
    assert (first[-1]["seat"], second[-1]["seat"]) == ("first", "second")
    assert (record.opening_rule, record.audit(opening="recorded").status) == (
        "taraguchi-10",
        "confirmed",
    )
    assert (first[-1]["winner"] == "first") == ((record.recorded == "black") != record.swapped)
