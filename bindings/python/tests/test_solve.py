"""Forced wins, defences and proofs."""

import copy
import itertools
import pickle
import signal
import threading
from pathlib import Path

import pytest

import omok_referee as omok
from omok_referee import Board, Game

DATA = Path(__file__).parent / "data"


def position(rule, black, white, turn):
    board = Board()
    for color, names in {"black": black, "white": white}.items():
        for name in names.split():
            board[name] = color
    return Game(rule, board=board, turn=turn)


def trap(turn="white"):
    """White's fours force a black stone that makes the last block a foul."""
    return position("renju", "f8 g8 h10 m3 m9", "j6 k5 l4 j9 k9 l9", turn)


def test_a_win_comes_as_data_words_and_pictures():
    game = trap()
    found = omok.solve(game, mode="vcf", shortest=True)
    game.push("a1")
    assert found
    assert (found.shortest, omok.solve(trap()).shortest) == (True, None)
    assert (found.rule, found.attacker, found.result, found.length) == ("renju", "white", "win", 2)
    assert list(map(omok.to_notation, found.line)) == ["i9", "h9", "i7"]
    assert str(found) == "White wins in two fours: the last block, h8, is forbidden to Black."
    assert "(8, 8)은 흑의 삼삼 금수" in found.explain(lang="ko", coordinates="row-col").summary
    assert [note.text for note in found.explain(moves=1).notes] == ["1. White makes a four at i9."]
    assert found._repr_html_().startswith("<svg")


def test_a_board_moves_by_its_count_and_a_game_takes_another_rule():
    board = position("standard", "e8 f8 g8 j8 h9 h10", "d8 a1 a3 a5 o1 o3", "black").board
    wins = [rule for rule in omok.RULES[:6] if omok.solve(board.to_array(), rule, mode="vcf")]
    assert wins == ["freestyle", "caro-overline"]
    for rule in omok.RULES[6:]:
        with pytest.raises(omok.OptionError, match=f"under the {rule} rule"):
            omok.solve(board, rule)
    other = omok.solve(trap(), "caro", mode="vcf")
    assert (other.rule, other.attacker) == ("caro", "white")


def test_threats_are_searched_by_default_within_a_budget():
    game = position("standard", "h8 i8 g9 g10", "a1 a2", "black")
    none = omok.solve(game, mode="vcf")
    assert (none.result, none.length, none.line, none.proof()) == ("none", None, None, None)
    assert omok.solve(game, nodes=1).result == "unknown"
    assert omok.check_proof(omok.solve(game).proof()) == "black"
    assert omok.solve(game, mode="vcf", attacker=2).attacker == "white"


def test_the_stops_are_the_moves_that_leave_no_win_by_fours():
    game = trap("black")
    found = omok.defences(game)

    def stops(move):
        after = game.copy()
        after.push(move)
        return not omok.solve(after, mode="vcf")

    assert found.complete
    assert list(found.stops) == list(filter(stops, game.legal_moves)) != []
    assert str(found).startswith(str(found.threat))
    assert str(found.threat) == found.explain().summary == found.threat.explain().summary
    assert str(omok.defences(Game())) == "White is not threatening a win by fours alone."


def test_a_saved_proof_is_checked_and_a_false_one_refused(tmp_path):
    proof, path = omok.solve(trap()).proof(), tmp_path / "proof.sgf"
    path.write_text(proof)
    for given in proof, proof.encode(), path, str(path), omok.read_record(path):
        assert omok.check_proof(given) == "white"
    path.write_text(proof.replace("RU[renju]", "RU[standard]"))
    with pytest.raises(omok.ProofError, match=r"proof\.sgf: "):
        omok.check_proof(path)
    with pytest.raises(omok.ProofError):
        omok.check_proof("(;GM[4];B[hh])")


@pytest.mark.parametrize("bad", [{"mode": "x"}, {"nodes": 0}, {"nodes": 2**64}, {"attacker": "x"}])
def test_bad_options_are_refused(bad):
    with pytest.raises(omok.OptionError):
        omok.solve(trap(), **bad)


def results():
    return [
        omok.solve(trap(), mode="vcf", shortest=True),
        omok.defences(trap("black"), shortest=True),
    ]


def test_copies_and_pickles_still_explain_and_prove():
    # Written from `results()` when their pickles had version 1. Never write it again.
    pinned = pickle.loads((DATA / "solve-1.pickle").read_bytes())
    assert b"omok_referee._" not in pickle.dumps(results())
    for solution, defences in (
        pinned,
        pickle.loads(pickle.dumps(results())),
        copy.deepcopy(results()),
    ):
        assert [solution, defences] == results()
        assert solution.explain().summary == str(solution)
        assert defences.explain() == results()[1].explain()
        assert omok.check_proof(solution.proof()) == omok.check_proof(defences.threat.proof())
    with pytest.raises(ValueError, match="version 2"):
        copy.copy(pinned[0]).__setstate__((2, {}))


def test_ctrl_c_from_another_thread_stops_a_search():
    """The timer's thread could not run at all if the search held the GIL."""
    # Eighteen threes that never meet can be made into fours in very many orders.
    endless = Board(size=26)
    for row, col in itertools.product(range(0, 26, 5), range(0, 22, 8)):
        for step, color in enumerate(["white", "black", "black", "black"]):
            endless[row, col + step] = color
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            omok.solve(Game(board=endless), nodes=10**15)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, usual)
    assert omok.solve(trap())


def test_a_solution_without_a_win_has_no_proof_to_check():
    with pytest.raises(omok.ProofError, match="no win was found"):
        omok.check_proof(omok.solve(Game()).proof())
