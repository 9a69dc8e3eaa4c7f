package omokwarm;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a main class once for each line read, each time in a new class loader, and answers with its
 * exit status. A run's standard streams are the files .in, .out and .err in the folder above.
 *
 * <p>When a run cannot be ended cleanly, this process halts, and the board gets a real one.
 */
public final class Server {
    /** How often, and for how long, to wait for the threads of a run that is over. */
    private static final int MOST_WAITS = 20;
    private static final int WAIT_MILLISECONDS = 10;

    private static final ThreadGroup THREADS = new ThreadGroup("main");
    private static final File DESK = new File("").getAbsoluteFile().getParentFile();
    private static int outputLimit;
    /** What the current run gave to System.exit, once it has called that. */
    private static volatile Integer exitStatus;
    private static volatile boolean hasThrown;

    /** Takes the output limit, the class path and the main class. */
    public static void main(String[] args) throws Exception {
        outputLimit = Integer.parseInt(args[0]);
        URL classPath = new File(args[1]).toURI().toURL();
        String mainClass = args[2];

        // Each run replaces System.in and System.out.
        InputStream requests = System.in;
        PrintStream replies = System.out;
        replies.println("ready");
        ClassFiles files = new ClassFiles(classPath);
        for (int request = requests.read(); request >= 0; request = requests.read()) {
            if (request == 'r') {
                files.close();
                files = new ClassFiles(classPath);
            } else {
                replies.println(run(Class.forName(mainClass, false, new FreshLoader(files))));
            }
        }
    }

    /** Stands in for System.exit. Nothing that the solution prints after it counts. */
    public static void exit(int status) {
        if (exitStatus == null) exitStatus = status & 0xff;
        throw new Exit();
    }

    private static int run(Class<?> solution) throws Exception {
        Method main = solution.getMethod("main", String[].class);
        main.setAccessible(true);
        exitStatus = null;
        hasThrown = false;
        try (InputStream in = new BufferedInputStream(new FileInputStream(new File(DESK, ".in")));
                PrintStream out = new PrintStream(new LimitedOutput(".out"));
                PrintStream err = new PrintStream(new LimitedOutput(".err"))) {
            System.setIn(in);
            System.setOut(out);
            System.setErr(err);
            new Thread(THREADS, () -> invoke(main, err), "main").start();
            awaitThreads();
        }
        if (exitStatus != null) return exitStatus;
        return hasThrown ? 1 : 0;
    }

    /** Calls main, and reports what it throws as the java command would. */
    private static void invoke(Method main, PrintStream err) {
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (ReflectiveOperationException | LinkageError error) {
            hasThrown = true;
            Throwable thrown = error instanceof InvocationTargetException ? error.getCause() : error;
            err.print("Exception in thread \"main\" ");
            thrown.printStackTrace(err);
        }
    }

    /** A thread that outlives its run would spoil the next, so it ends this process instead. */
    private static void awaitThreads() throws InterruptedException {
        Thread[] threads = new Thread[256];
        int waits = 0;
        for (int count = THREADS.enumerate(threads); count > 0; count = THREADS.enumerate(threads)) {
            boolean areDaemons = true;
            for (int index = 0; index < count; index++) areDaemons &= threads[index].isDaemon();
            boolean isOver = exitStatus != null || areDaemons;
            if (isOver && ++waits > MOST_WAITS) Runtime.getRuntime().halt(1);
            threads[0].join(WAIT_MILLISECONDS);
        }
    }

    /** Unwinds the thread that called System.exit. */
    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    /** A run's standard output or standard error. */
    private static final class LimitedOutput extends FileOutputStream {
        private long written;

        LimitedOutput(String name) throws IOException {
            super(new File(DESK, name));
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (exitStatus != null) return;
            super.write(bytes, start, length);
            written += length;
            if (written > outputLimit) Runtime.getRuntime().halt(1);
        }
    }

    /** Defines the solution's classes anew, so that their static fields start afresh. */
    private static final class FreshLoader extends ClassLoader {
        private final ClassFiles files;

