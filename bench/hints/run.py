"""Usage: python3 bench/hints/run.py OMOK [SLIPS] [SEED]

Makes random slips of one token in correct solutions, and counts how often `omok grade --hint`
names the line. Slips that do not compile, or that change no answer, are drawn again.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

SLIPS = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": ">=",
    "===": ">=",
    "!=": "==",
    "+": "-",
    "-": "+",
    "and": "or",
    "or": "and",
    "&&": "||",
    "||": "&&",
    "break": "continue",
    "continue": "break",
}
TOKEN = re.compile(r'".*?"|\w+|[<>=!&|+-]+')


def slips(source: str) -> Iterator[tuple[int, str]]:
    """Each slip, with its line."""
    for token in TOKEN.finditer(source):
        text = token[0]
        others = [SLIPS[text]] if text in SLIPS else []
        if text.isdigit():
            others = [str(number) for number in (int(text) - 1, int(text) + 1) if number >= 0]
        before, after = source[: token.start()], source[token.end() :]
        for other in others:
            yield before.count("\n") + 1, before + other + after


def outcome(line: int, named: list[int]) -> str:
    if not named:
        return "silent"
    if line not in named:
        return "only wrong lines"
    return "true line first" if named[0] == line else "true line later"


def main(omok: str, wanted: str = "12", seed: str = "0") -> None:
    for solution in sorted((Path(__file__).parent / "solutions").iterdir()):
        drawn = list(slips(solution.read_text()))
        random.Random(seed).shuffle(drawn)
        counts: Counter[str] = Counter()
        seconds: list[float] = []
        while len(seconds) < int(wanted):
            line, source = drawn.pop()
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, solution.name)
                path.write_text(source)
                start = time.monotonic()
                command = [omok, "grade", "--hint", "--format", "json", str(path)]
                report = json.loads(subprocess.run(command, capture_output=True).stdout)
            if report["verdict"] == "wrong":
                seconds.append(time.monotonic() - start)
                named = [at for mistake in report["mistakes"] for at in mistake["suspect_lines"]]
                counts[outcome(line, named)] += 1
                slip = source.splitlines()[line - 1].strip()
                print(f"{seconds[-1]:5.1f} s {line} {named} {slip}", file=sys.stderr)
        seconds.sort()
        times = f"median {seconds[len(seconds) // 2]:.1f} s, longest {seconds[-1]:.1f} s"
        print(f"{solution.name}: {dict(counts)}; {times}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
