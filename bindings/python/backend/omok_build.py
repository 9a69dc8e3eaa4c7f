"""The build backend: maturin, which builds the module, and then the `omok` command beside it.

The command is the native program itself, so no interpreter starts when it runs. As a script, this
adds files to a finished wheel: `omok_build.py WHEEL COMMAND [LICENCE...]`.
"""

import base64
import hashlib
import stat
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# A source distribution holds the module alone.
COMMAND_SOURCE = Path("../../crates/omok-cli")


def build_wheel(
    wheel_directory: str,
    config_settings: Mapping[str, Any] | None = None,
    metadata_directory: str | None = None,
) -> str:
    """With the setting `command=no`, it leaves the command out, which takes longest to build."""
    name = maturin.build_wheel(wheel_directory, config_settings, metadata_directory)
    if COMMAND_SOURCE.is_dir() and (config_settings or {}).get("command") != "no":
        with tempfile.TemporaryDirectory() as root:
            install = ["cargo", "install", "--locked", "--path", str(COMMAND_SOURCE)]
            subprocess.run([*install, "--root", root], check=True)
            [command] = Path(root, "bin").iterdir()
            add_to_wheel(Path(wheel_directory, name), command)
    return name


def add_to_wheel(wheel: Path, command: Path, licences: Sequence[Path] = ()) -> None:
    package = "-".join(wheel.name.split("-")[:2])
    added = [(f"{package}.data/scripts/{command.name}", command, 0o755)]
    added += [(f"{package}.dist-info/licenses/{path.name}", path, 0o644) for path in licences]
    partial = wheel.with_suffix(".partial")
    with zipfile.ZipFile(wheel) as old, zipfile.ZipFile(partial, "w") as new:
        record = old.getinfo(f"{package}.dist-info/RECORD")
        rows = old.read(record).decode().splitlines()
        for name, path, mode in added:
            content = path.read_bytes()
            entry = zipfile.ZipInfo(name, record.date_time)
            entry.external_attr = (stat.S_IFREG | mode) << 16
            new.writestr(entry, content, zipfile.ZIP_DEFLATED)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            rows.append(f"{name},sha256={digest.decode()},{len(content)}")
        for entry in old.infolist():
            if entry is not record:
                new.writestr(entry, old.read(entry))
        new.writestr(record, "\n".join(rows) + "\n")
    partial.replace(wheel)


if __name__ == "__main__":
    wheel, command, *licences = map(Path, sys.argv[1:])
    add_to_wheel(wheel, command, licences)
