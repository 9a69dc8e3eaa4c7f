"""A tiny engine for the Gomocup protocol, to start your own from.

It looks one move ahead: it makes its own longest line, unless the opponent's would be longer.
It knows the freestyle and standard rules, and refuses the others.
"""

import sys

OWN, OTHER = 1, 2
Point = tuple[int, int]


class Engine:
    def __init__(self) -> None:
        self.size = 15
        self.rule = "0"
        self.stones: dict[Point, int] = {}

    def worth(self, point: Point, owner: int) -> int:
        """What a stone of this owner would make here, over all four lines."""
        total = 0
        for dx, dy in (1, 0), (0, 1), (1, 1), (1, -1):
            length, open_ends = 1, 0
            for way in 1, -1:
                x, y = point[0] + way * dx, point[1] + way * dy
                while self.stones.get((x, y)) == owner:
                    length, x, y = length + 1, x + way * dx, y + way * dy
                open_ends += (x, y) not in self.stones and 0 <= min(x, y) <= max(x, y) < self.size
            if length == 5 or (length > 5 and self.rule == "0"):
                total += 1_000_000
            elif length < 5:
                total += open_ends**2 * 8**length
        return total

    def move(self) -> str:
        def rank(point: Point) -> tuple[int, int]:
            distance = abs(point[0] - self.size // 2) + abs(point[1] - self.size // 2)
            return 2 * self.worth(point, OWN) + self.worth(point, OTHER), -distance

        points = [(x, y) for x in range(self.size) for y in range(self.size)]
        x, y = max((point for point in points if point not in self.stones), key=rank)
        self.stones[x, y] = OWN
        return f"{x},{y}"

    def answer(self, line: str) -> str | None:
        match line.replace(",", " ").split():
            case ["ABOUT"]:
                return 'name="tiny", version="1"'
            case ["INFO", "rule", rule]:
                self.rule = rule
            case ["INFO", *_] | []:
                pass
            case ["START", _] if self.rule not in ("0", "1"):
                return "ERROR I know only rules 0 and 1"
            case ["START", size]:
                self.size, self.stones = int(size), {}
                return "OK"
            case ["RESTART"]:
                self.stones = {}
                return "OK"
            case ["TURN", x, y]:
                self.stones[int(x), int(y)] = OTHER
                return self.move()
            case ["BOARD"]:
                self.stones = {}
            case [x, y, owner] if x.isdigit():
                self.stones[int(x), int(y)] = int(owner)
            case ["BEGIN"] | ["DONE"]:
                return self.move()
            case ["END"]:
                sys.exit()
            case _:
                return "UNKNOWN " + line.strip()
        return None


if __name__ == "__main__":
    engine = Engine()
    for request in sys.stdin:
        if reply := engine.answer(request):
            # Without the flush, the answer would wait in a buffer while the clock runs.
            print(reply, flush=True)
