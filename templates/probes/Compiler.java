// Keeps javac loaded for a whole class. Each request has its arguments, one on a line.
// It runs none of the code that it compiles.
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

public final class Compiler {
    private static File file(String name) {
        return new File(System.getenv("MAZETRACE_FOLDER"), name);
    }

    public static void main(String[] unused) throws IOException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        InputStream orders = "pipe".equals(System.getenv("MAZETRACE_RESIDENT")) ? new FileInputStream(file("orders")) : System.in;
        while (true) {
            String[] arguments = Files.readAllLines(file("request").toPath()).toArray(new String[0]);
            int status = javac.run(null, null, null, arguments);
            try (FileOutputStream replies = new FileOutputStream(file("replies"), true)) {
                replies.write(status == 0 ? '0' : '1');
            }
            if (orders.read() < 0) System.exit(0);
        }
    }
}
