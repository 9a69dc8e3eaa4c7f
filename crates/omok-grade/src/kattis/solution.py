#!/usr/bin/env python3
"""Looks for a stone that begins a run of exactly five."""

stones = {
    (row, col): cell
    for row in range(1, 20)
    for col, cell in enumerate(input().split(), 1)
    if cell != "0"
}
answer = "0"
for (row, col), color in stones.items():
    for down, right in ((0, 1), (1, 0), (1, 1), (-1, 1)):
        same = [stones.get((row + k * down, col + k * right)) == color for k in range(-1, 6)]
        if same == [False, True, True, True, True, True, False]:
            answer = f"{color}\n{row} {col}"
print(answer)
