"""Paths, folders, bytes and open files as streams of bytes, and files that are written whole."""

import io
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from . import _native

PathLike: TypeAlias = str | os.PathLike[str]
Readable: TypeAlias = PathLike | bytes | bytearray | IO[bytes] | IO[str] | io.IOBase

# With six letters, the name of a file that is still being written, which `walk` passes over.
_PARTIAL = ".omok-"


class Source:
    """An open file as the Rust readers want it: bytes, from wherever the file stands."""

    def __init__(self, file: Any, name: str, *, is_named: bool = True) -> None:
        # A name that is not valid Unicode still needs to be shown.
        self.name = name.encode(errors="replace").decode()
        self.is_named = is_named
        self.is_text = isinstance(file.read(0), str)
        self._file = file
        self._encoded = b""
        self.is_pipe = not getattr(file, "seekable", bool)()
        self._start: int | None = None if self.is_text or self.is_pipe else file.tell()

    def read(self, count: int) -> bytes:
        if not self.is_text:
            return bytes(self._file.read(count))
        self._encoded = self._encoded or self._file.read(count).encode(errors="replace")
        head, self._encoded = self._encoded[:count], self._encoded[count:]
        return head

    def seek(self, offset: int, whence: int) -> int | None:
        """The new position, or `None` if there can be none."""
        if self._start is None:
            return None
        try:
            self._file.seek(offset + self._start if whence == os.SEEK_SET else offset, whence)
        except (OSError, ValueError, OverflowError):
            # A damaged archive may point anywhere, and the reader reports that.
            return None
        position: int = self._file.tell() - self._start
        return position if position >= 0 else None


def sources(source: Readable, name: str | None) -> Iterator[Source]:
    """The files that `source` stands for. Each is open until the next is asked for."""
    if isinstance(source, bytes | bytearray):
        yield Source(io.BytesIO(source), name or "")
    elif not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise TypeError(f"expected a path, bytes or a file, not {type(source).__name__}")
        yield Source(source, name or name_of(source))
    elif os.path.isdir(source):
        for path in _native.walk(source):
            with path.open("rb") as file:
                yield Source(file, str(path), is_named=False)
    else:
        with _open(source) as file:
            yield Source(file, name or os.fspath(source))


def name_of(file: object) -> str:
    name = getattr(file, "name", "")
    return name if isinstance(name, str) else ""


def _open(path: PathLike) -> IO[bytes]:
    try:
        return open(path, "rb")
    except OSError as error:
        if isinstance(path, str) and ("\n" in path or path.startswith("(;")):
            hint = "a str is a path; to read text, pass io.StringIO(text)"
            raise FileNotFoundError(hint) from error
        raise


@contextmanager
def whole_file(path: PathLike, *, force: bool) -> Iterator[IO[bytes]]:
    """Writes a temporary file beside `path`, and renames it only if the block succeeds."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A rename would replace a device or a named pipe with a plain file.
        with open(path, "wb") as file:
            yield file
        return
    target = Path(path).resolve()
    temporary = target.with_name(_PARTIAL + secrets.token_hex(3))

    def check() -> None:
        if not force and target.exists() and target.stat().st_size > 0:
            raise FileExistsError(
                f"{path} exists; choose another name, or replace it with force=True"
            )

    check()
    try:
        with temporary.open("xb") as file:
            if target.exists():
                shutil.copymode(target, temporary)
            yield file
        check()
        temporary.replace(target)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = os.fspath(path)
        raise
    finally:
        temporary.unlink(missing_ok=True)
