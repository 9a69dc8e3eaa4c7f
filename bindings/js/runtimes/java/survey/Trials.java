import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;

/** Calls a member of the library on sample after sample, and prints all that can be seen of each call. */
@SuppressWarnings({"rawtypes", "unchecked"})
class Trials {
    private static final int TRIES = 24, MOST_TRIES = 3000, SHOWN = 80;
    private static final PrintWriter OUT = new PrintWriter(System.out);
    private static final StringBuilder NOTES = new StringBuilder();
    /** Where the samples that write do so. */
    static ByteArrayOutputStream sink;

    interface Call {
        Object on(Object[] values) throws Throwable;
    }

    interface Sample {
        Object make() throws Throwable;
    }

    /** It goes on until a call has returned, and says if none does. */
    static void survey(String name, boolean varies, Call call, Sample[]... kinds) throws Throwable {
        Random random = new Random(name.hashCode());
        Set<String> outcomes = new LinkedHashSet<>();
        boolean hasReturned = false;
        for (int count = 0; count < TRIES || !hasReturned && count < MOST_TRIES; count++) {
            sink = new ByteArrayOutputStream();
            NOTES.setLength(0);
            Object[] values = new Object[kinds.length];
            for (int at = 0; at < kinds.length; at++) {
                // The last try gives each parameter another value, as Set.of wants.
                int index = count == TRIES - 1 ? at % Math.max(1, kinds[at].length - 1) : random.nextInt(kinds[at].length);
                values[at] = kinds[at][index].make();
            }
            String outcome;
            try {
                Object result = call.on(values);
                outcome = varies ? "" + (result == null ? null : result.getClass()) : show(result) + " after " + show(values);
                hasReturned = true;
            } catch (Throwable thrown) {
                outcome = failure(thrown);
            }
            outcomes.add(outcome + " " + NOTES + " " + sink);
        }
        // The whole of it would pass the limit on a run's output.
        String first = outcomes.iterator().next().replace('\n', ' ').replace('\r', ' ');
        OUT.println(name + (hasReturned ? " " : " never returns ") + outcomes.toString().hashCode() + " " + first.substring(0, Math.min(first.length(), SHOWN / 2)));
        OUT.flush();
    }

    /** A JVM words these messages in its own way. */
    private static String failure(Throwable thrown) {
        boolean isTheMachines = thrown instanceof NullPointerException || thrown instanceof ClassCastException
                || thrown instanceof ArrayStoreException || ("" + thrown.getMessage()).startsWith("arraycopy");
        return isTheMachines ? thrown.getClass().getName() : plain(thrown.toString());
    }

    /** Without the addresses of objects. */
    private static String plain(String text) {
        return text.indexOf('@') < 0 ? text : "an address";
    }

    private static String show(Object value) {
        try {
            return describe(value);
        } catch (Exception thrown) {
            return failure(thrown);
        }
    }

    private static String describe(Object value) throws Exception {
        if (value instanceof Object[] array) return show(Arrays.asList(array).iterator());
        if (value != null && value.getClass().isArray()) return Arrays.deepToString(new Object[] {value});
        if (value instanceof BaseStream stream) return show(stream.iterator());
        if (value instanceof Iterator iterator) {
            StringJoiner items = new StringJoiner(", ", "<", ">");
            for (int count = 0; count < SHOWN && iterator.hasNext(); count++) items.add(show(iterator.next()));
            return items.toString();
        }
        if (value instanceof Enumeration items) return show(items.asIterator());
        if (value instanceof Scanner scanner) return show(scanner.tokens());
        if (value instanceof Collector collector) return show(list().stream().collect(collector));
        if (value instanceof Comparator order) return show(list().stream().sorted(order));
        if (value instanceof Function function) return show(function.apply(2));
        if (value instanceof BiFunction function) return show(function.apply(2, 3));
        if (value instanceof Predicate test) return "" + test.test(2) + test.test("1");
        if (value instanceof BiPredicate test) return "" + test.test(2, 2);
        if (value instanceof IntPredicate test) return "" + test.test(2);
        if (value instanceof IntUnaryOperator function) return "" + function.applyAsInt(2);
        if (value instanceof Consumer consumer) consumer.accept(2);
        if (value instanceof BiConsumer consumer) consumer.accept(2, 3);
        if (value instanceof IntConsumer consumer) consumer.accept(2);
        if (value instanceof Flushable output) output.flush();
        if (value instanceof InputStream input) return show(input.readAllBytes());
        if (value instanceof Reader input) return show(new BufferedReader(input).lines());
        if (value instanceof StreamTokenizer input) return input.nextToken() + " " + input.nextToken() + input;
        // Each JVM puts Set.of and Map.of in another order.
        if (value != null && value.getClass().getName().matches(".*ImmutableCollections.(Set|Map).*")) {
            Collection items = value instanceof Map map ? map.entrySet() : (Collection) value;
            return show(items.stream().map(String::valueOf).sorted());
        }
        return plain(String.valueOf(value));
    }

    /** Unlike a hash code, it never depends on an address. */
    static int code(Object value) {
        return value instanceof Integer number ? number : 7;
    }

    static void note(Object value) {
        NOTES.append(show(value)).append(';');
    }

    static ByteArrayInputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    static ArrayList<Integer> list() {
        return new ArrayList<>(List.of(3, 1, 19, 2, 1, 35));
    }

    static HashMap<Integer, Integer> map() {
        HashMap<Integer, Integer> map = new HashMap<>();
        for (int key : list()) map.put(key, key + 1);
        return map;
    }

    /** So many in one bucket make it a tree. */
    static HashSet<Integer> crowded() {
        return IntStream.range(0, 40).mapToObj(at -> at * 17 % 40 * 256).collect(Collectors.toCollection(HashSet::new));
    }

    static <C extends Collection<Integer>> C filled(C collection) {
        collection.addAll(list());
        return collection;
    }

    static <I extends Iterator<?>> I advanced(I iterator) {
        iterator.next();
        return iterator;
    }

    static Scanner started(Scanner scanner) {
        scanner.nextInt();
        return scanner;
    }

    static Matcher found(Matcher matcher) {
        matcher.find();
        return matcher;
    }

    static <S extends InputStream> S marked(S stream) {
        stream.mark(9);
        return stream;
    }

    static BufferedReader marked(BufferedReader reader) throws IOException {
        reader.mark(9);
        return reader;
    }
}
