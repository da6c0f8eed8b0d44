package io.fedctl.api.internal.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Asks of one workload's new placement whether its replicas will run there. Room is {@link RoomLedger}'s matter. */
record RunningRisks(Map<String, MemberCluster> clusters) {
    Prediction assess(Binding binding, Prediction prediction, boolean handedOver) {
        if (prediction.verdict() == Verdict.STAYS || prediction.verdict() == Verdict.UNKNOWN) {
            return prediction;
        }
        Map<String, Integer> placement = new TreeMap<>(prediction.finalPlacement());
        Set<String> arrivals = Predictions.arrivals(prediction).keySet();
        List<String> left = Predictions.left(prediction);
        Predicate<String> suspended = binding.dispatchSuspension();
        List<Risk> risks = new ArrayList<>();
        placement.forEach((cluster, replicas) -> {
            if (isDown(cluster) && replicas > 0 && (prediction.isEvicted() || arrivals.contains(cluster))) {
                risks.add(new Risk(
                        Risk.Type.NOT_READY,
                        cluster,
                        "it is not Ready, and would have " + Words.count(replicas, "replica")));
            }
            if (arrivals.contains(cluster) && suspended.test(cluster)) {
                risks.add(new Risk(
                        Risk.Type.NOT_DISPATCHED,
                        cluster,
                        "dispatching is suspended, so what is sent there is never created"));
            }
        });
        boolean direct = binding.purgesDirectly() && (prediction.isEvicted() || handedOver);
        boolean unheld = !prediction.isEvicted()
                && !handedOver
                && binding.replicas() > 0
                && left.size() == prediction.before().size();
        if (!arrivals.isEmpty() && (direct || unheld)) {
            left.forEach(cluster -> risks.add(new Risk(
                    Risk.Type.DOWNTIME,
                    cluster,
                    (direct ? "with purgeMode Directly" : "with no eviction task")
                            + ", the old copy is deleted before the new one starts")));
        }

        // Karmada creates nothing until a directly purged copy is gone, and a dead cluster never confirms that.
        boolean stuck = direct && left.stream().anyMatch(this::isDown);
        boolean nothingRuns = !placement.isEmpty()
                && (prediction.isEvicted() || !left.isEmpty())
                && placement.keySet().stream()
                        .allMatch(cluster -> isDown(cluster)
                                || (!prediction.before().containsKey(cluster) && (stuck || suspended.test(cluster))));
        List<String> notes = new ArrayList<>(Predictions.shrinking(prediction));
        if (nothingRuns) {
            notes.add("it would run nowhere: " + whyNothingRuns(placement.keySet(), stuck));
        }
        if (binding.isFinished() && !arrivals.isEmpty()) {
            notes.add("it has finished, and runs again where it arrives");
        }
        if (binding.preservesResources() && !left.isEmpty()) {
            notes.add("its old Pods on " + Words.some(left)
                    + " are left running, unmanaged (preserveResourcesOnDeletion)");
        }
        return Predictions.amended(prediction, prediction.stranded() || nothingRuns, notes, risks);
    }

    private String whyNothingRuns(Set<String> placement, boolean stuck) {
        return Words.some(placement.stream()
                .map(cluster -> cluster
                        + (isDown(cluster)
                                ? " is not Ready"
                                : stuck ? " waits until the dead cluster's copy is deleted" : " never gets its copy"))
                .toList());
    }

    private boolean isDown(String name) {
        MemberCluster cluster = clusters.get(name);
        return cluster != null && !cluster.isReady();
    }
}
