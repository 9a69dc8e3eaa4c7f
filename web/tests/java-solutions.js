// Correct solutions in the styles that learners write. Each joins one way to read, to search and to print.

/** Each fills `board`, from 1 to 19. */
const READERS = [
  `Scanner sc = new Scanner(System.in);
  for (int i = 1; i <= 19; i++) for (int j = 1; j <= 19; j++) board[i][j] = sc.nextInt();
  sc.close();`,
  `BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
  for (int i = 1; i <= 19; i++) {
    StringTokenizer st = new StringTokenizer(br.readLine(), " "); // 한 줄씩 읽는다
    for (int j = 1; st.hasMoreTokens(); j++) board[i][j] = Integer.parseInt(st.nextToken());
  }`,
  `StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
  for (int k = 0; in.nextToken() != StreamTokenizer.TT_EOF; k++) board[k / 19 + 1][k % 19 + 1] = (int) in.nval;`,
  `try (BufferedReader br = new BufferedReader(new InputStreamReader(System.in))) {
    for (int i = 1; i <= 19; i++) {
      int[] row = Arrays.stream(br.readLine().split(" ")).mapToInt(Integer::parseInt).toArray();
      System.arraycopy(row, 0, board[i], 1, row.length);
    }
  }`,
  `for (int k = 0, c; (c = System.in.read()) != -1; ) if (Character.isDigit(c)) board[k / 19 + 1][k++ % 19 + 1] = c - '0';`,
  `BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
  for (int i = 1; i <= 19; i++) {
    char[] row = br.readLine().replaceAll("\\\\s+", "").toCharArray();
    for (int j = 0; j < 19; j++) board[i][j + 1] = Character.getNumericValue(row[j]);
  }`,
  `var cells = new String(System.in.readAllBytes()).trim().split("\\\\s+");
  for (var k = 0; k < cells.length; k++) board[k / 19 + 1][k % 19 + 1] = Integer.valueOf(cells[k]);`,
  `if (System.getProperty("ONLINE_JUDGE") == null) System.setIn(new FileInputStream("res/input.txt"));
  Scanner sc = new Scanner(System.in);
  for (int i = 1; sc.hasNextLine(); i++) {
    String[] row = sc.nextLine().replace(" ", "").split("");
    for (int j = 0; j < row.length; j++) board[i][j + 1] = Byte.parseByte(row[j]);
  }`,
  `List<String> lines = new BufferedReader(new InputStreamReader(System.in)).lines().collect(Collectors.toList());
  IntStream.range(0, 361).forEach(k -> board[k / 19 + 1][k % 19 + 1] = lines.get(k / 19).charAt(k % 19 * 2) - 48);`,
  `byte[] buffer = new byte[1 << 16];
  int length = new DataInputStream(System.in).read(buffer, 0, buffer.length);
  for (int at = 0, k = 0; at < length; at++) if (buffer[at] > ' ') board[k / 19 + 1][k++ % 19 + 1] = buffer[at] & 15;`,
  `Scanner sc = new Scanner(new BufferedInputStream(System.in));
  for (int k = 0; sc.hasNext(); k++) board[k / 19 + 1][k % 19 + 1] = switch (sc.next()) { case "1" -> 1; case "2" -> 2; default -> 0; };`,
];

/** Each prints `color`, `r` and `c`. */
const PRINTERS = [
  `System.out.println(color); if (color != 0) System.out.println(r + " " + c);`,
  `if (color == 0) System.out.print(0); else System.out.printf("%d%n%d %d%n", color, r, c); System.exit(0);`,
  `BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));
  bw.write(String.valueOf(color)); bw.newLine(); if (color > 0) bw.write(r + " " + c); bw.flush(); bw.close();`,
  `StringBuilder sb = new StringBuilder().append(color).append('\\n');
  if (color > 0) sb.append(r).append(" ").append(c); System.out.print(sb);`,
  `try (PrintWriter out = new PrintWriter(System.out)) { out.println(color == 0 ? "0" : String.format("%d\\n%d %d", color, r, c)); }`,
  `System.out.println(color); if (color > 0) System.out.println(new StringJoiner(" ").add("" + r).add(Integer.toString(c)));`,
  `System.out.println(color > 0 ? color + "\\n" + IntStream.of(r, c).mapToObj(String::valueOf).collect(Collectors.joining(" ")) : "0");`,
];

const EACH = "for (int r = 1; r <= 19; r++) for (int c = 1; c <= 19; c++)";
const STARTS = "board[r][c] != 0 && board[r - DR[d]][c - DC[d]] != board[r][c]";
const LENGTH =
  "static int length(int r, int c, int d) { int n = 0; while (board[r + n * DR[d]][c + n * DC[d]] == board[r][c]) n++; return n; }";

