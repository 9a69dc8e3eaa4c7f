package java.lang;

import java.util.ArrayDeque;

/** Solutions start a thread only to get a deeper stack. It runs when it is joined, or after main. */
public class Thread implements Runnable {
    private static final ArrayDeque<Thread> WAITING = new ArrayDeque<>();
    private static final Thread MAIN = new Thread();

    ThreadLocal.ThreadLocalMap threadLocals, inheritableThreadLocals;
    private final Runnable target;

    public Thread() {
        this(null);
    }

    public Thread(Runnable target) {
        this.target = target;
    }

    public Thread(ThreadGroup group, Runnable target, String name, long stackSize) {
        this(target);
    }

    public static Thread currentThread() {
        return MAIN;
    }

    @Override
    public void run() {
        if (target != null) target.run();
    }

    public void start() {
        WAITING.add(this);
    }

    public final void join() {
        if (WAITING.remove(this)) runToEnd();
    }

    /** An exception ends the thread, and not the program. */
    private native void runToEnd();

    static void joinAll() {
        while (!WAITING.isEmpty()) WAITING.peek().join();
    }

    static void forgetAll() {
        WAITING.clear();
    }
}
