"""Prints the licences of the other people's code that is compiled into some of our crates.

Usage: licenses.py TARGET FOLDER:PACKAGE...
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[1]
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
MINGW_NOTICE = Path("/usr/share/doc/mingw-w64-common/copyright")


def cargo(folder: str, *arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--quiet"]
    return subprocess.check_output(command, cwd=ROOT / folder, encoding="utf-8")


def crates(target: str, folder: str, package: str) -> Iterator[dict[str, Any]]:
    """Macros and build scripts are left out, as none of their code is shipped."""
    options = ["--edges=normal,no-proc-macro", "--prefix=none", "--color=never"]
    tree = cargo(folder, "tree", *options, f"--target={target}", f"--package={package}")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = cargo(folder, "metadata", "--format-version=1", f"--filter-platform={target}")
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in used:
            yield crate


def mit_licence(holders: str) -> str:
    own = (ROOT / "LICENSE-MIT").read_text(encoding="utf-8")
    return f"MIT License\n\nCopyright (c) {holders}\n\n{own[own.index('Permission') :]}"


def texts(crate: dict[str, Any]) -> list[str]:
    named = [p for p in Path(crate["manifest_path"]).parent.iterdir() if LICENCE_FILE.match(p.name)]
    files = sorted(file for path in named for file in [path, *path.glob("*")] if file.is_file())
    if files:
        return [file.read_text(encoding="utf-8", errors="replace") for file in files]
    if "MIT" in re.split(r" OR |/", crate["license"] or ""):
        return [mit_licence(", ".join(crate["authors"]) or f"the authors of {crate['name']}")]
    sys.exit(f"{crate['name']} comes with no text for its licence, {crate['license']}")


def main(target: str, *packages: str) -> None:
    users: defaultdict[str, set[str]] = defaultdict(set)
    users[mit_licence("The Rust Project Contributors")].add("Rust's standard library")
    if target.endswith("-linux-gnu"):
        users[mit_licence("Zig contributors")].add("Zig's run-time routines")
    if target.endswith("-windows-gnu"):
        users[MINGW_NOTICE.read_text(encoding="utf-8")].add("The MinGW-w64 run-time library")
    for package in packages:
        for crate in crates(target, *package.split(":")):
            for text in texts(crate):
                users[text].add(f"{crate['name']} {crate['version']} ({crate['license']})")
    parts = ["This software includes the work of others, under the licences below."]
    for names, text in sorted((sorted(names), text) for text, names in users.items()):
        parts.append("\n".join(["=" * 80, *names, "-" * 80, text.strip("\n")]))
    sys.stdout.buffer.write(("\n\n".join(parts) + "\n").encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
