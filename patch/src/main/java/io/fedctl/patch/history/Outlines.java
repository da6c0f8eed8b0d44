package io.fedctl.patch.history;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A Report's outline is who ran what, when, on which objects and with what results. A list of runs needs no more. */
final class Outlines {
    private static final JsonFactory JSON = new JsonFactory();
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
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        try (RandomAccessFile end = new RandomAccessFile(file.toFile(), "r");
                JsonParser parser = JSON.createParser(file.toFile())) {
            end.seek(end.length() - 1);
            if (end.read() != '}' || parser.nextToken() != JsonToken.START_OBJECT) {
                return Optional.empty();
            }
            try (JsonGenerator out = JSON.createGenerator(head)) {
                copyHead(parser, out);
            }
            return ReportJson.read(new Source(file.toString(), head.toByteArray()));
        } catch (IOException damaged) {
            return Optional.empty();
        }
    }

    private static void copyHead(JsonParser parser, JsonGenerator out) throws IOException {
        Set<String> missing = new HashSet<>(NEEDED);
        out.writeStartObject();
        for (String name = parser.nextFieldName();
                name != null && !(missing.isEmpty() && BULKY.contains(name));
                name = parser.nextFieldName()) {
            missing.remove(name);
            out.copyCurrentStructure(parser);
        }
        out.writeEndObject();
    }
}
