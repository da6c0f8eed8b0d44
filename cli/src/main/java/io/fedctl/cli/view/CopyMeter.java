package io.fedctl.cli.view;

import io.fedctl.api.impact.Quantities;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.move.CopyProgress;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How far the copy of each claim is: a line each for a terminal, and a line now and then for a log. */
final class CopyMeter {
    private static final Duration BETWEEN_LOG_LINES = Duration.ofSeconds(30);

    /** A log hears nothing of a pass that is both shorter and smaller than this. */
    private static final Duration SHORT = Duration.ofSeconds(10);

    private static final long SMALL = 100 << 20;

    private final Map<String, String> lines = new TreeMap<>();
    private final Map<String, Instant> logged = new HashMap<>();

    /** Returns the line for a log, if one is due. */
    Optional<String> update(CopyProgress progress, Instant now) {
        String claim = "claim " + progress.namespace() + "/" + progress.claim() + " to " + progress.to();
        boolean brief = progress.elapsed().compareTo(SHORT) < 0;
        if (progress.step() == CopyProgress.Step.ENDED) {
            logged.remove(claim);
            lines.remove(claim);
            return brief && progress.total() < SMALL
                    ? Optional.empty()
                    : Optional.of(claim
                            + String.format(
                                    Locale.ROOT,
                                    ": a pass ended after %.1fs",
                                    progress.elapsed().toMillis() / 1000.0));
        }
        String line = claim + ": " + describe(progress);
        lines.put(claim, line);
        if (brief || now.isBefore(logged.getOrDefault(claim, Instant.MIN).plus(BETWEEN_LOG_LINES))) {
            return Optional.empty();
        }
        logged.put(claim, now);
        return Optional.of(line);
    }

    List<String> lines() {
        return List.copyOf(lines.values());
    }

    private static String describe(CopyProgress progress) {
        return progress.step().name().toLowerCase(Locale.ROOT) + " " + bytes(progress.done()) + " of "
                + bytes(progress.total())
                + progress.left()
                        .map(left ->
                                ", " + bytes(progress.bytesPerSecond()) + "/s, " + Durations.format(left) + " left")
                        .orElse("");
    }

    private static String bytes(long count) {
        return Quantities.rounded("storage", BigDecimal.valueOf(count));
    }
}
