import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.*;

/** The language's own features, and the library that samples cannot reach. Every line of it runs. */
public class Idioms {
    static final StringBuilder LOG = new StringBuilder();

    enum Stone {
        NONE, BLACK { @Override int code() { return 1; } }, WHITE;

        int code() {
            return ordinal() * 10;
        }
    }

    record Place(int row, long col, double weight, char mark, boolean seen, String name) {}

    interface Shape {
        List<String> NAMES = new ArrayList<>(List.of("line"));

        default String name() {
            return NAMES.get(0) + secret();
        }

        private int secret() {
            return 5;
        }
    }

    static class Base implements Shape, Cloneable {
        static { LOG.append("Base "); }

        int size = 1;

        Base copy() throws CloneNotSupportedException {
            return (Base) clone();
        }
    }

    static class Derived extends Base {
        static { LOG.append("Derived "); }

        int size = 2;

        @Override
        public String name() {
            return super.name() + super.size + size;
        }
    }

    static class Broken {
        static int value = (new int[0])[0];
    }

    static void say(Object... values) {
        System.out.println(Arrays.deepToString(values));
    }

    static void attempt(Runnable work) {
        try {
            work.run();
        } catch (NullPointerException | ClassCastException | StackOverflowError thrown) {
            say(thrown.getClass().getName());
        } catch (Throwable thrown) {
            say(thrown, thrown.getCause());
        } finally {
            LOG.append('.');
        }
    }

    static int endless(int depth) {
        return endless(depth + 1) + 1;
    }

