package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.BatchStatus;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.CopyStatus;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Whether a workload really runs where it is placed, by what its members report. */
public final class Readiness {
    private Readiness() {}

    /** What a move still waits for; empty once its old copy may go. */
    static Optional<String> missing(Binding binding, MoveInFlight move, FleetState scene) {
        boolean required = !binding.requirers().isEmpty();
        if (!binding.isScheduled()) {
            // A dependency whose own policy has no place for it still goes wherever its workloads do.
            return required && binding.schedulingFailure().isPresent()
                    ? scene.whyUnready(binding)
                    : Optional.of(binding.schedulingFailure()
                            .map(why -> "the scheduler cannot place it: " + why)
                            .orElse("being scheduled"));
        }
        if (binding.isClaim()) {
            return scene.whyUnready(binding);
        }
        if (Predictions.total(binding.assigned()) < binding.replicas()
                || (binding.assigned().isEmpty() && binding.isPassive() && !required)) {
            return Optional.of("it is not placed in full");
        }
        // A copy that was on a dead cluster all along, and gains nothing, is no replacement and no reason to wait.
        SortedMap<String, Integer> counted = new TreeMap<>(binding.assigned());
        counted.entrySet().removeIf(each -> scene.isDown(each.getKey()) && !move.gains(each.getKey(), each.getValue()));
        return (counted.isEmpty() ? new TreeMap<>(binding.assigned()) : counted)
                .entrySet().stream()
                        .flatMap(each -> scene
                                .whyDown(each.getKey())
                                .or(() -> onCluster(binding, each.getKey(), each.getValue(), move)
                                        .map(why -> each.getKey() + ": " + why))
                                .stream())
                        .findFirst()
                        .or(() -> scene.whyUnready(binding));
    }

    /**
     * What is wrong with a workload, or with its copies on some clusters; empty if nothing is.
     *
     * @param strict whether a copy that has not reported yet counts as wrong
     */
    public static Optional<String> trouble(Binding binding, Predicate<String> on, FleetState scene, boolean strict) {
        if (binding.resource().isTerminating()) {
            return Optional.empty();
        }
        if (isUnplaced(binding)) {
            return Optional.of((binding.assigned().isEmpty() ? "it is placed nowhere" : "it is not placed in full")
                    + binding.schedulingFailure().map(why -> ": " + why).orElse(""));
        }
        return new TreeMap<>(binding.placement())
                .entrySet().stream()
                        .filter(each -> on.test(each.getKey()))
                        .flatMap(each -> {
                            CopyStatus status = binding.statusOn(each.getKey());
                            return scene
                                    .whyDown(each.getKey())
                                    .or(() -> status.shortfall(binding.id().kind(), each.getValue())
                                            .filter(why ->
                                                    strict || !status.json().isMissingNode())
                                            // A claim may be unbound until its first use. If a workload needs it, it
                                            // shows there.
                                            .filter(why -> !binding.isClaim())
                                            .map(why -> each.getKey() + ": " + why))
                                    .stream();
                        })
                        .findFirst();
    }

    /** Whether the scheduler owes it replicas, or any cluster at all. */
    public static boolean isUnplaced(Binding binding) {
        return binding.replicas() > 0
                ? Predictions.total(binding.assigned()) < binding.replicas()
                        && binding.whySkipped().isEmpty()
                : binding.placement().isEmpty() && binding.schedulingFailure().isPresent();
    }

    /** Why fewer than this many of a Job's Pods run or have succeeded; empty if they do. */
    public static Optional<String> shortfall(BatchStatus job, int wanted) {
        if (job.isFinished()) {
            return job.hasFailed() ? Optional.of("it has failed") : Optional.empty();
        }
        return job.pods() < wanted ? Optional.of(job.pods() + " of " + wanted + " ready") : Optional.empty();
    }

    /** A status from before the move may say Healthy of a number of replicas that no longer holds. */
    private static Optional<String> onCluster(Binding binding, String cluster, int replicas, MoveInFlight move) {
        CopyStatus status = binding.statusOn(cluster);
        int had = move.before().getOrDefault(cluster, replicas);
        boolean old = !status.fingerprint().isEmpty() && move.hasOldStatus(binding, cluster);
        return status.shortfall(binding.id().kind(), replicas)
                .or(() -> binding.isJob() && move.gains(cluster, replicas)
                        ? shortfall(binding.batchStatusOn(cluster), replicas)
                        : Optional.empty())
                .or(() -> (replicas > had && old) || (replicas < had && status.replicas() > replicas)
                        ? Optional.of("its status is older than the move")
                        : Optional.empty());
    }
}
