"""A solution to Baekjoon problem 2615 with two common mistakes, for `omok grade` to find."""

SIZE = 19
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]

board = [list(map(int, input().split())) for _ in range(SIZE)]


def stone(row: int, col: int) -> int:
    return board[row][col] if 0 <= row < SIZE and 0 <= col < SIZE else 0


def solve() -> str:
    for row in range(SIZE):
        for col in range(SIZE):
            color = board[row][col]
            for down, right in STEPS:
                line = [stone(row + k * down, col + k * right) for k in range(6)]
                if color != 0 and line[:5] == [color] * 5 and line[5] != color:
                    return f"{color}\n{row + 1} {col + 1}"
    return "0"


print(solve())
