package io.fedctl.cli.view;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import io.fedctl.api.edit.Note;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.State;
import io.fedctl.api.report.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A report's changes as unified diffs, with a line for each taint, toleration, label and note. */
final class Diff {
    private static final int WHOLE_STATE = 1000;

    private Diff() {}

    static void print(Report report, Page page) {
        lines(report).forEach(line -> page.line(colour(line), line));
    }

    static Stream<String> lines(Report report) {
        return report.changes().stream()
                .filter(entry -> entry.result() != Result.FAILED)
                .flatMap(entry -> {
                    List<String> before = describe(entry.transition().before());
                    List<String> after = entry.result() == Result.DELETED
                            ? List.of()
                            : describe(entry.transition().after());
                    String name = (entry.ref().namespace().isEmpty()
                                    ? ""
                                    : entry.ref().namespace() + "/")
                            + entry.ref();
                    String newName = entry.result() == Result.DELETED ? "/dev/null" : name + " (after)";
                    return UnifiedDiffUtils.generateUnifiedDiff(
                            name + " (before)", newName, before, DiffUtils.diff(before, after), WHOLE_STATE)
                            .stream();
                });
    }

    private static List<String> describe(State state) {
        List<String> lines = new ArrayList<>();
        if (state.tolerations() == null) {
            lines.add("taints:");
            state.taints().forEach(taint -> lines.add("  " + taint));
        } else {
            lines.add("tolerations:");
            state.tolerations().forEach(toleration -> lines.add("  " + toleration));
        }
        if (state.unschedulable() != null) {
            lines.add("unschedulable: " + state.unschedulable());
        }
        Map<String, Optional<String>> annotations = new TreeMap<>(state.annotations());
        boolean noted = annotations.remove(Notes.ANNOTATION) != null;
        section("labels:", state.labels(), lines);
        section("annotations:", annotations, lines);
        if (noted) {
            lines.add("notes:");
            state.notes().all().forEach(note -> lines.add("  " + describe(note)));
        }
        return lines;
    }

    private static void section(String heading, Map<String, Optional<String>> entries, List<String> lines) {
        if (!entries.isEmpty()) {
            lines.add(heading);
            entries.forEach((key, value) -> value.ifPresent(present -> lines.add("  " + key + ": " + present)));
        }
    }

    private static String describe(Note note) {
        return note.taint() + " by " + note.by()
                + (note.plan().isEmpty() ? "" : ", plan " + note.plan())
                + note.expires().map(expiry -> ", until " + expiry).orElse("")
                + (note.reason().isEmpty() ? "" : ": " + note.reason());
    }

    private static Colour colour(String line) {
        if (line.startsWith("--- ") || line.startsWith("+++ ")) {
            return Colour.BOLD;
        }
        return switch (line.charAt(0)) {
            case '+' -> Colour.GREEN;
            case '-' -> Colour.RED;
            case '@' -> Colour.CYAN;
            default -> Colour.PLAIN;
        };
    }
}
