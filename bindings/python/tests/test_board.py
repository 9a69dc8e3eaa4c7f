import io
from xml.etree import ElementTree

import numpy as np
import pytest
from support import ROOT, fork, random_boards, reference

import omok_referee as omok
from omok_referee import Board, BoardError, judge

FIXTURES = ROOT / "crates/omok-formats/tests/boards"
CELLS = random_boards(1, 9)[0]
SYMBOLS = np.array(list(".xo"))[CELLS]


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("typed/*")), ids=lambda path: path.name)
def test_every_spelling(path):
    board = Board(path.read_bytes())
    assert board == Board((FIXTURES / "typed/clean.txt").read_text())
    assert list(omok.read_boards(path)) == [board]
    verdict = judge(board)
    assert (verdict.winner, verdict.row, verdict.col) == ("white", 18, 5)
    assert verdict.answer == "2\n19 6\n"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("bad/*")), ids=lambda path: path.name)
def test_bad_files_are_refused_by_name(path):
    with pytest.raises(BoardError, match=path.name):
        list(omok.read_boards(path))


def test_a_text_error_has_its_line():
    with pytest.raises(BoardError, match="line 3") as raised:
        Board("00000\n00000\n00300\n00000\n00000")
    assert raised.value.line == 3


def test_boards_come_before_a_later_error():
    boards = omok.read_boards(io.StringIO(f"{Board(CELLS)}\n0 0 0 0 0 0 0 0 7\n"))
    assert next(boards) == Board(CELLS)
    with pytest.raises(BoardError, match="line 11"):
        next(boards)


@pytest.mark.parametrize(
    "source",
    [
        CELLS,
        CELLS.tolist(),
        tuple(map(tuple, CELLS)),
        CELLS.ravel(),
        CELLS.astype(object),
        CELLS.astype(">f4"),
        np.asfortranarray(CELLS),
        np.where(CELLS == 2, -1, CELLS.astype(np.int8)),
        SYMBOLS.tolist(),
        np.where(CELLS == 0, "", SYMBOLS),
        ["".join(row) for row in SYMBOLS],
        str(CELLS),
        bytearray(str(CELLS.tolist()), "utf-16"),
    ],
)
def test_every_source_gives_the_same_array(source):
    array = Board(source).to_array()
    assert array.dtype == np.uint8
    assert np.array_equal(array, CELLS)


@pytest.mark.parametrize("size", range(5, 27))
def test_str_and_repr_read_back(size):
    for board in Board(size=size), Board(random_boards(1, size)[0]):
        assert Board(str(board)) == board
        assert eval(repr(board)) == board


@pytest.mark.parametrize(
    ("source", "error", "message"),
    [
        ([[0] * 5] * 4 + [[0] * 4], BoardError, "item 4 has length 4"),
        (np.zeros((5, 6), np.uint8), BoardError, r"not \(5, 6\)"),
        (np.zeros((4, 9), np.uint8), BoardError, r"not \(4, 9\)"),
        (np.zeros((1, 5, 5)), BoardError, r"not \(1, 5, 5\)"),
        (np.zeros((4, 4), np.uint8), BoardError, "5 to 26"),
        (np.zeros((27, 27)), BoardError, "5 to 26"),
        ([], BoardError, "5 to 26"),
        ("", BoardError, "no board"),
        ("\ud800", BoardError, "no board"),
        ([[0, 257, 0, 0, 0]] * 5, BoardError, "^row 0, column 1 holds 257;"),
        ([[0, 2**70, 0, 0, 0]] * 5, BoardError, f"holds {2**70};"),
        ([[0, None, 0, 0, 0]] * 5, BoardError, "holds None;"),
        (np.zeros((5, 5), complex), BoardError, "not complex128"),
        (19, TypeError, "use size=19"),
        (ROOT, TypeError, "use read_boards"),
    ],
)
def test_what_is_no_board(source, error, message):
    with pytest.raises(error, match=message):
        Board(source)


@pytest.mark.parametrize("size", [4, 27, -1, 2**80, np.int64(0)])
def test_bad_sizes(size):
    with pytest.raises(omok.OptionError, match="5 to 26"):
        Board(size=size)


def test_a_size_beside_a_board_must_match():
    assert Board(CELLS, size=9).size == 9
    with pytest.raises(BoardError, match="size is 15, but the board's is 9"):
        Board(CELLS, size=15)


