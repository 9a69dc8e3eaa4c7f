"""Real arrays and records, which lie beside the repository."""

import csv
import pickle

import numpy as np
import pytest
from support import SHARED, forbidden_table, needs_shared

import omok_referee as omok

pytestmark = needs_shared


def test_real_arrays():
    folder = SHARED / "records/matrix"
    arrays = [np.load(path)["inputs"] for path in sorted(folder.glob("*/*.npz"))]
    arrays += [np.load(path, mmap_mode="r") for path in folder.glob("*/*_obs.npy")]
    assert sum(map(len, arrays)) == 3422
    for boards in arrays:
        # They have 1 for the side to move, so -1 may be ahead.
        assert not omok.judge_batch(boards, "freestyle", stones="1,-1").winner.any()
        assert np.array_equal(omok.legal_batch(boards, "standard", stones="1,-1"), boards == 0)
        masks = [omok.Board(board, stones="1,-1").forbidden().mask() for board in boards]
        assert np.array_equal(omok.forbidden_batch(boards, stones="1,-1"), masks)


def test_forbidden_points():
    boards, names = forbidden_table(SHARED / "renju/forbidden.tsv")
    assert np.array_equal(omok.forbidden_batch(boards), [omok.PointSet(n).mask() for n in names])


@pytest.mark.filterwarnings("ignore::omok_referee.RecordWarning")
def test_real_records_are_all_read_and_pickle():
    folder = SHARED / "records"
    with (folder / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    records = list(omok.read_records(folder))
    found = {(record.file, record.number): len(record.moves) for record in records}
    listed = {(str(folder / row["path"]), int(row["game"])): int(row["moves"]) for row in rows}
    # The table lacks the second of the two games on line 770 of this file.
    unlisted = {(str(folder / "bdt/unknown-15x15-gomoku/Gomoku.bdt"), 787): 26}
    assert found == listed | unlisted
    assert pickle.loads(pickle.dumps(records)) == records
