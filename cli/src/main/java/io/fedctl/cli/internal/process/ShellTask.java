package io.fedctl.cli.internal.process;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.Environment;
import io.fedctl.patch.move.ClusterTask;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A roll's COMMAND or {@code --check}. Each line of its output starts with the cluster's name, as several may run at once. */
public record ShellTask(List<String> argv, Environment environment, Consumer<String> output) implements ClusterTask {
    @Override
    public void run(String cluster) throws InterruptedException {
        ShellCommand.of(argv, environment, line -> output.accept("[" + cluster + "] " + line))
                .run(Map.of("FEDCTL_CLUSTER", cluster));
    }

    /** Refuses a program that is not there, so that a typing error does not show only once a cluster is drained. */
    public ShellTask requireProgram() {
        String program = argv.get(0);
        Stream<Path> places = program.contains("/")
                ? Stream.of(Path.of(program))
                : Stream.of(Objects.requireNonNullElse(System.getenv("PATH"), "")
                                .split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, program));
        if (File.separatorChar == '/'
                && places.noneMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file))) {
            throw new FedctlException("cannot run " + Words.quote(program) + ": there is no such executable file"
                    + (program.contains("/") ? "" : " on the PATH")
                    + ". COMMAND is run as given; for shell syntax, write: -- sh -c 'SCRIPT'");
        }
        return this;
    }
}
