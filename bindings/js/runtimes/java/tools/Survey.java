import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;

/** Turns checked.txt into the list of members that a program may use, and into a program that calls each. */
public final class Survey {
    private static final String IMPORTS = "java.awt.Point java.awt.geom.Point2D java.io.* java.math.* java.nio.charset.* java.util.* "
            + "java.util.concurrent.atomic.* java.util.function.* java.util.regex.* java.util.stream.*";

    /** By type: the usual samples, and the extreme ones. */
    private static final Map<String, String[]> SAMPLES = new TreeMap<>();
    private static final Set<String> MEMBERS = new TreeSet<>();

    /** Takes the folder of checked.txt, and the folder to write to. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        for (String line : lines(Path.of(args[0], "survey/samples.txt"))) {
            SAMPLES.put(line.split(" = ")[0], line.split(" = ")[1].split(" ! "));
        }
        List<String> everywhere = new ArrayList<>();
        int parts = 0;
        StringBuilder classes = new StringBuilder(), calls = new StringBuilder();
        for (String line : lines(Path.of(args[0], "checked.txt"))) {
            List<String> words = new ArrayList<>(List.of(line.split(" ")));
            if (words.get(0).equals("*")) {
                everywhere.addAll(words);
                continue;
            }
            words.addAll(everywhere);
            String name = "Of_" + words.get(0).replaceAll("\\W", "_");
            String trials = trials(Class.forName(words.get(0)), words);
            classes.append("class %s extends Calls { static void run() throws Throwable {%n%s}}%n".formatted(name, trials));
            calls.append("case %d -> %s.run();%n".formatted(parts++, name));
        }
        StringBuilder source = new StringBuilder();
        for (String name : IMPORTS.split(" ")) source.append("import " + name + ";\n");
        source.append("public class Calls extends Trials {\n");
        SAMPLES.forEach((type, kinds) -> {
            source.append(samples(type, "", kinds[0])).append(samples(type, "_all", String.join(" | ", kinds)));
        });
        // It surveys each class whose number it reads, and exits with 2 at a number that is too high.
        source.append("public static void main(String[] args) throws Throwable {\n");
        source.append("for (Scanner in = new Scanner(System.in); in.hasNext(); ) switch (in.nextInt()) {\n");
        source.append(calls + "default -> System.exit(2);\n}}}\n" + classes);
        Files.writeString(Path.of(args[1], "Calls.java"), source);
        Files.write(Path.of(args[1], "members.txt"), MEMBERS);
    }

    private static List<String> lines(Path path) throws IOException {
        return Files.readAllLines(path).stream().filter(line -> !line.isBlank() && !line.startsWith("#")).toList();
    }

    private static String samples(String type, String suffix, String values) {
        Stream<String> makers = Stream.of(values.split(" \\| ")).map(value -> "() -> { " + type + " it = " + value + "; return it; }");
        return "static Sample[] %s%s = {%s};%n".formatted(variable(type), suffix, makers.collect(Collectors.joining(", ")));
    }

    private static String variable(String type) {
        return "of_" + type.replaceAll("\\W", "_");
    }

    private static String shortName(Class<?> type) {
        return type.getCanonicalName().replaceAll("^([a-z]+\\.)+", "");
    }

    private static String trials(Class<?> type, List<String> words) {
        String name = type.getCanonicalName(), owner = type.getName().replace('.', '/');
        boolean isAbstract = Modifier.isAbstract(type.getModifiers());
        if (!isAbstract && Stream.of(type.getConstructors()).anyMatch(made -> made.getParameterCount() == 0)) {
            SAMPLES.putIfAbsent(shortName(type), new String[] {"new " + name + "()"});
        }
        Map<String, String> trials = new TreeMap<>();
        for (Member member : Stream.<Member[]>of(type.getConstructors(), type.getMethods(), type.getFields()).flatMap(Stream::of).toList()) {
            boolean isConstructor = member instanceof Constructor, hasReceiver = !isConstructor && !Modifier.isStatic(member.getModifiers());
            if (words.contains("-" + member.getName()) || isConstructor && isAbstract || isErasure(member)) continue;
            List<Class<?>> kinds = new ArrayList<>(member instanceof Executable code ? List.of(code.getParameterTypes()) : List.of());
            String parameters = kinds.stream().map(Class::descriptorString).collect(Collectors.joining("", "(", ")"));
            List<Class<?>> failures = member instanceof Executable code ? List.of(code.getExceptionTypes()) : List.of();
            if (failures.contains(FileNotFoundException.class) || isConstructor && failures.contains(IOException.class)) continue;
            if (hasReceiver) kinds.add(0, type);
            if (!kinds.stream().allMatch(kind -> SAMPLES.containsKey(shortName(kind)))) continue;

            List<String> values = new ArrayList<>();
            for (Class<?> kind : kinds) values.add("((%s) v[%d])".formatted(kind.getCanonicalName(), values.size()));
            String target = (hasReceiver ? values.remove(0) : name) + "." + member.getName();
            String call = (isConstructor ? "new " + name : target) + (member instanceof Field ? "" : "(" + String.join(", ", values) + ")");
            Class<?> result = member instanceof Method method ? method.getReturnType() : member instanceof Field field ? field.getType() : void.class;
            String key = owner + "." + (isConstructor ? "<init>" : member.getName()) + (member instanceof Field ? ":" : parameters);
            MEMBERS.add(key + result.descriptorString());

            boolean hashesAddress = member.getName().equals("hashCode") && member.getDeclaringClass() == Object.class;
            String body = result == void.class && !isConstructor ? "{ " + call + "; return null; }" : call;
            String suffix = words.contains("!") ? "_all" : "";
            String samples = kinds.stream().map(kind -> ", " + variable(shortName(kind)) + suffix).collect(Collectors.joining());
            if (failures.contains(UnsupportedEncodingException.class) || type == Scanner.class && isConstructor && kinds.size() > 1) {
                samples = samples.replaceFirst("of_String$", variable("java.lang.String"));
            }
            trials.put(key, "survey(\"%s\", %b, v -> %s%s);%n".formatted(key, hashesAddress || words.contains("~" + member.getName()), body, samples));
        }
        return String.join("", trials.values());
    }

    /** Such as compareTo(Object), which no source can call on this class. */
    private static boolean isErasure(Member member) {
        return member.isSynthetic() && member instanceof Method method && List.of(method.getParameterTypes()).contains(Object.class);
    }
}
