#!/usr/bin/env python3
"""Exits with 42 if the input is a board in the exact format, with at most one five."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"(?:[012](?: [012]){18}\n){19}", data):
    print("expected 19 lines of 19 numbers from 0 to 2", file=sys.stderr)
    sys.exit(43)

# With a mark after each row, every line of the board is a slice with a fixed step.
cells = data.replace(b" ", b"")
lines = b"\n".join(cells[start::step] for step in (1, 19, 20, 21) for start in range(step))
if sum(len(run) == 5 for run in re.findall(rb"1+|2+", lines)) > 1:
    print("the board has more than one five", file=sys.stderr)
    sys.exit(43)
sys.exit(42)
