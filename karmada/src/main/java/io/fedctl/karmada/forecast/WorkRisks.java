package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What a move costs work that comes to an end: Jobs, Pods, workflows and a CronJob's runs. */
final class WorkRisks {
    private WorkRisks() {}

    static List<Risk> of(Binding binding, Prediction prediction, List<String> left, Set<String> arrivals) {
        Role role = binding.role();
        List<Risk> risks = new ArrayList<>();
        if (role == Role.FINISHED) {
            arrivals.stream()
                    .filter(cluster -> !prediction.before().has(cluster))
                    .forEach(cluster -> risks.add(new Risk(
                            Risk.Type.RESTARTS_WORK, cluster, "it has finished, and runs again where it arrives")));
            return risks;
        }
        for (String cluster : left) {
            if (binding.batchStatusOn(cluster).isRunning()) {
                whatIsLost(binding, !arrivals.isEmpty())
                        .ifPresent(why -> risks.add(new Risk(Risk.Type.RESTARTS_WORK, cluster, why)));
            }
        }
        if (role == Role.INDIVISIBLE) {
            arrivals.stream()
                    .filter(prediction.before()::has)
                    .forEach(cluster -> risks.add(new Risk(
                            Risk.Type.NOT_DISPATCHED,
                            cluster,
                            "the member refuses its new share, since a Job's completions are immutable")));
        }
        return risks;
    }

    private static Optional<String> whatIsLost(Binding binding, boolean arrives) {
        boolean scheduled = !binding.kind().ends();
        if (arrives && !scheduled) {
            return Optional.of("it is running, and starts again from the beginning");
        }
        return binding.preservesResources()
                ? Optional.empty()
                : Optional.of(scheduled ? "its active run is ended" : "it is running, and is ended there");
    }
}
