package io.fedctl.api.plan;

import io.fedctl.api.edit.Notes;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.taint.Labels;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.api.taint.TaintRules;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan wants of the objects that one target picks.
 *
 * @param location the rule's file and line
 * @param labels an empty value removes the label; likewise {@code annotations}
 * @param cordoned null to leave the cordon as it is
 */
record Rule(
        String location,
        Platform platform,
        Target target,
        TaintChanges taints,
        Map<String, Optional<String>> labels,
        Map<String, Optional<String>> annotations,
        @Nullable Boolean cordoned,
        LabelPolicy labelPolicy) {

    /** Parses a list of taint arguments, with the line of the one that is wrong. */
    static TaintChanges parseTaints(Field list, TaintRules rules) {
        List<String> arguments = new ArrayList<>();
        for (Field taint : list.elements()) {
            if (taint.json().isObject()) {
                throw taint.error(
                        "a taint is written as key=value:Effect, key:Effect or key-, with no space after the colon");
            }
            taint.parse(text -> TaintChanges.parse(List.of(text), rules));
            arguments.add(taint.text());
        }
        return Field.at(
                list.location(),
                () -> TaintChanges.parse(arguments.stream().distinct().toList(), rules));
    }

    /** Parses labels or annotations, where null removes. */
    static Map<String, Optional<String>> parseEntries(Field mapping, boolean labels) {
        Map<String, Optional<String>> entries = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> {
            Optional<String> problem =
                    labels ? Labels.problem(key, value.text()) : Labels.keyProblem(key.toLowerCase(Locale.ROOT));
            if (problem.isEmpty() && key.equals(Notes.ANNOTATION)) {
                problem = Optional.of("fedctl keeps its own notes there");
            }
            if (problem.isPresent()) {
                throw value.error(
                        "invalid " + (labels ? "label " : "annotation ") + Words.quote(key) + ": " + problem.get());
            }
            entries.put(key, value.isPresent() ? Optional.of(value.text()) : Optional.empty());
        });
        return entries;
    }

    /** Parses labels as Go reads a map of strings, where null is the empty value. */
    static Map<String, Optional<String>> parseForeignLabels(Field mapping) {
        Map<String, Optional<String>> labels = parseEntries(mapping, true);
        labels.replaceAll((key, value) -> Optional.of(value.orElse("")));
        return labels;
    }

    /** What this rule says, by subject. Two rules can disagree only where they say different things of one subject. */
    Stream<Map.Entry<String, String>> statements() {
        return Stream.of(
                        taints.additions().stream().map(taint -> Map.entry("taint " + taint.key(), taint.toString())),
                        taints.removals().stream().map(removal -> Map.entry("taint " + removal.key(), removal + "-")),
                        labels.entrySet().stream()
                                .map(label -> Map.entry(
                                        "label " + label.getKey(),
                                        label.getValue().toString())),
                        annotations.entrySet().stream()
                                .map(each -> Map.entry(
                                        "annotation " + each.getKey(),
                                        each.getValue().toString())),
                        Stream.ofNullable(cordoned).map(wanted -> Map.entry("unschedulable", wanted.toString())))
                .flatMap(Function.identity());
    }

    /** The first thing on which two rules disagree, were they to meet on one object. */
    Optional<String> disagreement(Rule other) {
        Optional<String> cordon = cordoned != null && other.cordoned != null && !cordoned.equals(other.cordoned)
                ? Optional.of("unschedulable")
                : Optional.empty();
        return taintUndoneBy(other)
                .or(() -> other.taintUndoneBy(this))
                .or(() -> differingKey("label ", labels, other.labels))
                .or(() -> differingKey("annotation ", annotations, other.annotations))
                .or(() -> cordon);
    }

    private Optional<String> taintUndoneBy(Rule other) {
        TaintRules rules = platform.rules();
        return taints.additions().stream()
                .filter(taint -> other.taints.removals().stream().anyMatch(removal -> rules.removes(removal, taint))
                        || other.taints.additions().stream()
                                .anyMatch(rival -> rules.collide(taint, rival) && !taint.sameAs(rival)))
                .map(taint -> "taint " + taint)
                .findFirst();
    }

    private static Optional<String> differingKey(
            String noun, Map<String, Optional<String>> mine, Map<String, Optional<String>> theirs) {
        return mine.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(theirs.getOrDefault(entry.getKey(), entry.getValue())))
                .map(entry -> noun + entry.getKey())
                .findFirst();
    }
}
