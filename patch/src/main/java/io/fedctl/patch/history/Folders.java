package io.fedctl.patch.history;

import io.fedctl.kube.Environment;
import java.nio.file.Path;

/** Where fedctl keeps a user's files, by the XDG base directories. */
final class Folders {
    private Folders() {}

    static Path history(Environment environment) {
        return state(environment).resolve("history");
    }

    static Path state(Environment environment) {
        return named(environment, "XDG_STATE_HOME", environment.home().resolve(".local/state"))
                .resolve("fedctl");
    }

    static Path cache(Environment environment) {
        return named(environment, "XDG_CACHE_HOME", environment.home().resolve(".cache"))
                .resolve("fedctl");
    }

    static Path temporary(Environment environment) {
        return named(environment, "TMPDIR", Path.of(System.getProperty("java.io.tmpdir")));
    }

    private static Path named(Environment environment, String variable, Path otherwise) {
        Path folder = Path.of(environment.variable(variable));
        return folder.isAbsolute() ? folder : otherwise;
    }
}
