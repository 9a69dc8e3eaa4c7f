import sys

grid = [list(map(int, sys.stdin.readline().split())) for _ in range(19)]


def at(r, c):
    if r < 0 or r >= 19 or c < 0 or c >= 19:
        return 0
    return grid[r][c]


def main():
    for c in range(19):
        for r in range(19):
            color = grid[r][c]
            if color == 0:
                continue
            for dr, dc in ((0, 1), (1, 0), (1, 1), (-1, 1)):
                line = [at(r + k * dr, c + k * dc) for k in range(5)]
                if line.count(color) != 5:
                    continue
                if at(r - dr, c - dc) != color and at(r + 5 * dr, c + 5 * dc) != color:
                    print(color)
                    print(r + 1, c + 1)
                    return
    print(0)


main()