def test_editing():
    board = Board(size=19)
    board["a19"], board[0, 1], board[np.array([1, 0])], board["s1"] = "black", 2, -1, "BLACK"
    assert np.asarray(board, np.int8)[:2, :2].tolist() == [[1, 2], [2, 0]]
    assert (board[18, 18], board["b19"], board["c19"]) == ("black", "white", None)
    assert board.stones("white") == {"b19", "a18"}
    board["a19"], board["b19"] = None, 0
    del board["a18"], board["s1"]
    assert board == Board(size=19) != Board()
    with pytest.raises(omok.OptionError, match='"3" is not a colour'):
        board["a1"] = 3


@pytest.mark.parametrize("rule", ["standard", "freestyle"])
def test_judge_agrees_with_the_reference(rule):
    for cells in random_boards(60):
        verdict = judge(cells, rule=rule)
        winner = [None, "black", "white"].index(verdict.winner)
        found = (winner, *(verdict.anchor or (-1, -1)), verdict.conflict)
        assert found == reference(cells, overline_wins=rule == "freestyle")


def test_lines_and_conflicts():
    cells = np.zeros((7, 7), int)
    cells[1, :5], cells[3, :6], cells[5, 2:] = 2, 1, 1
    verdict = judge(cells)
    assert (verdict.winner, verdict.row, verdict.conflict) == (None, None, True)
    assert [(line.status, line.wins, line.length) for line in verdict.lines] == [
        ("wins", True, 5),
        ("too-long", False, 6),
        ("wins", True, 5),
    ]
    assert verdict.lines[0].stones == tuple((1, col) for col in range(5))
    assert judge(cells, conflict="first").winner == "white"
    assert judge(cells, "freestyle").anchor == (3, 0)
    with pytest.raises(omok.ConflictError, match="both colours"):
        judge(cells, conflict="error")


def test_unknown_options_list_the_known():
    with pytest.raises(omok.OptionError, match=", ".join(omok.RULES)):
        judge(CELLS, "gomoku")
    with pytest.raises(omok.OptionError, match="count, first, error"):
        judge(CELLS, conflict="last")
    with pytest.raises(omok.OptionError, match="en or ko"):
        Board().explain(lang="xx")


def test_fouls_and_their_analysis():
    board = fork().board
    assert board.forbidden() == board.forbidden("korean", 1) == {"h8"}
    assert not board.forbidden(color="white")
    assert not board.forbidden("standard")
    analysis = board.analyze("h8")
    assert (analysis.ruling, analysis.foul) == ("forbidden", "double-three")
    assert [three.direction for three in analysis.threes] == ["horizontal", "vertical"]
    with pytest.raises(omok.OccupiedError):
        board.analyze("g8")


def test_a_false_three():
    board = Board()
    for name in "l2", "n2", "l3", "m4", "n4", "n1":
        board[name] = "black"
    analysis = board.analyze("k2")
    assert "k2" in board.apparent_fouls()
    assert (analysis.ruling, analysis.apparent_foul) == ("allowed", "double-three")
    [false] = [three for three in analysis.threes if not three.live]
    assert (false.extensions[0].foul, len(false.extensions[0].fours)) == ("double-four", 2)


def test_notebooks_get_pictures():
    game = fork()
    drawn = [game, game.board, omok.Record(game), game.explain("h8")]
    pictures = [thing._repr_svg_() for thing in drawn]
    assert all(ElementTree.fromstring(svg).tag.endswith("}svg") for svg in pictures)
    assert len({pictures[0], pictures[1], pictures[3], Board()._repr_svg_()}) == 4
    assert "it makes a double-three" in game.explain("h8")._repr_html_()


def test_symmetries_are_numpys_and_share_a_canonical_form():
    game = omok.Game(size=7, moves="a1 b1 c4")
    cells = np.asarray(game)
    expected = [np.rot90(image, turns) for image in (cells, cells.T) for turns in range(4)]
    images = omok.Board(game).symmetries()
    assert images[0] == game.board
    assert sorted(image.to_array().tolist() for image in images) == sorted(
        image.tolist() for image in expected
    )
    assert all(image.canonical() == game.board.canonical() for image in images)


def test_whatever_is_printed_reads_back():
    game = omok.Game("renju", moves="g8 a1 i8 a3 h7 a5 h9 a7")
    for text in str(game), str(game.board), repr(game.board), game.explain("h8").diagram:
        assert omok.Board(text) == game.board