        FreshLoader(ClassFiles files) {
            // The server's own loader can see the solution too, and would keep its statics.
            super(Server.class.getClassLoader().getParent());
            this.files = files;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Server.class.getName())) return Server.class;
            // Kotlin's library takes far longer to load than a run. Only its console keeps anything.
            if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return files.loadClass(name);
            byte[] bytes = files.get(name);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** The solution's class files, each read and patched once. */
    private static final class ClassFiles extends URLClassLoader {
        private final Map<String, byte[]> patched = new ConcurrentHashMap<>();

        ClassFiles(URL classPath) {
            super(new URL[] {classPath}, null);
        }

        /** Null if there is no such class. */
        byte[] get(String name) {
            return patched.computeIfAbsent(name, this::read);
        }

        private byte[] read(String name) {
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in == null) return null;
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                byte[] chunk = new byte[8192];
                for (int length = in.read(chunk); length > 0; length = in.read(chunk)) {
                    bytes.write(chunk, 0, length);
                }
                return new ConstantPool(bytes.toByteArray()).withExitRedirected();
            } catch (IOException error) {
                throw new UncheckedIOException(error);
            }
        }
    }

    /**
     * The table in which a class file names the methods that it calls, as section 4.4 of the Java
     * Virtual Machine Specification lays it out. Each entry is a tag of one byte and then its fields.
     */
    private static final class ConstantPool {
        /** Where the file holds the index after the last entry's, and where the entries begin. */
        private static final int COUNT_OFFSET = 8, ENTRIES_OFFSET = 10;
        private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, STRING = 8, METHOD = 10,
                METHOD_HANDLE = 15, METHOD_TYPE = 16, MODULE = 19, PACKAGE = 20;

        private final ByteBuffer file;
        /** Where each entry's tag is. Indices start at 1, and some are unused; those have 0. */
        private final int[] offsets;
        private final int end;

        ConstantPool(byte[] bytes) {
            file = ByteBuffer.wrap(bytes);
            offsets = new int[file.getChar(COUNT_OFFSET)];
            int offset = ENTRIES_OFFSET;
            for (int index = 1; index < offsets.length; index++) {
                offsets[index] = offset;
                offset += 1 + sizeOfFields(index);
                // These take up two indices.
                if (tag(index) == LONG || tag(index) == DOUBLE) index++;
            }
            end = offset;
        }

        /** The class file, with each reference to System.exit pointing at Server.exit. */
        byte[] withExitRedirected() throws IOException {
            int serverName = offsets.length, serverClass = serverName + 1;
            for (int index = 1; index < offsets.length; index++) {
                if (isSystemExit(index)) file.putChar(offsets[index] + 1, (char) serverClass);
            }
            file.putChar(COUNT_OFFSET, (char) (serverClass + 1));

            ByteArrayOutputStream patched = new ByteArrayOutputStream();
            DataOutputStream out = new DataOutputStream(patched);
            out.write(file.array(), 0, end);
            out.writeByte(UTF8);
            out.writeUTF(Server.class.getName().replace('.', '/'));
            out.writeByte(CLASS);
            out.writeShort(serverName);
            out.write(file.array(), end, file.capacity() - end);
            return patched.toByteArray();
        }

        /** A method's fields are its class and its name and type. Each of those has its name first. */
        private boolean isSystemExit(int index) {
            if (offsets[index] == 0 || tag(index) != METHOD) return false;
            int owner = field(index, 0), nameAndType = field(index, 1);
            return text(field(owner, 0)).equals("java/lang/System") && text(field(nameAndType, 0)).equals("exit");
        }

        private int tag(int index) {
            return file.get(offsets[index]);
        }

        /** One of the entry's fields of two bytes. */
        private int field(int index, int number) {
            return file.getChar(offsets[index] + 1 + 2 * number);
        }

        /** The bytes of a UTF8 entry follow its tag and its length. */
        private String text(int index) {
            return new String(file.array(), offsets[index] + 3, field(index, 0), StandardCharsets.UTF_8);
        }

        private int sizeOfFields(int index) {
            switch (tag(index)) {
                case UTF8:
                    return 2 + field(index, 0);
                case CLASS: case STRING: case METHOD_TYPE: case MODULE: case PACKAGE:
                    return 2;
                case METHOD_HANDLE:
                    return 3;
                case LONG: case DOUBLE:
                    return 8;
                default:
                    return 4;
            }
        }
    }
}
