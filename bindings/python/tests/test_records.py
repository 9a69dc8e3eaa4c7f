import gzip
import io
import itertools
import os
import pickle
import zipfile
from pathlib import Path

import pytest
from support import BLACK_WINS, fork

import omok_referee as omok
from omok_referee import (
    Game,
    Record,
    RecordError,
    RecordWarning,
    audit_records,
    read_record,
    read_records,
    write_records,
)

GOOD = "(;GM[4]SZ[15]PB[흑 선수]PW[engine-b]EV[Test]RE[W+R];B[hh]C[centre](;W[hg])(;W[ig]))\n"
BROKEN = "(;GM[4]SZ[99];B[hh])\n"
GBK = "(;GM[4]PB[张三];B[hh])".encode("gbk")
UNCLEAR = b"(;GM[4]RE[gibberish];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])"
WON = Record(Game(moves=BLACK_WINS))


def zipped(**members):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, text in members.items():
            writer.writestr(name, text)
    return archive.getvalue()


class Pipe:
    """A file that cannot seek, and gives a few bytes at a time."""

    def __init__(self, data):
        self.data = io.BytesIO(data)

    def read(self, count):
        return self.data.read(min(count, 7))


def test_a_record():
    record = read_record(GOOD.encode())
    assert (record.size, record.black, record.white) == (15, "흑 선수", "engine-b")
    assert (record.moves, record.recorded) == ([(7, 7), (6, 7)], "white")
    assert record.properties["EV"] == ["Test"]
    assert (record.comment(1), record.comment(2)) == ("centre", None)
    assert record.game("renju") == Game("renju", moves="h8 h9")
    assert record.game(moves=1) == record.game(moves=-1) == Game(moves="h8")
    assert record.audit().status == "unverifiable"
    assert "(;W[ig])" in record.write()


def test_a_property_that_would_be_dropped_is_refused():
    game = Game("renju", moves="h8")
    assert "RE[B+R]" in omok.Record(game, recorded="black", properties={"RE": "B+R"}).write()
    for key, value in [("RE", "B+R"), ("RU", "caro")]:
        with pytest.raises(ValueError, match=f"{key} disagrees"):
            omok.Record(game, properties={key: value})


def test_every_kind_of_source(tmp_path):
    data, path = GOOD.encode(), tmp_path / "기보.sgf"
    path.write_bytes(data)
    after_a_header = io.BytesIO(b"header" + zipped(a=GOOD))
    after_a_header.seek(6)
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        sources = [path, str(path), tmp_path, binary, text, bytearray(data), after_a_header]
        sources += [gzip.compress(data), GOOD.encode("utf-16"), Pipe(data), Pipe(zipped(a=GOOD))]
        assert [read_record(source) for source in sources] == [read_record(data)] * len(sources)
    assert read_record(path).file == str(path)


def test_decoded_text_is_not_decoded_again():
    assert read_record(io.StringIO(GOOD.replace("GM[4]", "GM[4]CA[GBK]"))).black == "흑 선수"


def test_reading_options():
    assert read_record(b"a1b2c3", size=9, origin="top").moves == [(0, 0), (1, 1), (2, 2)]
    assert read_record(GOOD.encode("cp949"), encoding="euc-kr").black == "흑 선수"
    for option in {"size": 3}, {"origin": "left"}, {"encoding": "none"}, {"errors": "never"}:
        with pytest.raises(omok.OptionError):
            read_records(b"", **option)


