package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.cli.command.Fedctl;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Terminal;
import io.fedctl.cli.view.Ttys;
import io.fedctl.kube.Environment;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Runs fedctl in this JVM, with a home folder and an environment of its own. */
public final class Cli {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

    private final Path home;
    private final Map<String, String> variables = new ConcurrentHashMap<>();
    private final TestClock clock = new TestClock();
    private volatile ByteArrayOutputStream latestErr = new ByteArrayOutputStream();
    private Ttys ttys = Ttys.NONE;
    private byte[] stdin = new byte[0];
    private volatile Invocation latest;

    public Cli(Path home) {
        this.home = home;
        variables.put("HOME", home.toString());
        variables.put("PATH", System.getenv("PATH"));
    }

    /** Runs a command line, split at spaces except inside single quotes. */
    public Ran run(String line) {
        return run(words(line));
    }

    public Ran run(List<String> words) {
        return prepare(words).get();
    }

    /** Runs it in the background. On return, {@link #awaitErr} and {@link #interrupt} mean this command and no earlier one. */
    public CompletableFuture<Ran> start(String line) {
        return start(words(line));
    }

    public CompletableFuture<Ran> start(List<String> words) {
        return Unchecked.inBackground(prepare(words)::get);
    }

    private Supplier<Ran> prepare(List<String> words) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Environment environment =
                new Environment(variables, home.resolve("serviceaccount"), false, warning -> {}, line -> {});
        Invocation invocation = new Invocation(
                new ByteArrayInputStream(stdin), new Terminal(out, err, ttys, variables, clock), environment, clock);
        latest = invocation;
        latestErr = err;
        return () -> new Ran(Fedctl.run(words, invocation), out.toString(UTF_8), err.toString(UTF_8));
    }

    /** A process with this environment. */
    public ProcessBuilder process(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.startsWith("XDG_")
                        || name.startsWith("KUBE")
                        || name.toUpperCase(Locale.ROOT).endsWith("_PROXY"));
        builder.environment().putAll(variables);
        return builder;
    }

    public static List<String> words(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> word.group(1) == null ? word.group(2) : word.group(1))
                .toList();
    }

    /** Sets a variable, or unsets it for null. */
    public Cli with(String variable, Object value) {
        variables.compute(variable, (name, old) -> value == null ? null : value.toString());
        return this;
    }

    public Cli at(String time) {
        clock.stopAt(Instant.parse(time));
        return this;
    }

    /** Puts the clock forward, for a running command too. */
    public void advance(Duration duration) {
        clock.advance(duration);
    }

    /** Waits until the running command has said something on stderr. */
    public void awaitErr(String fragment) {
        Unchecked.until(() -> latestErr.toString(UTF_8).contains(fragment));
    }

    public Cli onTerminal() {
        ttys = new Ttys(false, true, true);
        return this;
    }

    public Cli withStdin(String text) {
        stdin = text.getBytes(UTF_8);
        return this;
    }

    /** Does to the running command what Ctrl-C does. */
    public void interrupt() {
        latest.cancellation().cancel();
    }

    /** Writes a file under the home folder. */
    public Path file(String name, String content) {
        return file(name, content.getBytes(UTF_8));
    }

    public Path file(String name, byte[] content) {
        Path file = home.resolve(name);
        return Unchecked.get(
                () -> Files.write(Files.createDirectories(file.getParent()).resolve(file.getFileName()), content));
    }
}
