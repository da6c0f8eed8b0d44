package io.fedctl.cli.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Where the repository's files are. */
public final class Checkout {
    public static final Path ROOT = Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
            .filter(folder -> Files.exists(folder.resolve("examples/fleet.yaml")))
            .findFirst()
            .orElseThrow();

    private Checkout() {}

    public static String path(String relative) {
        return ROOT.resolve(relative).toString();
    }

    public static Path resource(String name) {
        return ROOT.resolve("cli/src/test/resources").resolve(name);
    }

    public static String read(Path file) {
        return Unchecked.get(() -> Files.readString(file));
    }
}
