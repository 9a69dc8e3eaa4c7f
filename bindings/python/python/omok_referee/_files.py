"""Boards and records in files, one at a time."""

import io
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, Literal

from . import _native
from ._errors import OptionError, RecordError, RecordWarning
from ._native import Board, Game, Opening, Record
from ._results import Audit
from ._sources import PathLike, Readable, name_of, sources, whole_file


def read_boards(
    source: Readable,
    *,
    stones: str | None = None,
    name: str | None = None,
    form: str | None = None,
    size: int | None = None,
    encoding: str | None = None,
) -> Iterator[Board]:
    """The boards of whatever `read_records` accepts. See `Board`."""
    return _each(_native.Reading("boards", form, size, encoding, stones=stones), source, name)


def read_records(
    source: Readable,
    *,
    errors: Literal["raise", "warn", "ignore"] = "raise",
    name: str | None = None,
    form: str | None = None,
    rule: str | None = None,
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a path, a folder, a file's bytes or an open file, gzip and zip included.

    `errors` says what an unreadable game does. `name` stands in for a file's, which helps to tell
    its `form`, one of `FORMS`. `rule` takes the place of each game's own, `size` is for records
    that state none, `origin` is the edge at which move strings have row 1, and `encoding` is by
    default the one that the text declares, else UTF-8.
    """
    if errors not in ("raise", "warn", "ignore"):
        raise OptionError(f"errors must be raise, warn or ignore, not {errors!r}")
    reading = _native.Reading("records", form, size, encoding, origin=origin, rule=rule)

    def records() -> Iterator[Record]:
        for record in _each(reading, source, name):
            if isinstance(record, Record):
                yield record
            elif errors == "raise":
                raise record
            elif errors == "warn":
                warnings.warn(str(record), RecordWarning, stacklevel=2)

    return records()


def read_record(
    source: Readable,
    *,
    name: str | None = None,
    form: str | None = None,
    rule: str | None = None,
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Record:
    """The game of a source that holds exactly one. See `read_records`."""
    records = read_records(
        source, name=name, form=form, rule=rule, size=size, origin=origin, encoding=encoding
    )
    found = list(islice(records, 2))
    if len(found) != 1:
        raise RecordError("found several games; use read_records" if found else "found no game")
    return found[0]


def audit_records(
    source: Readable,
    rule: str | None = None,
    *,
    lang: str = "en",
    opening: str | None = None,
    name: str | None = None,
    form: str | None = None,
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Iterator[Audit]:
    """The audit of each game, unreadable ones included. See `read_records` and `Record.audit`."""
    reading = _native.Reading(
        "audits", form, size, encoding, origin=origin, rule=rule, lang=lang, opening=opening
    )
    return _each(reading, source, name)


def _each(reading: _native.Reading, source: Readable, name: str | None) -> Iterator[Any]:
    for file in sources(source, name):
        reading.open(file)
        for result, said in iter(reading.next, None):
            for warning in said:
                warnings.warn(warning, RecordWarning, stacklevel=2)
            yield result


def write_records(
    records: Iterable[Record | Game | Opening],
    destination: PathLike | IO[bytes] | IO[str] | io.IOBase,
    format: Literal["sgf", "psq", "moves", "jsonl"] | None = None,
    *,
    origin: Literal["bottom", "top"] = "bottom",
    force: bool = False,
) -> int:
    """Writes games in UTF-8 as they come, and returns how many. A path is written whole or not.

    A file that exists is replaced only with `force`, and never if a record was read from it. The
    format is by default the one that the extension names, else SGF. If it cannot hold a game's
    whole main line, that is a `RecordError`. A `RecordWarning` names whatever else it cannot hold.
    """
    name = os.fspath(destination) if isinstance(destination, str | os.PathLike) else None
    if name is None and not hasattr(destination, "write"):
        raise TypeError(f"expected a path or a file, not {type(destination).__name__}")
    if isinstance(records, Mapping):
        raise TypeError("expected records or games, not a dictionary; give its values()")
    writer = _native.RecordWriter(format or _format_of(name or name_of(destination)), origin)
    losses: Counter[str] = Counter()
    count, checked = 0, {""}
    file: Any
    with nullcontext(destination) if name is None else whole_file(name, force=force) as file:
        is_text = _is_text(file)
        for record in records:
            record = Record(record) if isinstance(record, Game | Opening) else record
            text, lost = writer.write(record)
            if name is not None and record.file not in checked:
                checked.add(record.file)
                if _is_same_file(record.file, name):
                    raise FileExistsError(f"{name} is an input; choose another name")
            file.write(text if is_text else text.encode())
            losses.update(lost)
            count += 1
        # Before the rename, so that a warning which is made an error keeps the old file.
        for loss, games in losses.items():
            warnings.warn(f"{loss}: lost from {games} of {count}", RecordWarning, stacklevel=2)
    return count


def _is_same_file(one: str, other: str) -> bool:
    return os.path.isfile(one) and os.path.isfile(other) and os.path.samefile(one, other)


def _format_of(name: str) -> str:
    extension = PurePath(name).suffix.removeprefix(".").lower()
    return {"": "sgf", "txt": "moves"}.get(extension, extension)


def _is_text(file: Any) -> bool:
    try:
        file.write(b"")
    except TypeError:
        return True
    return False
