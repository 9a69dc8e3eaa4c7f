"""A correct solution to Baekjoon problem 2615."""

SIZE = 19
# Each step leads away from the left-most stone, or the top one of a vertical line.
STEPS = [(0, 1), (1, 0), (1, 1), (-1, 1)]

board = [list(map(int, input().split())) for _ in range(SIZE)]


def stone(row: int, col: int) -> int:
    return board[row][col] if 0 <= row < SIZE and 0 <= col < SIZE else 0


def solve() -> str:
    for row in range(SIZE):
        for col in range(SIZE):
            color = board[row][col]
            for down, right in STEPS:
                if color == 0 or stone(row - down, col - right) == color:
                    continue
                length = 1
                while stone(row + length * down, col + length * right) == color:
                    length += 1
                if length == 5:
                    return f"{color}\n{row + 1} {col + 1}"
    return "0"


print(solve())
