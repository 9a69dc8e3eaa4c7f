package java.lang;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** What the java command does before main. */
final class Launcher {
    private Launcher() {}

    static void prepare() {
        Thread.forgetAll();
        Properties properties = new Properties();
        // Baekjoon sets these.
        properties.setProperty("ONLINE_JUDGE", "1");
        properties.setProperty("BOJ", "1");
        properties.setProperty("line.separator", "\n");
        properties.setProperty("file.separator", "/");
        properties.setProperty("path.separator", ":");
        properties.setProperty("user.dir", "/solution");
        properties.setProperty("os.name", "Linux");
        System.setProperties(properties);
        System.setIn(new BufferedInputStream(new FileInputStream(descriptor(0))));
        System.setOut(new PrintStream(new FileOutputStream(descriptor(1)), true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(new FileOutputStream(descriptor(2)), true, StandardCharsets.UTF_8));
    }

    /** FileDescriptor.in, out or err, as if the last run had not closed it. */
    private static native FileDescriptor descriptor(int number);
}
