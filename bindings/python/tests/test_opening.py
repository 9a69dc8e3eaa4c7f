import copy
import io
import pickle
import random
from pathlib import Path

import pytest

import omok_referee as omok
from omok_referee import Opening, Record

# Written once from `offering()`. Never write it again.
PINNED = Path(__file__).parent / "data/opening-1.pickle"


def offering():
    return Opening("rif", choices="h8 h9 h10 swap h7 g9")


@pytest.mark.parametrize("name", omok.OPENINGS)
def test_a_whole_game_from_legal_choices_alone(name):
    rng, opening = random.Random(name), Opening(name)
    while task := opening.task:
        assert opening.seat_of(task.color) == task.seat
        opening.push(rng.choice([choice for choice in opening.legal_choices if choice != "pass"]))
    assert opening.winner == opening.seat_of(opening.game.outcome().winner)
    assert opening == pickle.loads(pickle.dumps(opening)) == copy.copy(opening)

    file = io.StringIO()
    omok.write_records([opening], file)
    record = omok.read_record(file.getvalue().encode())
    assert (record.opening_rule, record.swapped) == (name, opening.seat_of("black") == "second")
    assert set(record.offers or ()) == set(opening.offers)
    assert record.audit(opening="recorded").status == "confirmed"
    assert [opening.pop() for _ in opening.choices][-1] == omok.to_notation(record.moves[0])
    assert opening == Opening(name)


def test_the_task():
    task = offering().task
    assert (task.seat, task.color, task.kind, task.stone, task.count) == (
        "second",
        "black",
        "offer",
        None,
        1,
    )
    assert (len(task.points), "i9" in task.points) == (225 - 6, False)
    task = Opening("yamaguchi", choices=[112]).task
    assert (task.seat, task.color, task.stone, len(task.points)) == ("first", "black", "white", 8)
    assert (Opening("swap2").game.rule, Opening("rif").game.rule) == ("standard", "renju")


@pytest.mark.parametrize(
    ("choice", "error", "details"),
    [
        ("i9", omok.OpeningError, {"code": "symmetric", "point": (6, 8), "other": (6, 6)}),
        ("swap", omok.OpeningError, {"code": "unexpected"}),
        ((7, 7), omok.OccupiedError, {"point": (7, 7)}),
        ("offer:z9", omok.OffBoardError, {}),
        ("swop", omok.NotationError, {}),
    ],
)
def test_a_refusal_changes_nothing(choice, error, details):
    opening = offering()
    with pytest.raises(error) as raised:
        opening.push(choice)
    assert {name: getattr(raised.value, name) for name in details} == details
    assert opening == offering() == pickle.loads(PINNED.read_bytes())


def test_an_audit_names_the_pattern_and_the_breach():
    record = Record(omok.Game(moves="h8 g8 g9"))
    assert (record.audit().opening, record.audit().status) == ("D4", "unverifiable")
    [audit] = omok.audit_records(b"h8g8g9", opening="pro", lang="ko")
    assert (audit.status, audit.at, "5x5 밖" in audit.reason) == ("irregular", 3, True)
