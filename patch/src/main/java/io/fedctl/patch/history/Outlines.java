package io.fedctl.patch.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A Report's outline is who ran what, when, on which objects and with what results. A list of runs needs no more. */
final class Outlines {
    private static final Set<String> NEEDED = Set.of(
            "apiVersion", "kind", "id", "time", "user", "context", "server", "offline", "dryRun", "command", "changes");
    private static final Set<String> BULKY = Set.of("impact", "moves", "steps", "approval", "roll");

    private static final int LONGEST_ERROR = 200;

    private Outlines() {}

    /** The names that a run is found by: its objects', and that of the member cluster that it went through. */
    static Stream<String> namesIn(Report report) {
        return Stream.concat(
                report.changes().stream().map(entry -> entry.ref().name()),
                TeamHistory.MEMBER_PROXY
                        .matcher(report.origin().server())
                        .results()
                        .map(member -> member.group(1)));
    }

    static Report of(Report report) {
        List<Report.Entry> results = report.changes().stream()
                .map(entry -> new Report.Entry(
                        entry.ref(),
                        "",
                        entry.result(),
                        Transition.NONE,
                        MissingNode.getInstance(),
                        entry.error().substring(0, Math.min(entry.error().length(), LONGEST_ERROR))))
                .toList();
        return report.outline(results);
    }

    /** Reads a file only as far as its impact, which is stored after the outline. Empty if it looks damaged. */
    static Optional<Report> read(Path file) {
        Set<String> missing = new HashSet<>(NEEDED);
        Predicate<String> isOfOutline = name -> missing.remove(name) || !missing.isEmpty() || !BULKY.contains(name);
        try (InputStream json = Files.newInputStream(file)) {
            return isCutShort(file)
                    ? Optional.empty()
                    : ReportJson.read(file.toString(), Json.readHead(json, isOfOutline));
        } catch (IOException damaged) {
            return Optional.empty();
        }
    }

    /** An editor may have added a line break after the last brace. */
    private static boolean isCutShort(Path file) throws IOException {
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            byte[] end = new byte["}\r\n".length()];
            in.seek(in.length() - end.length);
            in.readFully(end);
            return !new String(end, UTF_8).stripTrailing().endsWith("}");
        }
    }
}
