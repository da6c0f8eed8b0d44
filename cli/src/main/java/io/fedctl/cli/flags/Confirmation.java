package io.fedctl.cli.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.report.Report;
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
public record Confirmation(ProcessIo io) implements Predicate<Report> {
    @Override
    public boolean test(Report planned) {
        new ReportPrinter(io.terminal(), Format.TEXT, true, true).ask(planned);
        String answer = new Background<>(this::readLine)
                .await(Deadline.afterUnlessZero(Duration.ZERO), io.cancellation())
                .orElse("");
        if (!io.terminal().ttys().in() || io.cancellation().isCancelled()) {
            io.terminal().status("");
        }
        return List.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
    }

    private String readLine() {
        try {
            return Objects.requireNonNullElse(new BufferedReader(new InputStreamReader(io.in(), UTF_8)).readLine(), "");
        } catch (IOException closed) {
            return "";
        }
    }
}