    static void numbers() {
        for (int a : new int[] {0, 7, -7, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
            for (int b : new int[] {-1, 3, 33, 65537}) {
                long x = a * 4294967311L + b, y = b;
                say(a + b, a - b, a * b, a / b, a % b, -a, a << b, a >> b, a >>> b, a & b, a | b, a ^ ~b);
                say(x + y, x * x, x / y, x % y, -x, x << b, x >> b, x >>> b, x & y, x | y, x ^ y, x < y, x == y);
                say((byte) a, (char) a + 0, (short) a, (int) x, (float) x, (double) x, (float) a, 1.0 / (a % b));
            }
        }
        for (double a : new double[] {0.1, -0.0, -2.5, 1e30, Double.NaN}) {
            float f = (float) a;
            say(a + 0.2, a % 2, -a, 1 / a, f * f, f / 3, f - 1, (int) a, (long) a, (long) f, a < 1, a > 1, f <= 1, f >= 1);
        }
        for (int power = 0; power < 19; power++) say(Math.pow(2, power), Math.pow(10, power), Math.pow(-3, power), Math.pow(power * power, 0.5));
        long[] longs = new long[2000];
        byte[] bytes = {127};
        char[] chars = {'a'};
        int small = 0;
        say(longs[1]++, longs[1] += 2, bytes[0]++, bytes[0], chars[0] += 1, small += 1000, new Derived().size++, new Base().size = 4);
    }

    static void objects() throws CloneNotSupportedException {
        Place place = new Place(1, 2, 0.5, '돌', true, null);
        say(place, place.hashCode(), place.equals(new Place(1, 2, 0.5, '돌', true, null)), place.equals(null));
        say(new Derived().name(), new Derived().copy().size, LOG, Stone.values(), Stone.valueOf("BLACK").code());
        EnumMap<Stone, Integer> counts = new EnumMap<>(Stone.class);
        counts.put(Stone.WHITE, 1);
        say(counts.get(Stone.WHITE), counts, EnumSet.allOf(Stone.class), EnumSet.of(Stone.BLACK, Stone.WHITE), Stone.class.getSimpleName());
        for (Stone stone : Stone.values()) say(switch (stone) { case NONE -> 0; case BLACK, WHITE -> stone.code(); });
        for (String word : "Aa BB 돌".split(" ")) say(switch (word) { case "Aa" -> 1; case "BB" -> 2; default -> word + 1L + 'c' + 1.5f + null + true + '\1'; });
        Object grid = new int[2][3][];
        say(grid, grid instanceof Object[], grid instanceof Cloneable[], grid instanceof long[][], new Integer[] {1}.clone());
        say(Arrays.deepHashCode(new int[][] {{1}}), Arrays.deepEquals(new int[1][2], new int[1][2]));
        Integer low = 127, high = 128;
        say(low == Integer.valueOf(127), high == Integer.valueOf(128), "a" + 1 == "a1", ("a" + low).intern() == "a127");
        Function<Integer, int[]> maker = int[]::new;
        Supplier<Base> base = Derived::new;
        ToLongFunction<String> length = String::length;
        IntFunction<Object> boxer = Long::valueOf;
        say(maker.apply(2), base.get().name(), length.applyAsLong("five"), boxer.apply(1).getClass());
        outer:
        for (int row = 0; ; row++) {
            int col = 0;
            do {
                if (col == row) continue outer;
                if (row == 3) break outer;
                synchronized (LOG) { LOG.append(row).append(col); }
            } while (++col < 9);
        }
        assert LOG == null : "assertions are off";
        int[] moved = {1, 2, 3, 4};
        System.arraycopy(moved, 0, moved, 1, 3);
        say(LOG, moved, new Random(2615).nextInt(19), new Random().nextInt(1), new Random(1).nextBoolean(), new Random(1).nextDouble());
    }

    static void failures() {
        int[][] grid = new int[2][];
        Object[] words = new String[1];
        attempt(() -> say(grid[2]));
        attempt(() -> say(grid[0][-1]));
        attempt(() -> say((Object) new int[-1][2]));
        attempt(() -> say(new long[Integer.MAX_VALUE / 2]));
        attempt(() -> say(1 / grid.length / (grid.length - 2)));
        attempt(() -> say(1L % (grid.length - 2)));
        attempt(() -> words[0] = 1);
        attempt(() -> say((Integer) (Object) "1"));
        attempt(() -> say(Broken.value));
        attempt(() -> endless(0));
        attempt(() -> { throw null; });
        attempt(() -> { List<Integer> list = new ArrayList<>(List.of(1, 2, 3)); for (int item : list) list.add(item); });
        new Exception("only shown").printStackTrace();
    }

    static void streams() throws IOException {
        say(System.getProperty("ONLINE_JUDGE"), System.getProperty("none", "x"), Integer.getInteger("BOJ"), Boolean.getBoolean("BOJ"));
        say(System.getenv("ONLINE_JUDGE"), System.lineSeparator(), System.currentTimeMillis() > 0, System.nanoTime() != 0);
        System.gc();
        say((char) System.in.read(), new Scanner(new FileInputStream(FileDescriptor.in)).hasNextInt());
        try (PrintWriter out = new PrintWriter("a.txt"); Closeable last = () -> say("closed")) {
            out.printf(Locale.US, "%d %s%n", 19, String.format(Locale.ROOT, "%s", "돌"));
        }
        File file = new File("a.txt");
        for (Writer out : List.of(new FileWriter("b.txt"), new FileWriter(new File("c.txt")), new FileWriter("a.txt", true), new PrintWriter(new File("d.txt")))) {
            out.write("1");
            out.close();
        }
        for (OutputStream out : List.of(new FileOutputStream("e.txt"), new FileOutputStream(new File("f.txt")), new PrintStream("g.txt"), new PrintStream(new File("h.txt")))) {
            out.write('2');
            out.close();
        }
        FileWriter writer = new FileWriter("i.txt");
        writer.write("3");
        writer.flush();
        writer.close();
        FileReader reader = new FileReader("./a.txt");
        FileInputStream stream = new FileInputStream(file);
        say(file.exists(), new File("none").isFile(), new Scanner(file).nextLine(), reader.read(), stream.read(), new FileReader(file).ready());
        reader.close();
        stream.close();
        for (char name = 'a'; name <= 'j'; name++) {
            try {
                System.setIn(new FileInputStream(name + ".txt"));
                say(new String(System.in.readAllBytes(), StandardCharsets.UTF_8), StandardCharsets.US_ASCII, StandardCharsets.ISO_8859_1);
            } catch (FileNotFoundException missing) {
                say(missing.getMessage());
            }
        }
        System.setOut(new PrintStream(new FileOutputStream(FileDescriptor.out), true));
        System.err.println("not compared");
    }

    public static void main(String[] args) throws Exception {
        objects();
        numbers();
        failures();
        streams();
        Thread deep = new Thread(null, () -> say("deep"), "solver", 1 << 26);
        deep.start();
        deep.join();
        new Thread(() -> {
            try {
                say("last");
                System.exit(3);
            } finally {
                say("never");
            }
        }).start();
    }
}
