package io.fedctl.cli.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Assumptions;

/** What tests need besides the code. One that is missing fails its test under {@code CI=true}, and skips it elsewhere. */
public final class Inputs {
    private Inputs() {}

    public static <T> T missing(String what) {
        if ("true".equals(System.getenv("CI"))) {
            return Assertions.fail(what);
        }
        System.err.println("SKIPPED: " + what + ". See docs/testing.md.");
        return Assumptions.abort(what);
    }

    /** The files below a folder whose names end so, in order. There is at least one. */
    public static List<Path> files(Path folder, String ending) {
        if (!Files.isDirectory(folder)) {
            return missing("there is no folder " + folder);
        }
        try (Stream<Path> all = Unchecked.get(() -> Files.walk(folder.toRealPath()))) {
            List<Path> files = all.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .toList();
            return files.isEmpty() ? missing(folder + " has no *" + ending) : files;
        }
    }

    public static List<String> lines(Path file) {
        List<String> lines = Files.exists(file) ? Checkout.read(file).lines().toList() : List.of();
        return lines.isEmpty() ? missing(file + " is missing or empty") : lines;
    }

    public static String promtool() {
        Ran found = Ran.process(new ProcessBuilder(Checkout.path("scripts/promtool-path")));
        return found.status() == 0 ? found.out().strip() : missing(found.err().strip());
    }

    /** A program on PATH, or where Debian puts servers. */
    public static String program(String name) {
        return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .findFirst()
                .orElseGet(() -> missing(name + " is not installed"));
    }
}