/** Each has `solve`, which gives the row and the column, or `null`. */
const SEARCHES = {
  "a labelled break": `${LENGTH}
  static int[] solve() {
    int[] found = null;
    outer: ${EACH} for (int d = 0; d < 4; d++) if (${STARTS} && length(r, c, d) == 5) { found = new int[] {r, c}; break outer; }
    return found;
  }`,
  recursion: `static int dfs(int r, int c, int d, int 색) { return board[r][c] != 색 ? 0 : 1 + dfs(r + DR[d], c + DC[d], d, 색); }
  /* 육목은 "승리"가 아니다 @see */
  static int[] solve() { ${EACH} for (int d = 0; d < 4; d++) if (${STARTS} && dfs(r, c, d, board[r][c]) == 5) return new int[] {r, c}; return null; }`,
  "an anonymous comparator": `static List<Point> line = new ArrayList<>();
  static int[] solve() {
    ${EACH} for (int d = 0; d < 4; d++) if (${STARTS}) {
      for (Point p = new Point(c, r); board[p.y][p.x] == board[r][c]; p.translate(DC[d], DR[d])) line.add(new Point(p));
      Collections.sort(line, new Comparator<Point>() {
        @Override
        public int compare(Point a, Point b) { return a.x == b.x ? a.y - b.y : Integer.compare(a.x, b.x); }
      });
      if (line.size() == 5) return new int[] {line.get(0).y, (int) line.get(0).getX()};
      line.clear();
    }
    return null;
  }`,
  "a queue": `static boolean[][][] visited = new boolean[21][21][4];
  static int[] solve() {
    for (int c = 1; c <= 19; c++) for (int r = 1; r <= 19; r++) for (int d = 0; d < 4; d++) {
      if (board[r][c] == 0 || visited[r][c][d]) continue;
      Queue<int[]> queue = new LinkedList<>(); queue.offer(new int[] {r, c});
      int count = 0;
      while (!queue.isEmpty()) {
        int[] now = queue.poll(); visited[now[0]][now[1]][d] = true; count++;
        if (board[now[0] + DR[d]][now[1] + DC[d]] == board[r][c]) queue.add(new int[] {now[0] + DR[d], now[1] + DC[d]});
      }
      if (count == 5) return new int[] {r, c};
    }
    return null;
  }`,
  "a table of counts": `static int[] solve() {
    int[][][] dp = new int[4][21][21];
    for (int c = 19; c > 0; c--) for (int r = 19; r > 0; r--) for (int d = 0; d < 4; d++) {
      dp[d][r][c] = Math.max(1, board[r + DR[d]][c + DC[d]] == board[r][c] ? dp[d][r + DR[d]][c + DC[d]] + 1 : 0);
      if (${STARTS} && dp[d][r][c] == 5) return new int[] {r, c};
    }
    return null;
  }`,
  "a set of records": `record Stone(int r, int c, int color) { Stone step(int d, int n) { return new Stone(r + n * DR[d], c + n * DC[d], color); } }
  static int[] solve() {
    Set<Stone> stones = new HashSet<>();
    ${EACH} if (board[r][c] > 0) stones.add(new Stone(r, c, board[r][c]));
    for (Stone s : stones) for (int d = 0; d < 4; d++) {
      int n = 1; while (stones.contains(s.step(d, n))) n++;
      if (n == 5 && !stones.contains(s.step(d, -1))) return new int[] {s.r(), s.c()};
    }
    return null;
  }`,
  streams: `${LENGTH}
  static int[] solve() {
    return IntStream.range(0, 361).mapToObj(k -> new int[] {k / 19 + 1, k % 19 + 1}).filter(p -> board[p[0]][p[1]] > 0)
      .filter(p -> { int r = p[0], c = p[1]; return IntStream.range(0, 4).anyMatch(d -> ${STARTS} && length(r, c, d) == 5); })
      .findFirst().orElse(null);
  }`,
  "a regular expression": `static final java.util.regex.Pattern FIVE = java.util.regex.Pattern.compile("(?<!1)1{5}(?!1)|(?<!2)2{5}(?!2)");
  static boolean inside(int r, int c) { return Math.min(r, c) >= 1 && Math.max(r, c) <= 19; }
  static int[] solve() {
    ${EACH} for (int d = 0; d < 4; d++) if (!inside(r - DR[d], c - DC[d])) {
      StringBuilder line = new StringBuilder();
      for (int y = r, x = c; inside(y, x); y += DR[d], x += DC[d]) line.append(board[y][x]);
      java.util.regex.Matcher m = FIVE.matcher(line);
      if (m.find()) return new int[] {r + m.start() * DR[d], c + m.start() * DC[d]};
    }
    return null;
  }`,
  "an enum": `enum Way { RIGHT(0, 1), DOWN(1, 0), FALL(1, 1), RISE(-1, 1); final int dr, dc; Way(int dr, int dc) { this.dr = dr; this.dc = dc; } }
  static int[] solve() {
    ${EACH} if (board[r][c] > 0) for (Way way : Way.values()) {
      int n = 0;
      do n++; while (board[r + n * way.dr][c + n * way.dc] == board[r][c]);
      switch (n) { case 5: if (board[r - way.dr][c - way.dc] != board[r][c]) return new int[] {r, c}; default: }
    }
    return null;
  }`,
  "a priority queue": `static class Node implements Comparable<Node> {
    int r, c;
    Node(int r, int c) { super(); this.r = r; this.c = c; }
    @Override public int compareTo(Node o) { return c != o.c ? c - o.c : r - o.r; }
    @Override public String toString() { return "Node [r=" + r + ", c=" + c + "]"; }
  }
  @SuppressWarnings("unused")
  static int[] solve() {
    ${EACH} for (int d = 0; d < 4; d++) if (${STARTS}) {
      PriorityQueue<Node> pq = new PriorityQueue<>();
      for (int y = r, x = c; board[y][x] == board[r][c]; y += DR[d], x += DC[d]) pq.add(new Node(y, x));
      if (pq.size() == 5) return new int[] {pq.peek().r, pq.peek().c};
    }
    return null;
  }`,
  "caught exceptions": `static int at(int[][] inner, int r, int c) { try { return inner[r - 1][c - 1]; } catch (ArrayIndexOutOfBoundsException e) { return -1; } }
  static int[] solve() {
    int[][] inner = new int[19][];
    Arrays.setAll(inner, i -> Arrays.copyOfRange(board[i + 1], 1, 20));
    ${EACH} for (int d = 0; d < 4; d++) if (${STARTS}) {
      int n = 1; while (n < 4 && board[r + n * DR[d]][c + n * DC[d]] == board[r][c]) n++;
      while (n >= 4 && at(inner, r + n * DR[d], c + n * DC[d]) == board[r][c]) n++;
      if (n == 5) return new int[] {r, c};
    }
    return null;
  }`,
  "bits of a long": `static int[] solve() {
    ${EACH} for (int d = 0; d < 4; d++) if (${STARTS}) {
      long bits = 0;
      for (int n = 0; board[r + n * DR[d]][c + n * DC[d]] == board[r][c]; n++) bits |= 1L << 40 + n;
      if (Long.bitCount(bits) == 5 && bits >>> 40 == 0b11111) return new int[] {r, c};
    }
    return null;
  }`,
  "a map of lists": `${LENGTH}
  static Map<Integer, List<int[]>> runs = new TreeMap<>(Collections.reverseOrder());
  static int[] solve() {
    ${EACH} for (int d = 0; d < 4; d++) if (${STARTS}) runs.computeIfAbsent(length(r, c, d), n -> new ArrayList<>()).add(new int[] {r, c});
    for (Map.Entry<Integer, List<int[]>> run : runs.entrySet()) if (run.getKey().equals(5)) return run.getValue().get(0);
    return null;
  }`,
  "a stack and a deque": `static int[] solve() {
    Stack<Point> stones = new Stack<>();
    ${EACH} if (board[r][c] != 0) stones.push(new Point(r, c));
    while (!stones.empty()) {
      int r = stones.peek().x, c = stones.pop().y;
      for (int d = 0; d < 4; d++) if (${STARTS}) {
        Deque<Point> line = new ArrayDeque<>(List.of(new Point(r, c)));
        while (board[line.peekLast().x + DR[d]][line.peekLast().y + DC[d]] == board[r][c]) line.addLast(new Point(line.peekLast().x + DR[d], line.peekLast().y + DC[d]));
        if (line.size() == 5 && line.getFirst().equals(new Point(r, c))) return new int[] {r, c};
      }
    }
    return null;
  }`,
  "a thread": `${LENGTH}
  static int[] found;
  static int[] solve() throws InterruptedException {
    Thread worker = new Thread(null, new Runnable() {
      @Override public void run() { ${EACH} for (int d = 0; d < 4; d++) if (${STARTS} && length(r, c, d) == 5) found = new int[] {r, c}; }
    }, "solver", 1 << 20);
    worker.start(); worker.join();
    return found;
  }`,
};

/** By name. */
export const JAVA_SOLUTIONS = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => {
    const [name, search] = Object.entries(SEARCHES)[index % 15];
    const code = `${index % 4 ? "" : "package boj.silver;"}
import java.awt.Point;
import java.io.*;
import java.util.*;
import java.util.stream.*;

public class ${index % 5 ? "Main" : "BOJ_2615_오목"} {
  static final int[] DR = {0, 1, 1, -1}, DC = {1, 0, 1, 1};
  static int[][] board = new int[21][21];
  ${search}
  static void print(int color, int r, int c) throws IOException { ${PRINTERS[index % PRINTERS.length]} }
  public static void main(String[] args) throws Exception {
    ${READERS[index % READERS.length]}
    int[] five = solve();
    if (five == null) print(0, 0, 0); else print(board[five[0]][five[1]], five[0], five[1]);
  }
}
`;
    return [`${index} ${name}`, code];
  }),
);
