"""Runs omok.exe in a console, as Wine makes one of a pseudo-terminal, and reads the screen.

Usage: console.py WINE OMOK.exe
"""

import contextlib
import os
import pty
import re
import select
import subprocess
import sys
import termios

PATIENCE = 120


class Console:
    """A new one, with its cursor at the top, as a double-click opens it."""

    def __init__(self, *arguments: str) -> None:
        self.screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (100, 200))
        self.shown = b""
        self.process = subprocess.Popen(
            ["setsid", "--ctty", "--wait", WINE, *arguments],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            env={
                name: value
                for name, value in os.environ.items()
                if name not in ("NO_COLOR", "TERM")
            },
        )
        os.close(terminal)

    def text(self) -> str:
        """Without spaces, as Wine often moves the cursor instead."""
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\s", "", self.shown.decode(errors="replace"))

    def expect(self, text: str) -> None:
        # Reading fails once the program has gone.
        with contextlib.suppress(OSError):
            while text.replace(" ", "") not in self.text():
                if not select.select([self.screen], [], [], PATIENCE)[0]:
                    break
                self.shown += os.read(self.screen, 1 << 16)
        assert text.replace(" ", "") in self.text(), f"{text!r} is not in {self.shown!r}"


def a_double_click_waits_for_enter() -> None:
    console = Console(OMOK)
    console.expect("Usage: omok")
    console.expect("Press Enter to close this window.")
    with contextlib.suppress(subprocess.TimeoutExpired):
        raise AssertionError(f"it exited with {console.process.wait(1)}")
    os.write(console.screen, b"\r")
    assert console.process.wait(PATIENCE) == 2


def a_shell_gets_its_prompt_back() -> None:
    console = Console("cmd", "/c", "echo", "prompt", "&", OMOK.replace("/", "\\"))
    console.expect("Usage: omok")
    console.process.wait(PATIENCE)


def korean_and_colours_show() -> None:
    console = Console(OMOK, "explain", "--lang", "ko", "examples/board.txt")
    console.expect("흑")
    assert re.search(rb"\x1b\[[0-9;]*[39][1-6]m", console.shown), console.shown
    assert console.process.wait(PATIENCE) == 0


if __name__ == "__main__":
    WINE, OMOK = sys.argv[1:]
    checks = [a_double_click_waits_for_enter, a_shell_gets_its_prompt_back, korean_and_colours_show]
    for check in checks:
        check()
    print(f"{len(checks)} passed, 0 failed")
