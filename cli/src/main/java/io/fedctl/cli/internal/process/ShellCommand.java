package io.fedctl.cli.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.Environment;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A user's command. Facts from the fleet reach it only as environment variables, so a name is never read as shell syntax.
 * Its standard input is empty. It may be run from several threads at once.
 */
public final class ShellCommand {
    /** How long a process may take to clean up between SIGTERM and SIGKILL. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private final List<String> argv;
    private final Environment environment;
    private final Consumer<String> output;

    private ShellCommand(List<String> argv, Environment environment, Consumer<String> output) {
        this.argv = List.copyOf(argv);
        this.environment = environment;
        this.output = output;
    }

    /**
     * A program and its arguments, run as given.
     *
     * @param output receives each line of its standard output and standard error
     */
    public static ShellCommand of(List<String> argv, Environment environment, Consumer<String> output) {
        return new ShellCommand(argv, environment, output);
    }

    /** A command line for {@code sh -c}. */
    public static ShellCommand script(String script, Environment environment, Consumer<String> output) {
        return of(List.of("sh", "-c", script), environment, output);
    }

    /**
     * Runs the command to its end, with these variables added to the environment.
     *
     * @throws FedctlException if it cannot start or exits with another status than 0; the message has its last lines
     * @throws InterruptedException once the process and its descendants are ended; the message has its last lines too
     */
    public void run(Map<String, String> facts) throws InterruptedException {
        Process process = start(facts);
        OutputTail tail = OutputTail.follow(process.inputReader(UTF_8), output);
        int status;
        try {
            status = process.waitFor();
        } catch (InterruptedException e) {
            end(process.toHandle());
            throw new InterruptedException(tail.appendTo("the command was stopped"));
        }
        String outcome = tail.appendTo("the command exited with status " + status);
        if (status != 0) {
            throw new FedctlException(outcome);
        }
    }

    private Process start(Map<String, String> facts) {
        ProcessBuilder builder = new ProcessBuilder(argv).redirectErrorStream(true);
        try {
            builder.environment().keySet().retainAll(environment.variables().keySet());
            Stream.of(environment.variables(), facts).forEach(variables -> putChanged(variables, builder));
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IOException | IllegalArgumentException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new FedctlException("cannot run " + Words.quote(argv.get(0)) + ": " + cause.getMessage(), e);
        }
    }

    /** An inherited variable that is left alone keeps its bytes, even those that the locale cannot decode. */
    private static void putChanged(Map<String, String> variables, ProcessBuilder builder) {
        variables.forEach((name, value) -> {
            if (!value.equals(builder.environment().get(name))) {
                builder.environment().put(name, value);
            }
        });
    }

    /** The family is listed before the first signal, because the children of a dead process can no longer be found. */
    private static void end(ProcessHandle root) {
        List<ProcessHandle> family = withDescendants(root).toList();
        family.forEach(ProcessHandle::destroy);
        awaitExit(family);
        List<ProcessHandle> survivors = family.stream()
                .filter(ProcessHandle::isAlive)
                .flatMap(ShellCommand::withDescendants)
                .toList();
        survivors.forEach(ProcessHandle::destroyForcibly);
        awaitExit(survivors);
    }

    private static Stream<ProcessHandle> withDescendants(ProcessHandle process) {
        return Stream.concat(Stream.of(process), process.descendants());
    }

    private static void awaitExit(List<ProcessHandle> processes) {
        CompletableFuture.allOf(processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, GRACE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
