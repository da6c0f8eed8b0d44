package io.fedctl.cli.view;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Which of the standard streams are terminals. */
public record Ttys(boolean in, boolean out, boolean err) {
    public static final Ttys NONE = new Ttys(false, false, false);

    /** Java 17 can only tell whether both stdin and stdout are terminals, so Linux is asked about each. */
    @SuppressWarnings("SystemConsoleNull") // With the console of java.base, null still means "no terminal".
    public static Ttys detect() {
        if (new File("/proc/self/fd").isDirectory()) {
            return new Ttys(isTerminal(0), isTerminal(1), isTerminal(2));
        }
        System.setProperty("jdk.console", "java.base");
        boolean console = System.console() != null;
        return new Ttys(console, console, console);
    }

    private static boolean isTerminal(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.startsWith("/dev/pts/") || device.startsWith("/dev/tty") || device.equals("/dev/console");
        } catch (IOException closed) {
            return false;
        }
    }
}
