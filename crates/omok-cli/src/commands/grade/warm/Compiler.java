import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Runs javac with its own arguments once for each line read, and answers with the exit status. */
public final class Compiler {
    public static void main(String[] args) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        System.out.println("ready");
        while (System.in.read() >= 0) {
            OutputStream unread = new ByteArrayOutputStream();
            System.out.println(javac.run(null, unread, unread, args));
        }
    }
}
