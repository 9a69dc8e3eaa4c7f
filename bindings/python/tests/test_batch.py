import sys
import threading
import tracemalloc

import numpy as np
import pytest
from support import ROOT, forbidden_table, fork, random_boards, reference, renju_legal_batch

import omok_referee as omok
from omok_referee import BoardError, PointSet, forbidden_batch, judge_batch, legal_batch

BOARDS = random_boards(150)
FUNCTIONS = [judge_batch, forbidden_batch, renju_legal_batch]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def sliced(array, order):
    wide = np.full((len(array) + 2, 18, 17), 9, array.dtype, order=order)
    wide[1:-1, 2:-1, :15] = array
    return wide[1:-1, 2:-1, :15]


def unaligned(array):
    packed = np.zeros(array.shape, [("before", "u1"), ("cell", array.dtype)])
    packed["cell"] = array
    return packed["cell"]


LAYOUTS = {
    "c": np.ascontiguousarray,
    "fortran": np.asfortranarray,
    "slice": lambda array: sliced(array, "C"),
    "fortran slice": lambda array: sliced(array, "F"),
    "every other": lambda array: np.repeat(array, 2, axis=0)[::2],
    "every other fortran": lambda array: np.asfortranarray(np.repeat(array, 2, axis=0))[::2],
    "transposed": lambda array: array.transpose(0, 2, 1).copy().transpose(0, 2, 1),
    "reversed": lambda array: array[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    "read-only": read_only,
    "unaligned": unaligned,
}


@pytest.mark.parametrize("size", [5, 8, 15, 19, 26])
@pytest.mark.parametrize("rule", ["standard", "freestyle"])
def test_judge_batch_agrees_with_the_reference(rule, size):
    boards = random_boards(80, size)
    expected = [reference(board, overline_wins=rule == "freestyle") for board in boards]
    assert list(zip(*judge_batch(boards, rule), strict=True)) == expected


def test_the_test_boards_hold_every_case():
    verdicts = judge_batch(BOARDS)
    assert set(verdicts.winner) == {0, 1, 2}
    assert verdicts.conflict.any()
    assert forbidden_batch(BOARDS).any()
    assert [column.dtype for column in verdicts] == [np.uint8, np.int16, np.int16, np.bool_]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i4", "i8", "u8", "f2", "f4", ">f8", "g"])
def test_types_and_layouts_give_the_same_answers(dtype, layout):
    boards = BOARDS.astype(dtype)
    if boards.dtype.kind != "u":
        boards[::2][boards[::2] == 2] = -1
    view = LAYOUTS[layout](boards)
    assert np.array_equal(view, boards)
    for function in FUNCTIONS:
        assert np.array_equal(function(view), function(BOARDS))
    assert omok.Board(view[3]) == omok.Board(BOARDS[3])


@pytest.mark.parametrize("function", FUNCTIONS)
def test_other_containers(function, tmp_path):
    expected = function(BOARDS)
    for name, array in ("c", BOARDS), ("f", np.asfortranarray(BOARDS.astype(np.int32))):
        np.save(tmp_path / name, array)
        assert np.array_equal(function(np.load(tmp_path / f"{name}.npy", mmap_mode="r")), expected)
    for boards in BOARDS.tolist(), [omok.Board(board) for board in BOARDS], memoryview(BOARDS):
        assert np.array_equal(function(boards), expected)
    assert np.array_equal(
        function(np.broadcast_to(BOARDS[0], (3, 15, 15))), function(BOARDS[[0] * 3])
    )
    assert np.array_equal(function(BOARDS == 1), function(BOARDS & 1))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("layout", ["c", "fortran slice"])
@pytest.mark.parametrize(
    "value",
    [
        np.uint8(3),
        np.uint8(255),
        np.int8(-2),
        np.int16(127),
        np.int32(257),
        np.uint64(2**64 - 1),
        np.float32(1.5),
        np.float64("nan"),
        np.float16("inf"),
    ],
    ids=repr,
)
def test_a_bad_value_names_its_board_and_point(function, layout, value):
    boards = np.zeros((5000, 15, 15), value.dtype)
    boards[4321, 2, 11] = boards[4321, 3, 0] = boards[4999, 0, 0] = value
    with pytest.raises(BoardError, match=f"^board 4321, row 2, column 11 holds {value};") as raised:
        function(LAYOUTS[layout](boards), threads=2)
    assert (raised.value.board, raised.value.point) == (4321, (2, 11))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize(
    "shape",
    [(), (15, 15), (3, 225), (3, 15, 14), (3, 2, 15, 15), (3, 4, 4), (0, 27, 27), (2, 0, 0)],
)
def test_bad_shapes(function, shape):
    with pytest.raises(BoardError, match=r"shape|5 to 26"):
        function(np.zeros(shape, np.uint8))


def test_masked_cells_are_not_read_as_stones():
    with pytest.raises(BoardError, match="masked"):
        judge_batch(np.ma.masked_equal(BOARDS, 2))


@pytest.mark.parametrize("dtype", [np.uint8, np.int8, np.float32])
def test_empty_batches(dtype):
    empty = np.zeros((0, 19, 19), dtype)
    assert [column.shape for column in judge_batch(empty, threads=4)] == [(0,)] * 4
    assert forbidden_batch(empty).shape == legal_batch(empty, "caro", color=[]).shape == (0, 19, 19)
    assert len(judge_batch([]).winner) == 0
    with pytest.raises(omok.OptionError):
        judge_batch(empty, "gomoku")


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.parametrize("dtype", [np.uint8, np.int16])
def test_threads_change_nothing(function, dtype):
    boards = np.tile(BOARDS, (41, 1, 1)).astype(dtype)
    expected = np.concatenate([function(BOARDS)] * 41, axis=int(function is judge_batch))
    for threads in 1, 2, 1000, None:
        assert np.array_equal(function(boards, threads=threads), expected)
    with pytest.raises(omok.OptionError, match="at least 1"):
        function(boards, threads=0)


@pytest.mark.parametrize(("dtype", "most"), [("u1", 0.05), ("i1", 0.05), ("i4", 0.1)])
def test_the_batch_is_never_copied_whole(dtype, most):
    boards = np.zeros((50_000, 19, 19), dtype)
    tracemalloc.start()
    judge_batch(boards)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < most * boards.size


def test_contiguous_bytes_reach_the_kernel_as_they_are():
    for boards in BOARDS, read_only(BOARDS.view(np.int8)):
        assert np.shares_memory(omok._arrays.narrow(boards[5:]), boards)


@pytest.mark.parametrize("function", FUNCTIONS)
def test_the_gil_is_released(function):
    """With no forced switches, another thread runs only when this one lets go of the GIL."""
    boards = np.tile(BOARDS, (200, 1, 1))
    in_kernel, seen, done = False, threading.Event(), threading.Event()

    def profile(frame, event, called):
        nonlocal in_kernel
        in_kernel = event == "c_call" and called.__name__ == "run"

    def watch():
        while not done.wait(0.0001):
            if in_kernel:
                seen.set()

    interval, watcher = sys.getswitchinterval(), threading.Thread(target=watch)
    sys.setswitchinterval(1000)
    watcher.start()
    sys.setprofile(profile)
    try:
        for _ in range(200):
            if not seen.is_set():
                function(boards)
    finally:
        sys.setprofile(None)
        sys.setswitchinterval(interval)
        done.set()
        watcher.join()
    assert seen.is_set()


def test_conflict_policies():
    first = judge_batch(BOARDS, conflict="first")
    anchors = [omok.judge(board, conflict="first").anchor or (-1, -1) for board in BOARDS]
    assert list(zip(first.row, first.col, strict=True)) == anchors
    with pytest.raises(omok.ConflictError, match=r"^board \d+: both colours") as raised:
        judge_batch(BOARDS, conflict="error")
    assert raised.value.board == first.conflict.argmax()


def test_forbidden_batch_gives_the_known_answers():
    boards, names = forbidden_table(ROOT / "crates/omok/tests/data/forbidden.tsv")
    masks = forbidden_batch(boards)
    assert masks.dtype == np.bool_
    assert np.array_equal(masks, [PointSet(points).mask() for points in names])


def test_legal_is_empty_and_not_forbidden_until_the_end():
    verdicts = judge_batch(BOARDS, "renju")
    goes_on = ((verdicts.winner == 0) & ~verdicts.conflict)[:, None, None]
    assert np.array_equal(
        legal_batch(BOARDS, "renju"), (BOARDS == 0) & ~forbidden_batch(BOARDS) & goes_on
    )


def test_colors():
    even = fork().board.to_array()
    ahead = even.copy()
    ahead[0, 0] = 1

    def fouls(color):
        return forbidden_batch([even, ahead], color=color)[:, 7, 7].tolist()

    assert fouls("black") == fouls(1) == [True, True]
    assert fouls("white") == fouls(np.int8(-1)) == [False, False]
    assert fouls("turn") == fouls([1, 2]) == fouls(["black", "white"]) == [True, False]
    assert fouls(np.array([-1.0, 1.0])) == [False, True]
    for color in "red", [0, 1], [1, 257], [1, 1.5], [1], [[1, 1]]:
        with pytest.raises(omok.OptionError):
            fouls(color)
