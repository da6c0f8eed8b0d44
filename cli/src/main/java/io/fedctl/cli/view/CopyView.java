package io.fedctl.cli.view;

import io.fedctl.api.impact.Quantities;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.text.Words;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The stops that workloads made for a copy of their data. */
final class CopyView {
    static final List<String> HEADINGS = List.of("WORKLOAD", "CLAIM", "FROM", "TO", "SIZE", "SENT", "PAUSE", "RESULT");

    private CopyView() {}

    static void print(List<DataCopy> copies, Page page) {
        if (!copies.isEmpty()) {
            page.line("");
            Table.of(HEADINGS, rows(copies)).print(page);
        }
    }

    static Stream<List<String>> rows(List<DataCopy> copies) {
        return copies.stream()
                .flatMap(copy -> copy.claims().stream()
                        .map(claim -> List.of(
                                copy.workload().toString(),
                                claim.name(),
                                copy.from(),
                                copy.to(),
                                bytes(claim.bytes()),
                                bytes(claim.sent()),
                                pause(copy),
                                !copy.committed() ? "not moved" : claim.verified() ? "verified" : "not verified")));
    }

    /** As {@code Paused: StatefulSet shop/db for 4.2s}; empty if nothing was. */
    static Optional<String> pauses(List<DataCopy> copies) {
        List<String> each = copies.stream()
                .map(copy -> copy.workload()
                        + (copy.resumed() == null ? " " : " for ")
                        + pause(copy)
                        + (copy.committed() ? "" : " (its data has not moved)"))
                .toList();
        return each.isEmpty() ? Optional.empty() : Optional.of("Paused: " + Words.all(each));
    }

    private static String pause(DataCopy copy) {
        return copy.pause()
                .map(pause -> String.format(Locale.ROOT, "%.1fs", pause.toMillis() / 1000.0))
                .orElse("since " + copy.stopped().truncatedTo(ChronoUnit.SECONDS));
    }

    private static String bytes(long count) {
        return count == 0 ? "-" : Quantities.rounded("storage", BigDecimal.valueOf(count));
    }
}
