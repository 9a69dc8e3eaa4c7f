// A correct solution to Baekjoon problem 2615.
#include <iostream>

constexpr int SIZE = 19;
// Each step leads away from the left-most stone, or the top one of a vertical line.
constexpr int STEPS[4][2] = {{0, 1}, {1, 0}, {1, 1}, {-1, 1}};
int board[SIZE][SIZE];

int stone(int row, int col) {
    return 0 <= row && row < SIZE && 0 <= col && col < SIZE ? board[row][col] : 0;
}

int main() {
    for (auto &row : board)
        for (int &cell : row) std::cin >> cell;
    for (int row = 0; row < SIZE; row++)
        for (int col = 0; col < SIZE; col++)
            for (auto [down, right] : STEPS) {
                int color = board[row][col], length = 1;
                if (color == 0 || stone(row - down, col - right) == color) continue;
                while (stone(row + length * down, col + length * right) == color) length++;
                if (length == 5) {
                    std::cout << color << '\n' << row + 1 << ' ' << col + 1 << '\n';
                    return 0;
                }
            }
    std::cout << "0\n";
}
