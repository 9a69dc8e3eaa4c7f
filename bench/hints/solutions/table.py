N = 19
board = [input().split() for _ in range(N)]
answer = None
for dy, dx in [(1, 0), (0, 1), (1, 1), (-1, 1)]:
    run = [[0] * N for _ in range(N)]
    for x in range(N):
        for y in range(N):
            if board[y][x] == "0":
                continue
            py, px = y - dy, x - dx
            run[y][x] = 1
            if 0 <= py < N and px >= 0 and board[py][px] == board[y][x]:
                run[y][x] = run[py][px] + 1
            ny, nx = y + dy, x + dx
            goes_on = 0 <= ny < N and nx < N and board[ny][nx] == board[y][x]
            if run[y][x] == 5 and not goes_on:
                answer = (board[y][x], y - 4 * dy + 1, x - 4 * dx + 1)
if answer is None:
    print(0)
else:
    print(answer[0])
    print(answer[1], answer[2])
