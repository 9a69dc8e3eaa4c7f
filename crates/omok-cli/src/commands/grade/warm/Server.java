package omokwarm;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.*;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a main class once for each line read, each time in a new class loader, and answers with its
 * exit status. A run's standard streams are the files .in, .out and .err in the current folder.
 */
public final class Server {
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static volatile Integer status;
    private static int outputLimit;

    /** Takes the output limit, the class path and the main class. */
    public static void main(String[] args) throws Exception {
        outputLimit = Integer.parseInt(args[0]);
        URL[] path = {new File(args[1]).toURI().toURL()};
        InputStream requests = System.in;
        PrintStream replies = System.out;
        replies.println("ready");
        ThreadGroup group = new ThreadGroup("main");
        try (URLClassLoader files = new URLClassLoader(path, null)) {
            while (requests.read() >= 0) replies.println(run(group, new Loader(files), args[2]));
        }
    }

    /** Stands in for System.exit. Nothing that the solution prints after it counts. */
    public static void exit(int code) {
        if (status == null) status = code & 0xff;
        throw new Exit();
    }

    private static int run(ThreadGroup group, Loader loader, String name) throws Exception {
        Method main = Class.forName(name, false, loader).getMethod("main", String[].class);
        main.setAccessible(true);
        boolean[] failed = {false};
        status = null;
        try (InputStream in = new BufferedInputStream(new FileInputStream(".in"));
                PrintStream out = new PrintStream(new Sink(".out"));
                PrintStream err = new PrintStream(new Sink(".err"))) {
            System.setIn(in);
            System.setOut(out);
            System.setErr(err);
            Runnable solution = () -> {
                try {
                    main.invoke(null, (Object) new String[0]);
                } catch (ReflectiveOperationException | LinkageError error) {
                    failed[0] = true;
                    err.print("Exception in thread \"main\" ");
                    (error instanceof InvocationTargetException ? error.getCause() : error).printStackTrace(err);
                }
            };
            new Thread(group, solution, "main").start();
            awaitThreads(group);
        }
        return status != null ? status : failed[0] ? 1 : 0;
    }

    /** A thread that outlives its run would spoil the next, so it ends this process instead. */
    private static void awaitThreads(ThreadGroup group) throws InterruptedException {
        Thread[] threads = new Thread[256];
        for (int count, waits = 0; (count = group.enumerate(threads)) > 0; ) {
            boolean isOver = status != null || Arrays.stream(threads, 0, count).allMatch(Thread::isDaemon);
            if (isOver && ++waits > 20) Runtime.getRuntime().halt(1);
            threads[0].join(10);
        }
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    private static final class Sink extends FileOutputStream {
        private long written;

        Sink(String name) throws IOException {
            super(name);
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (status != null) return;
            super.write(bytes, start, length);
            if ((written += length) > outputLimit) Runtime.getRuntime().halt(1);
        }
    }

    private static final class Loader extends ClassLoader {
        private final URLClassLoader files;

        Loader(URLClassLoader files) {
            // The server's own loader can see the solution too, and would keep its statics.
            super(Server.class.getClassLoader().getParent());
            this.files = files;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Server.class.getName())) return Server.class;
            byte[] bytes = CLASSES.computeIfAbsent(name, this::read);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        private byte[] read(String name) {
            try (InputStream in = files.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in == null) return null;
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] chunk = new byte[8192];
                for (int length; (length = in.read(chunk)) > 0; ) bytes.write(chunk, 0, length);
                return redirectExit(bytes.toByteArray());
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    /** Points a class file's references to System.exit at this class, by adding to its constants. */
    private static byte[] redirectExit(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        String[] texts = new String[count];
        for (int index = 1; index < count; index++) {
            int tag = bytes[end];
            starts[index] = end + 1;
            if (tag == 1) texts[index] = new String(bytes, end + 3, file.getChar(end + 1), "UTF-8");
            // The size of a constant for each tag. A long and a double also take two indices.
            end += tag == 1 ? 3 + file.getChar(end + 1) : "   5599335555  435533".charAt(tag) - '0';
            if (tag == 5 || tag == 6) index++;
        }
        for (int start : starts) {
            if (start == 0 || bytes[start - 1] != 10) continue;
            String owner = texts[file.getChar(starts[file.getChar(start)])];
            String method = texts[file.getChar(starts[file.getChar(start + 2)])];
            if (owner.equals("java/lang/System") && method.equals("exit")) file.putChar(start, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream patched = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(patched);
        out.write(bytes, 0, end);
        out.writeByte(1);
        out.writeUTF("omokwarm/Server");
        out.writeByte(7);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return patched.toByteArray();
    }
}
