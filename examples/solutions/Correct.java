import java.util.Scanner;

/** A correct solution to Baekjoon problem 2615. */
public class Correct {
    static final int SIZE = 19;
    // Each step leads away from the left-most stone, or the top one of a vertical line.
    static final int[][] STEPS = {{0, 1}, {1, 0}, {1, 1}, {-1, 1}};
    static final int[][] board = new int[SIZE][SIZE];

    static int stone(int row, int col) {
        return 0 <= row && row < SIZE && 0 <= col && col < SIZE ? board[row][col] : 0;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int row = 0; row < SIZE; row++)
            for (int col = 0; col < SIZE; col++) board[row][col] = in.nextInt();
        for (int row = 0; row < SIZE; row++)
            for (int col = 0; col < SIZE; col++)
                for (int[] step : STEPS) {
                    int color = board[row][col], down = step[0], right = step[1], length = 1;
                    if (color == 0 || stone(row - down, col - right) == color) continue;
                    while (stone(row + length * down, col + length * right) == color) length++;
                    if (length == 5) {
                        System.out.println(color + "\n" + (row + 1) + " " + (col + 1));
                        return;
                    }
                }
        System.out.println(0);
    }
}
