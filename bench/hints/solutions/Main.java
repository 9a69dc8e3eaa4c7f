import java.util.Scanner;

public class Main {
    static int[][] map = new int[19][19];
    static int[] dr = {-1, 0, 1, 1};
    static int[] dc = {1, 1, 1, 0};

    static int count(int r, int c, int sr, int sc) {
        int n = 0;
        for (int k = 1; k < 19; k++) {
            int nr = r + sr * k, nc = c + sc * k;
            if (nr < 0 || nr > 18 || nc < 0 || nc > 18) break;
            if (map[nr][nc] != map[r][c]) break;
            n++;
        }
        return n;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int r = 0; r < 19; r++)
            for (int c = 0; c < 19; c++) map[r][c] = in.nextInt();
        for (int r = 0; r < 19; r++)
            for (int c = 0; c < 19; c++)
                for (int d = 0; d < 4; d++)
                    if (map[r][c] > 0 && count(r, c, dr[d], dc[d]) == 4 && count(r, c, -dr[d], -dc[d]) == 0) {
                        System.out.println(map[r][c]);
                        System.out.println((r + 1) + " " + (c + 1));
                        return;
                    }
        System.out.println(0);
    }
}
