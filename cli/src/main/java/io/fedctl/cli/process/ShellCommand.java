package io.fedctl.cli.process;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Redaction;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.patch.concurrent.Background;
import io.fedctl.patch.move.ClaimMover;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.RollNotifier;
import io.fedctl.patch.move.TrafficSwitch;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A user's command. Facts from the fleet reach it only as environment variables or as JSON on its standard input, so a
 * name is never read as shell syntax. It may be run from several threads at once.
 *
 * @param argv a program and its arguments, run as given
 * @param output receives each line of its standard output and standard error
 */
public record ShellCommand(List<String> argv, Environment environment, Consumer<String> output) {
    /** A child that the command left running in the background keeps the pipe open, so its end may never come. */
    private static final Duration LAST_OUTPUT = Duration.ofSeconds(1);

    /** What fedctl prints in place of a command that it does not know. */
    private static final Set<String> PLACEHOLDERS = Set.of("CMD", "COMMAND", Redaction.REDACTED);

    private static final Pattern SCRIPT_PATH = Pattern.compile("\\s*([\\w.-]*/[\\w./-]+)(\\s|$)");

    /** A flag's command line for {@code sh -c}. One that cannot be meant is refused, before anything is drained. */
    public static ShellCommand script(String flag, String script, Environment environment, Consumer<String> output) {
        // An unset shell variable would otherwise pass for a check that succeeded.
        if (script.isBlank()) {
            throw new FedctlException(flag + " is empty; give a command, or leave the flag out");
        }
        if (PLACEHOLDERS.contains(script)) {
            throw new FedctlException(flag + " " + script + " is a placeholder; put your own command in its place");
        }
        return new ShellCommand(List.of("sh", "-c", script), environment, output);
    }

    /** Refuses a command line that begins with the path of a script which is not there. The shell would say so only in mid-run. */
    public static void requireScript(String flag, @Nullable String script) {
        Matcher path = SCRIPT_PATH.matcher(Objects.requireNonNullElse(script, ""));
        if (path.lookingAt() && Session.findProgram(path.group(1)).isEmpty()) {
            throw new FedctlException(flag + " runs " + path.group(1)
                    + ", which is not an executable file; correct the path, or chmod +x it");
        }
    }

    /** A program and its arguments. One that is not there is refused, so that a typing error does not show only once a cluster is drained. */
    public static ShellCommand program(List<String> argv, Environment environment, Consumer<String> output) {
        String program = argv.get(0);
        if (Session.findProgram(program).isEmpty()) {
            throw new FedctlException("cannot run " + Words.quote(program) + ": there is no such executable file"
                    + (program.contains("/") ? "" : " on the PATH")
                    + ". COMMAND is run as given; for shell syntax, write: -- sh -c 'SCRIPT'");
        }
        var unused = Session.launcher();
        return new ShellCommand(argv, environment, output);
    }

    /** As the command of {@code --before-move} or {@code --before-release}. */
    public MoveHook asHook() {
        return call -> run(Map.of(
                "FEDCTL_OPERATION", call.operation().toString(),
                "FEDCTL_KIND", call.workload().kind(),
                "FEDCTL_NAMESPACE", call.workload().namespace(),
                "FEDCTL_NAME", call.workload().name(),
                "FEDCTL_FROM", String.join(",", call.from()),
                "FEDCTL_TO", String.join(",", call.to())));
    }

    /** As the command of {@code --mover}. */
    public ClaimMover asMover() {
        return pass -> run(Map.of(
                "FEDCTL_FROM", pass.from(),
                "FEDCTL_TO", pass.to(),
                "FEDCTL_NAMESPACE", pass.namespace(),
                "FEDCTL_CLAIM", pass.claim(),
                "FEDCTL_PASS", pass.last() ? "final" : "warm"));
    }

    /** As the command of {@code --traffic}. */
    public TrafficSwitch asSwitch() {
        return (cluster, on) -> run(Map.of("FEDCTL_CLUSTER", cluster, "FEDCTL_TRAFFIC", on ? "on" : "off"));
    }

    /**
     * As a roll's COMMAND or check. Each line of its output starts with the cluster's name, as several may run at once.
     *
     * @param leased whether the lease is being renewed. If not, the command is ended in time even if fedctl is suspended meanwhile
     */
    public ClusterTask asTask(BooleanSupplier leased) {
        return cluster -> new ShellCommand(argv, environment, line -> output.accept("[" + cluster + "] " + line))
                .run(Map.of("FEDCTL_CLUSTER", cluster), "", leased);
    }

    /** As the command of {@code --notify}. */
    public RollNotifier asNotifier() {
        return event -> run(Map.of(), event.toJson() + "\n", () -> true);
    }

    /**
     * Runs the command to its end, with these variables added to the environment. A failure's message is stored in the history,
     * so it has nothing of the command or its output.
     *
     * @throws FedctlException if it cannot start or exits with another status than 0
     * @throws InterruptedException once all that it started is ended
     */
    void run(Map<String, String> facts) throws InterruptedException {
        run(facts, "", () -> true);
    }

    private void run(Map<String, String> facts, String input, BooleanSupplier wanted) throws InterruptedException {
        Session session = start(facts, input);
        Thread pump = Background.start("command-output", () -> passOn(session.output()));
        int status;
        try {
            status = session.await(wanted);
        } catch (InterruptedException e) {
            throw new InterruptedException("the command was stopped");
        } finally {
            pump.join(LAST_OUTPUT.toMillis());
        }
        if (status != 0) {
            throw new FedctlException("the command exited with status " + status);
        }
    }

    private Session start(Map<String, String> facts, String input) {
        ProcessBuilder builder = new ProcessBuilder(argv).redirectErrorStream(true);
        try {
            builder.environment().keySet().retainAll(environment.variables().keySet());
            Stream.of(environment.variables(), facts).forEach(variables -> putChanged(variables, builder));
            return Session.start(builder, input);
        } catch (IOException | IllegalArgumentException e) {
            output.accept(String.valueOf(e.getMessage()));
            throw new FedctlException("the command could not be started", e);
        }
    }

    private void passOn(BufferedReader lines) {
        try (lines) {
            lines.lines().forEach(output);
        } catch (IOException | UncheckedIOException e) {
            output.accept("(the rest of the output is lost: " + e.getMessage() + ")");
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
}
