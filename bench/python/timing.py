"""What the Python benchmarks share."""

import math
import time
from collections.abc import Callable

ROUNDS = 7


def race(count: int, **contenders: Callable[[], object]) -> dict[str, float]:
    """Each one's best time in nanoseconds an item. Taking turns spreads a busy moment over all."""
    best = dict.fromkeys(contenders, math.inf)
    for _ in range(ROUNDS):
        for name, work in contenders.items():
            start = time.process_time_ns()
            work()
            best[name] = min(best[name], (time.process_time_ns() - start) / count)
    return best


def report(title: str, times: dict[str, float], baseline: str) -> None:
    """Ratios are to `baseline`, always with the slower over the faster."""
    print(title)
    for name, nanoseconds in times.items():
        ratio = max(nanoseconds / times[baseline], times[baseline] / nanoseconds)
        word = "slower" if nanoseconds > times[baseline] else "faster"
        comparison = "" if name == baseline else f"{ratio:7.1f}x {word}"
        print(f"  {name:22}{nanoseconds:9.0f} ns{comparison}")