def test_reading_is_lazy():
    class Endless:
        def read(self, count):
            return GOOD.encode() * (count // len(GOOD.encode())) or b" " * count

    numbers = [record.number for record in itertools.islice(read_records(Endless()), 3000)]
    assert numbers == list(range(1, 3001))


@pytest.mark.parametrize("read", [read_records, audit_records, omok.read_boards])
def test_a_file_s_own_exception_comes_through(read):
    class Interrupted:
        def read(self, count):
            if count:
                raise KeyboardInterrupt
            return b""

    with pytest.raises(KeyboardInterrupt):
        list(read(Interrupted()))


def test_an_unreadable_game():
    data = (GOOD + BROKEN + GOOD).encode()
    with pytest.raises(RecordError, match=r"^three\.sgf: line 2: ") as raised:
        list(read_records(data, name="three.sgf"))
    assert (raised.value.file, raised.value.game, raised.value.line) == ("three.sgf", 2, 2)
    with pytest.warns(RecordWarning, match="line 2"):
        assert len(list(read_records(data, errors="warn"))) == 2
    assert [record.number for record in read_records(data, errors="ignore")] == [1, 3]
    audits = list(audit_records(data))
    assert [audit.status for audit in audits] == ["unverifiable", "unreadable", "unverifiable"]
    assert audits[1].reason.startswith("line 2")


def test_what_is_no_record(tmp_path):
    for source in b"", b"hello", zipped(readme="hello"):
        with pytest.raises(RecordError, match=r"no game|holds no file"):
            list(read_records(source, errors="ignore"))
    with pytest.raises(RecordError, match="archive is damaged"):
        list(read_records(zipped(a=GOOD)[:-9]))
    with pytest.raises(RecordError, match="several"):
        read_record(2 * GOOD.encode())
    with pytest.raises(RecordError, match="no game"):
        read_record(tmp_path)
    with pytest.raises(FileNotFoundError):
        read_record(tmp_path / "missing.sgf")
    with pytest.raises(FileNotFoundError, match="StringIO"):
        read_record(GOOD)
    with pytest.raises(TypeError):
        read_record(3)


def test_a_folder(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/games.zip").write_bytes(zipped(two=GOOD, one=GOOD, readme="hello"))
    (tmp_path / "b.sgf").write_bytes(GOOD.encode())
    (tmp_path / "notes.md").write_text("hello")
    if os.name == "posix":
        (tmp_path / "a/loop").symlink_to(tmp_path)
        os.mkfifo(tmp_path / "pipe.sgf")
    assert [os.path.basename(audit.file) for audit in audit_records(tmp_path)] == [
        "one",
        "two",
        "b.sgf",
    ]


def test_audits():
    record = Record(Game(moves=BLACK_WINS), black="engine-a", recorded="white")
    audit = record.audit()
    assert (audit.status, audit.ending, audit.at) == ("contradicted", "five", 9)
    assert (audit.winner, audit.recorded, audit.black) == ("black", "white", "engine-a")
    assert audit.reason != record.audit(lang="ko").reason
    assert list(audit_records(record.write().encode())) == [audit]
    assert record.explain(moves=3).summary != record.explain().summary

    [foul] = audit_records(b"g8a1i8a3h7a5h9a7h8a9", "renju")
    assert (foul.status, foul.ending, foul.explained_by) == ("irregular", "foul", "standard")


def test_a_malformed_move_keeps_its_text():
    record = read_record(b"h8 i9 j10 z99\n", name="game.moves")
    assert (record.moves[-1], record.audit().ending) == ("z99", "illegal")


@pytest.mark.filterwarnings("ignore::omok_referee.RecordWarning")
@pytest.mark.parametrize("extension", ["sgf", "PSQ", "txt", "moves", "jsonl"])
def test_each_format_reads_back(extension, tmp_path):
    path = tmp_path / f"games.{extension}"
    assert write_records(iter([WON, fork()]), path) == 2
    assert [record.moves for record in read_records(path)] == [WON.moves, fork().moves]
    assert os.listdir(tmp_path) == [path.name]


def test_a_new_record_keeps_its_text():
    record = Record(fork(), white="a]\\b", properties={"EV": "<Cup>", "LB": ["hh:A", "aa:B"]})
    again = read_record(record.write().encode())
    assert (again.white, again.rule, again.game()) == ("a]\\b", "renju", fork())
    assert again.properties == {"PW": ["a]\\b"], "EV": ["<Cup>"], "LB": ["hh:A", "aa:B"]}


def test_writing_to_open_files():
    text, binary = io.StringIO(), io.BytesIO()
    for file in text, binary:
        write_records([WON], file, "jsonl")
    assert text.getvalue() == binary.getvalue().decode() == WON.write("jsonl")


def test_losses_warn_once():
    with pytest.warns(RecordWarning) as caught:
        write_records([read_record(GOOD.encode())] * 2 + [WON], io.BytesIO(), "jsonl")
    assert [str(one.message) for one in caught] == [
        "jsonl cannot hold variations: lost from 2 of 3"
    ]
    with pytest.warns(RecordWarning, match="moves cannot hold"):
        assert WON.write("moves") == BLACK_WINS.replace(" ", "") + "\n"


def test_a_failure_leaves_the_old_file(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text("old")
    with pytest.raises(RecordError, match="set-up position"):
        write_records([WON, Game(board=[[2, 2, 0, 0, 0]] * 4 + [[0] * 5])], path, force=True)
    with pytest.raises(omok.OptionError, match="sgf, psq"):
        write_records([WON], tmp_path / "games.doc")
    with pytest.raises(FileNotFoundError, match=r"games\.sgf"):
        write_records([WON], tmp_path / "missing/games.sgf")
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["games.txt"])


def test_a_file_is_replaced_only_by_force_and_an_input_never(tmp_path):
    path = tmp_path / "games.sgf"
    path.touch()
    write_records([WON], path)
    with pytest.raises(FileExistsError, match="force=True"):
        write_records([WON, WON], path)
    with pytest.raises(FileExistsError, match="is an input"):
        write_records(read_records(tmp_path), path, force=True)
    assert (path.read_text(), os.listdir(tmp_path)) == (WON.write(), ["games.sgf"])
    write_records([WON, WON], path, force=True)
    assert path.read_text() == 2 * WON.write()


def test_a_folder_is_gathered_into_itself_without_reading_the_output(tmp_path):
    (tmp_path / "a").mkdir()
    (tmp_path / "a/one.sgf").write_text(GOOD * 500, encoding="utf-8")
    records = itertools.chain([WON] * 500, read_records(tmp_path))
    assert write_records(records, tmp_path / "all.sgf") == 1000


def test_a_game_is_written_whole_or_not_at_all():
    passed = Record(Game(moves="h8 pass i9"))
    with pytest.raises(RecordError, match="psq cannot hold a pass"):
        passed.write("psq")
    with pytest.raises(RecordError, match="psq cannot hold a pass"):
        write_records([passed], io.BytesIO(), "psq")


def test_text_that_does_not_decode_is_shown_and_never_saved():
    with pytest.warns(RecordWarning, match=r"with encoding=$"):
        record = read_record(GBK)
    for one in record, pickle.loads(pickle.dumps(record)):
        assert (one, one.moves) == (record, [(7, 7)])
        with pytest.raises(RecordError, match="encoding=") as raised:
            one.write()
        assert raised.value.setting == "encoding"
    assert "PB[张三]" in read_record(GBK, encoding="gbk").write()


@pytest.mark.filterwarnings("ignore::omok_referee.RecordWarning")
def test_a_result_that_is_not_understood_is_not_confirmed():
    record = read_record(UNCLEAR)
    for one in record, pickle.loads(pickle.dumps(record)):
        audit = one.audit()
        assert (audit.status, audit.winner) == ("unverifiable", "black")
        assert audit.reason
    pinned = Path(__file__).parent / "data/record-3.pickle"
    assert pickle.loads(pinned.read_bytes()) == [record, read_record(GBK)]


def test_a_result_that_does_not_decode_stops_only_its_audit():
    data = "(;GM[4]RE[黑胜];B[hh])".encode("gbk")
    with pytest.warns(RecordWarning):
        assert read_record(data).moves == [(7, 7)]
    [audit] = audit_records(data)
    assert (audit.status, audit.reason[-9:]) == ("unreadable", "encoding=")


def test_a_refusal_names_the_keyword_that_settles_it():
    for data, setting, value, moves in [
        (b"h8 h9 i8 i9 j8 j9\nk8 k9 l8\n", "form", "sheet", 9),
        (b"(;GM[4]RU[house rules];B[hh])", "rule", "renju", 1),
    ]:
        with pytest.raises(RecordError, match=f"with {setting}=$") as raised:
            read_record(data)
        assert raised.value.setting == setting
        assert len(read_record(data, **{setting: value}).moves) == moves
        assert next(audit_records(data, **{setting: value})).moves == moves
        assert f"({setting}=)" in next(audit_records(data, lang="ko")).reason
    assert {"grid", "sheet", "sgf"} < set(omok.FORMS)


def test_an_illegal_move_is_an_error_in_a_replay():
    record = read_record(b"1. h8 h9\n2. h8 i9\n")
    assert record.game(moves=2) == Game(moves="h8 h9")
    for moves in None, 3:
        with pytest.raises(RecordError, match="h8") as raised:
            record.game(moves=moves)
        assert raised.value.line == 2


def test_an_inferred_rule_stays_inferred_in_a_pickle():
    record = omok.read_record(b"(;GM[4]GN[Renju club];B[hh])")
    copy = pickle.loads(pickle.dumps(record))
    assert (copy, copy.rule, copy.rule_clue, copy.audit().rule_clue) == (
        record,
        "renju",
        "title",
        "title",
    )
    pinned = Path(__file__).parent / "data/record-2.pickle"
    assert pickle.loads(pinned.read_bytes()) == record
