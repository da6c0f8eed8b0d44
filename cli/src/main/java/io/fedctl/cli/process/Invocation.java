package io.fedctl.cli.process;

import io.fedctl.api.text.Source;
import io.fedctl.cli.view.Terminal;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.concurrent.Background;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The world that one command runs in: what it reads from, writes to and is stopped by.
 *
 * @param changing whether the command has got as far as changing things, so that an interruption must wait for its report
 */
public record Invocation(
        InputStream in,
        Terminal terminal,
        Environment environment,
        Clock clock,
        Cancellation cancellation,
        AtomicBoolean changing) {

    public Invocation(InputStream in, Terminal terminal, Environment environment, Clock clock) {
        this(in, terminal, environment, clock, new Cancellation(), new AtomicBoolean());
    }

    /** A cancellation that follows this command's own after a delay. */
    public Cancellation cancellationAfter(Duration delay) {
        Cancellation later = new Cancellation();
        Background.start("let-go", () -> {
            try {
                cancellation.sleep(Duration.ofDays(36_500));
            } catch (CancelledException interrupted) {
                later.sleep(delay);
                later.cancel();
            }
        });
        return later;
    }

    /** A user's file, or standard input for {@code -}. */
    public Source read(String file) {
        return file.equals("-") ? UserFiles.read("stdin", in) : UserFiles.read(Path.of(file));
    }
}
