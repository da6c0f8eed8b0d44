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
 */
public record Impact(
        List<Prediction> predictions, List<String> caveats, List<String> warnings, boolean strandingUnknown) {

    private static final Comparator<Prediction> WORST_FIRST = comparing((Prediction each) -> !each.stranded())
            .thenComparing(Prediction::verdict)
            .thenComparing(each -> each.lostReplicas() == 0)
            .thenComparing(each -> each.workload().namespace())
            .thenComparing(each -> each.workload().binding());

    public static final Impact NONE = new Impact(List.of(), List.of(), List.of(), false);

    public Impact {
        predictions = predictions.stream().sorted(WORST_FIRST).toList();
        caveats = caveats.stream().distinct().toList();
        warnings = List.copyOf(warnings);
    }

    public Impact and(Impact other) {
        return new Impact(
                Stream.concat(predictions.stream(), other.predictions.stream()).toList(),
                Stream.concat(caveats.stream(), other.caveats.stream()).toList(),
                Stream.concat(warnings.stream(), other.warnings.stream()).toList(),
                strandingUnknown || other.strandingUnknown);
    }

    /** The workloads whose predictions pass a test. */
    public List<Workload.Id> where(Predicate<Prediction> test) {
        return predictions.stream().filter(test).map(Prediction::workload).toList();
    }
}
