"""Boards and records in files, one at a time."""

import io
import os
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext
from itertools import islice
from pathlib import PurePath
from typing import IO, Any, Literal, TypeVar

from . import _native
from ._errors import OptionError, RecordError, RecordWarning
from ._native import Board, Game, Opening, Record
from ._results import Audit
from ._sources import PathLike, Readable, name_of, sources, whole_file

_Result = TypeVar("_Result")


def read_boards(source: Readable, *, stones: str | None = None) -> Iterator[Board]:
    """Every board of a path, a file's bytes or an open file, in any spelling. See `Board`."""
    for file in sources(source, None, folders=False):
        yield from _native.Boards(file, file.name, stones)


def read_records(
    source: Readable,
    *,
    errors: Literal["raise", "warn", "ignore"] = "raise",
    name: str | None = None,
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Iterator[Record]:
    """The games of a path, a folder, a file's bytes or an open file, gzip and zip included.

    `errors` says what an unreadable game does. `name` stands in for a file's, which helps to tell
    its format. `size` is for records that state none, `origin` is the edge at which move strings
    have row 1, and `encoding` is detected unless given.
    """
    if errors not in ("raise", "warn", "ignore"):
        raise OptionError(f"errors must be raise, warn or ignore, not {errors!r}")
    entries = _native.Entries(size, origin, encoding)

    def records() -> Iterator[Record]:
        for record in _each(entries, entries.next_record, source, name):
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
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Record:
    """The game of a source that holds exactly one. See `read_records`."""
    records = read_records(source, name=name, size=size, origin=origin, encoding=encoding)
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
    size: int | None = None,
    origin: Literal["bottom", "top"] = "bottom",
    encoding: str | None = None,
) -> Iterator[Audit]:
    """The audit of each game, unreadable ones included. See `read_records` and `Record.audit`."""
    entries = _native.Entries(size, origin, encoding, rule, lang, opening)
    return _each(entries, entries.next_audit, source, name)


def _each(
    entries: _native.Entries,
    take: Callable[[], tuple[_Result, list[str]] | None],
    source: Readable,
    name: str | None,
) -> Iterator[_Result]:
    for file in sources(source, name, folders=True):
        entries.open(file, file.name, file.is_named, file.is_text)
        for result, said in iter(take, None):
            for warning in said:
                warnings.warn(warning, RecordWarning, stacklevel=2)
            yield result


def write_records(
    records: Iterable[Record | Game | Opening],
    destination: PathLike | IO[bytes] | IO[str] | io.IOBase,
    format: Literal["sgf", "psq", "moves", "jsonl"] | None = None,
    *,
    origin: Literal["bottom", "top"] = "bottom",
) -> int:
    """Writes games in UTF-8 as they come, and returns how many. A path is written whole or not.

    The format is by default the one that the extension names, else SGF. A `RecordWarning` names
    each kind of thing that it cannot hold.
    """
    name = os.fspath(destination) if isinstance(destination, str | os.PathLike) else None
    if name is None and not hasattr(destination, "write"):
        raise TypeError(f"expected a path or a file, not {type(destination).__name__}")
    if isinstance(records, Mapping):
        raise TypeError("expected records or games, not a dictionary; give its values()")
    writer = _native.RecordWriter(format or _format_of(name or name_of(destination)), origin)
    losses: Counter[str] = Counter()
    count = 0
    file: Any
    with nullcontext(destination) if name is None else whole_file(name) as file:
        is_text = _is_text(file)
        for record in records:
            text, lost = writer.write(
                Record(record) if isinstance(record, Game | Opening) else record
            )
            file.write(text if is_text else text.encode())
            losses.update(lost)
            count += 1
        # Before the rename, so that a warning which is made an error keeps the old file.
        for loss, games in losses.items():
            warnings.warn(f"{loss}: lost from {games} of {count}", RecordWarning, stacklevel=2)
    return count


def _format_of(name: str) -> str:
    extension = PurePath(name).suffix.removeprefix(".").lower()
    return {"": "sgf", "txt": "moves"}.get(extension, extension)


def _is_text(file: Any) -> bool:
    try:
        file.write(b"")
    except TypeError:
        return True
    return False
