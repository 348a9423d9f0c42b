// Runs a student's Java program, again for each order that comes. Each run loads the student's classes anew.
package mazetrace;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

public final class Host implements Runnable {
    private static final String FOLDER = System.getenv("MAZETRACE_FOLDER");
    private static final long STACK = 64L << 20;

    /** Takes the program's classes from a folder that is not on the class path. */
    private static final class Loader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] bytes = read("build/classes/".concat(name.replace('.', '/')).concat(".class"));
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException missing) {
                throw new ClassNotFoundException(name);
            }
        }
    }

    /** Gives the empty lines at the end one at a time, as a person would. A new Scanner would swallow them all. */
    private static final class Typed extends ByteArrayInputStream {
        private int endOfText;

        Typed(byte[] bytes) {
            super(bytes);
            endOfText = bytes.length;
            while (endOfText > 1 && bytes[endOfText - 1] == '\n' && bytes[endOfText - 2] == '\n') endOfText--;
        }

        @Override
        public synchronized int available() {
            return Math.max(0, endOfText - pos);
        }

        @Override
        public synchronized int read(byte[] into, int offset, int length) {
            return super.read(into, offset, Math.min(length, Math.max(1, available())));
        }
    }

    /** The class that has `main`, and the arguments for that. */
    private final String[] words;
    private boolean hasFailed;

    private Host(String[] words) {
        this.words = words;
    }

    private static File file(String name) {
        return new File(FOLDER, name);
    }

    private static byte[] read(String name) throws IOException {
        try (java.io.DataInputStream input = new java.io.DataInputStream(new FileInputStream(file(name)))) {
            byte[] bytes = new byte[(int) file(name).length()];
            input.readFully(bytes);
            return bytes;
        }
    }

    /** From Java 25 on, `main` need not be public or static, nor take the arguments. */
    private void start(Class<?> program) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException none) {
            main = program.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object owner = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> maker = program.getDeclaredConstructor();
            maker.setAccessible(true);
            owner = maker.newInstance();
        }
        Object[] arguments = {Arrays.copyOfRange(words, 1, words.length)};
        main.invoke(owner, Arrays.copyOf(arguments, main.getParameterCount()));
    }

    @Override
    public void run() {
        try {
            start(new Loader().loadClass(words[0]));
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            if (error instanceof Probe.CutOff) return;
            hasFailed = true;
            System.err.print("Exception in thread \"main\" ");
            error.printStackTrace();
        }
    }

    /** As the JVM does, waits for each thread that is no daemon. */
    private static void waitFor(ThreadGroup group) throws InterruptedException {
        Thread[] threads = new Thread[group.activeCount() + 8];
        for (Thread thread : Arrays.copyOf(threads, group.enumerate(threads))) {
            if (thread.isDaemon()) continue;
            thread.join();
            waitFor(group);
        }
    }

    private static boolean runOnce(String[] words) throws IOException, InterruptedException {
        try (FileOutputStream events = new FileOutputStream(file("events"), true);
                PrintStream output = new PrintStream(new FileOutputStream(file("stdout"), true), false, "UTF-8");
                PrintStream errors = new PrintStream(new FileOutputStream(file("stderr"), true), false, "UTF-8")) {
            System.setIn(new Typed(read("stdin")));
            System.setOut(output);
            System.setErr(errors);
            Probe.begin(new String(read("request"), "UTF-8").split("\n", -1), events, output);
            Host host = new Host(words);
            ThreadGroup group = new ThreadGroup("program");
            new Thread(group, host, "main", STACK).start();
            waitFor(group);
            return !host.hasFailed;
        }
    }

    public static void main(String[] words) throws IOException, InterruptedException {
        InputStream orders = "pipe".equals(System.getenv("MAZETRACE_RESIDENT")) ? new FileInputStream(file("orders")) : System.in;
        while (true) {
            boolean isNormal = runOnce(words);
            if (System.getenv("MAZETRACE_RESIDENT") == null) System.exit(isNormal ? 0 : 1);
            try (FileOutputStream replies = new FileOutputStream(file("replies"), true)) {
                replies.write(isNormal ? '0' : '1');
            }
            if (orders.read() < 0) System.exit(0);
        }
    }
}
