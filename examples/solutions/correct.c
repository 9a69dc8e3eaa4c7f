/* A correct solution to Baekjoon problem 2615. */
#include <stdio.h>

enum { SIZE = 19 };
/* Each step leads away from the left-most stone, or the top one of a vertical line. */
static const int DOWN[] = {0, 1, 1, -1}, RIGHT[] = {1, 0, 1, 1};
static int board[SIZE][SIZE];

static int stone(int row, int col) {
    return 0 <= row && row < SIZE && 0 <= col && col < SIZE ? board[row][col] : 0;
}

int main(void) {
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++)
            if (scanf("%d", &board[row][col]) != 1) return 1;
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++)
            for (int d = 0; d < 4; d++) {
                int color = board[row][col], length = 1;
                if (color == 0 || stone(row - DOWN[d], col - RIGHT[d]) == color) continue;
                while (stone(row + length * DOWN[d], col + length * RIGHT[d]) == color) length++;
                if (length == 5) {
                    printf("%d\n%d %d\n", color, row + 1, col + 1);
                    return 0;
                }
            }
    puts("0");
    return 0;
}
