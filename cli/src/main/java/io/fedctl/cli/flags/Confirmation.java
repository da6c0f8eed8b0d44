package io.fedctl.cli.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.report.Report;
import io.fedctl.cli.process.Invocation;
import io.fedctl.cli.view.Format;
import io.fedctl.cli.view.ReportPrinter;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.Background;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Predicate;

/** Shows a planned change on stderr, and reads the answer from stdin. Anything but a yes declines it. */
record Confirmation(Invocation invocation) implements Predicate<Report> {
    @Override
    public boolean test(Report planned) {
        new ReportPrinter(invocation.terminal(), Format.TEXT, true, true).ask(planned);
        String answer = new Background<>(this::readLine)
                .await(Deadline.afterUnlessZero(Duration.ZERO), invocation.cancellation())
                .orElse("");
        if (!invocation.terminal().ttys().in() || invocation.cancellation().isCancelled()) {
            invocation.terminal().status("");
        }
        return List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
    }

    private String readLine() {
        try {
            return Objects.requireNonNullElse(
                    new BufferedReader(new InputStreamReader(invocation.in(), UTF_8)).readLine(), "");
        } catch (IOException closed) {
            return "";
        }
    }
}
