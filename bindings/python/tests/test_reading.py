"""Boards are read exactly, or refused with the keyword that would help."""

import gzip
import pickle

import numpy as np
import pytest
from support import FORK, fork, renju_legal_batch

import omok_referee as omok
from omok_referee import Board, BoardError, Game, judge

O_FIRST = "O O O O O\n. . . . .\nX X X X .\n. . . . .\n. . . . .\n"
BOTH = "(;GM[4]SZ[5]AB[aa][ba][ca][da][ea]AW[ac][bc][cc][dc][ec])"
BATCHES = [omok.judge_batch, omok.forbidden_batch, renju_legal_batch]


def won_by_black(black, white, empty):
    cells = np.full((5, 5), empty)
    cells[0], cells[2, :4] = black, white
    return cells


@pytest.mark.parametrize(
    "read", [Board, lambda text, **stones: next(omok.read_boards(text.encode(), **stones))]
)
def test_symbols_in_doubt_are_refused(read):
    with pytest.raises(BoardError, match=r'as in stones="o,x"$') as raised:
        read(O_FIRST)
    assert (raised.value.setting, raised.value.stones) == ("stones", "o,x")
    assert read(O_FIRST, stones="o,x") == Board(won_by_black(1, 2, 0))


@pytest.mark.parametrize("kind", [np.int8, np.int64, np.float32, object])
@pytest.mark.parametrize(
    ("values", "stones"), [((0, 1, -1), "0,1,-1"), ((1, 2, -1), "1,2,-1"), ((-1, 1, 0), "-1,1")]
)
def test_a_doubtful_minus_one_is_refused(values, stones, kind):
    cells = won_by_black(*values).astype(kind)
    calls = [Board, judge, omok.solve, lambda one: Game(board=one), lambda one: judge(one.tolist())]
    for call in calls + [lambda one, batch=batch: batch(one[None]) for batch in BATCHES]:
        with pytest.raises(BoardError, match=f'stones="{stones}"') as raised:
            call(cells)
        assert (raised.value.setting, raised.value.stones) == ("stones", stones)
    assert judge(cells, stones=stones).answer == "1\n1 1\n"
    assert omok.judge_batch(cells[None], stones=stones).winner.tolist() == [1]
    assert not omok.legal_batch(cells[None], "renju", stones=stones).any()


def test_minus_one_is_white_where_nothing_contradicts_it():
    assert judge(won_by_black(1, -1, 0)).winner == "black"
    assert judge(won_by_black(-1, 1, 0), stones="1,-1").winner == "white"
    batch = won_by_black(-1, 1, 0).astype(np.int8)[None]
    assert omok.judge_batch(batch, stones="1,-1").winner.tolist() == [2]


def test_named_values_leave_no_other():
    boards = np.stack([won_by_black(0, 1, -1), won_by_black(0, 2, -1)])
    with pytest.raises(BoardError, match="board 1, row 2, column 0 holds 2") as raised:
        omok.judge_batch(boards, stones="0,1")
    assert (raised.value.board, raised.value.point) == (1, (2, 0))
    for stones in "o,x", "1,1", "1":
        with pytest.raises(omok.OptionError, match="different numbers"):
            omok.judge_batch(boards, stones=stones)


def test_the_size_and_the_encoding_can_be_named():
    table = "1,,,,,\n" + ",,2,,,\n" * 4
    with pytest.raises(BoardError, match=r"with size=$") as raised:
        Board(table)
    assert raised.value.setting == "size"
    assert Board(table, size=5)[0, 0] == "black"
    data = O_FIRST.replace("O", "●").replace("X", "○").encode("cp949")
    assert judge(data, encoding="cp949").winner == "black"
    with pytest.raises(BoardError, match="sgf"):
        Board(str(Board()), form="sgf")


def test_boards_come_from_folders_and_archives(tmp_path):
    board = fork().board
    (tmp_path / "1.in.gz").write_bytes(gzip.compress(str(board).encode()))
    (tmp_path / "1.out").write_text("1\n3 4\n")
    (tmp_path / "game.sgf").write_text("(;GM[4];B[hh])")
    (tmp_path / "notes.md").write_text("hello")
    assert list(omok.read_boards(tmp_path)) == [board]
    with pytest.raises(BoardError, match="use read_records"):
        list(omok.read_boards(tmp_path / "game.sgf"))


def test_the_record_of_a_board_with_two_fives_loads_back():
    board = Board("11111\n00000\n22222\n00000\n00000")
    assert [Board(BOTH), *omok.read_boards(BOTH.encode())] == [board, board]
    with pytest.raises(omok.RecordError):
        omok.read_record(BOTH.encode()).game()


def test_a_forbidden_move_loses():
    game = Game("renju", moves=f"{FORK} h8", allow_foul=True)
    verdict = judge(game)
    assert (verdict.winner, verdict.reason, verdict.answer) == ("white", "foul", "2\n8 8\n")
    assert (judge(game, "standard").reason, judge(won_by_black(1, 2, 0)).reason) == (None, "five")


@pytest.mark.parametrize(("cols", "name"), [("abcdefg", "d3"), ("1234567", "3,4")])
def test_a_board_s_own_labels_name_its_points(cols, name):
    rows = [".......", ".......", "xxx.xx.", ".......", ".......", ".......", "......."]
    lines = [f"{number} {' '.join(row)}" for number, row in enumerate(rows, 1)]
    read = Board("\n".join([f"  {' '.join(cols)}", *lines]))
    for board in read, pickle.loads(pickle.dumps(read)), eval(repr(read)):
        assert board.analyze(name).point == (2, 3)
        assert (
            board.explain(name, rule="renju").summary == read.explain((2, 3), rule="renju").summary
        )
        fouls = pickle.loads(pickle.dumps(board.forbidden()))
        assert (list(fouls), name in fouls, name in repr(fouls)) == ([(2, 3)], True, True)
    assert read.explain(name, rule="renju", coordinates="notation").summary.startswith("d5")
    assert not read.explain(name, rule="renju").summary.startswith("d5")
