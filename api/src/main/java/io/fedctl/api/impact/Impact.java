package io.fedctl.api.impact;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The consequences of a change, the worst first.
 *
 * @param caveats what the predictions assume
 * @param warnings what may undo the change
 * @param strandingUnknown whether the model stops at the eviction, and so cannot rule out stranding
 * @param room what arrives on each destination, beside what is free there
 * @param karmadaVersion the one that was modelled, as {@code v1.18}; empty on other platforms
 */
public record Impact(
        List<Prediction> predictions,
        List<String> caveats,
        List<String> warnings,
        boolean strandingUnknown,
        List<Room> room,
        String karmadaVersion) {

    /** A prediction, and what would otherwise be summed again for each comparison. */
    private record Ranked(Prediction prediction, boolean losesReplicas) {}

    private static final Comparator<Ranked> WORST_FIRST = comparing(
                    (Ranked each) -> !each.prediction().stranded())
            .thenComparing(each -> each.prediction().risks().isEmpty())
            .thenComparing(each -> each.prediction().verdict())
            .thenComparing(each -> !each.losesReplicas())
            .thenComparing(each -> each.prediction().workload().namespace())
            .thenComparing(each -> each.prediction().workload().binding());

    public static final Impact NONE = new Impact(List.of(), List.of(), List.of(), false);

    public Impact {
        predictions = predictions.stream()
                .map(each -> new Ranked(each, each.lostReplicas() > 0))
                .sorted(WORST_FIRST)
                .map(Ranked::prediction)
                .toList();
        caveats = caveats.stream().distinct().toList();
        warnings = List.copyOf(warnings);
        room = List.copyOf(room);
    }

    /** An impact that says nothing of room or of a version. */
    public Impact(List<Prediction> predictions, List<String> caveats, List<String> warnings, boolean strandingUnknown) {
        this(predictions, caveats, warnings, strandingUnknown, List.of(), "");
    }

    public Impact and(Impact other) {
        return new Impact(
                Stream.concat(predictions.stream(), other.predictions.stream()).toList(),
                Stream.concat(caveats.stream(), other.caveats.stream()).toList(),
                Stream.concat(warnings.stream(), other.warnings.stream()).toList(),
                strandingUnknown || other.strandingUnknown,
                Stream.concat(room.stream(), other.room.stream()).toList(),
                karmadaVersion.isEmpty() ? other.karmadaVersion : karmadaVersion);
    }

    /** The workloads whose predictions pass a test. */
    public List<Workload.Id> where(Predicate<Prediction> test) {
        return predictions.stream().filter(test).map(Prediction::workload).toList();
    }
}
