package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks of one workload's new placement whether its replicas will run there. Room is {@link RoomLedger}'s matter.
 *
 * @param before the clusters without the change
 * @param clusters as the change leaves them
 */
record RunningRisks(Map<String, MemberCluster> before, Map<String, MemberCluster> clusters, Reader reader) {
    Prediction assess(Binding binding, Prediction prediction, Set<String> arrivals, boolean handedOver) {
        if (prediction.verdict() == Verdict.STAYS || prediction.verdict() == Verdict.UNKNOWN) {
            return prediction;
        }
        Placement placement = prediction.finalPlacement();

        List<String> left = prediction.left();
        Predicate<String> suspended = binding.dispatchSuspension();
        boolean direct = binding.purgesDirectly() && (prediction.isEvicted() || handedOver);
        // Karmada creates nothing until a directly purged copy is gone, and a dead cluster never confirms that.
        boolean stuck = direct && left.stream().anyMatch(cluster -> isDown(clusters.get(cluster)));
        List<Risk> risks = new ArrayList<>();
        placement.forEach((cluster, replicas) -> {
            if (replicas > 0 && (prediction.isEvicted() || arrivals.contains(cluster))) {
                whyUnfit(binding, clusters.get(cluster))
                        .map(why -> "it " + why + ", and would have " + Words.count(replicas, "replica"))
                        .ifPresent(why -> risks.add(new Risk(Risk.Type.NOT_READY, cluster, why)));
            }
            if ((stuck || suspended.test(cluster)) && arrivals.contains(cluster)) {
                String why = suspended.test(cluster)
                        ? "dispatching is suspended, so what is sent there is never created"
                        : "with purgeMode Directly, nothing is sent there until the dead cluster's copy is deleted";
                risks.add(new Risk(Risk.Type.NOT_DISPATCHED, cluster, why));
            }
        });

        if (!arrivals.isEmpty()) {
            risks.addAll(downtime(binding, prediction, left, direct, handedOver));
            risks.addAll(scaledInMember(binding, prediction, left));
        }
        risks.addAll(WorkRisks.of(binding, prediction, left, arrivals));

        List<String> notes = new ArrayList<>(handedOver ? List.of() : prediction.shrinking());
        Function<String, Optional<String>> unsent =
                cluster -> Optional.of(stuck ? "waits until the dead cluster's copy is deleted" : "never gets its copy")
                        .filter(why -> (stuck || suspended.test(cluster))
                                && !prediction.before().has(cluster));
        Function<String, Optional<String>> idle =
                cluster -> whyIdle(binding, cluster, left).or(() -> unsent.apply(cluster));
        Optional<String> nothingRuns = prediction.isEvicted() || !left.isEmpty()
                ? whyNothingRuns(placement.clusters(), idle)
                : Optional.empty();
        nothingRuns.ifPresent(why -> notes.add("it would run nowhere: " + why));
        if (binding.preservesResources() && !left.isEmpty()) {
            notes.add("its old Pods on " + Words.some(left)
                    + " are left running, unmanaged (preserveResourcesOnDeletion)");
            String why = "preserveResourcesOnDeletion keeps its old Pods running";
            left.stream()
                    .filter(cluster -> binding.role().runsPods() && !isDown(clusters.get(cluster)))
                    .forEach(cluster -> risks.add(new Risk(Risk.Type.LEFT_RUNNING, cluster, why)));
        }
        return prediction.amended(prediction.stranded() || nothingRuns.isPresent(), notes, risks);
    }

    /** Why a cluster that keeps or gets a copy runs none of it, once the copies on some others are gone. */
    Optional<String> whyIdle(Binding binding, String cluster, Collection<String> left) {
        return whyUnfit(binding, clusters.get(cluster))
                .or(() -> Readiness.of(new Copy(binding, cluster))
                        .whyUseless()
                        .filter(why -> left.stream()
                                .anyMatch(each -> wasRunning(binding, each)
                                        && Readiness.of(new Copy(binding, each)).doesWork())));
    }

    private static Optional<String> whyNothingRuns(Set<String> placement, Function<String, Optional<String>> whyIdle) {
        List<String> reasons = new ArrayList<>();
        for (String cluster : placement) {
            Optional<String> why = whyIdle.apply(cluster);
            if (why.isEmpty()) {
                return why;
            }
            reasons.add(cluster + " " + why.get());
        }

        return reasons.isEmpty() ? Optional.empty() : Optional.of(Words.some(reasons));
    }

    private static List<Risk> downtime(
            Binding binding, Prediction prediction, List<String> left, boolean direct, boolean handedOver) {
        boolean unheld = !prediction.isEvicted()
                && !handedOver
                && binding.replicas() > 0
                && left.size() == prediction.before().size();
        if (!direct && !unheld) {
            return List.of();
        }
        String why = (direct ? "with purgeMode Directly" : "with no eviction task")
                + ", the old copy is deleted before the new one starts";
        return left.stream()
                .map(cluster -> new Risk(Risk.Type.DOWNTIME, cluster, why))
                .toList();
    }

    /** The binding of a kind that Karmada cannot read has no replicas, which says nothing of how many were meant. */
    private List<Risk> scaledInMember(Binding binding, Prediction prediction, List<String> left) {
        if (binding.replicas() == 0
                && !(binding.role() == Role.WORKLOAD && binding.groupKind().endsWith(".apps"))) {
            return List.of();
        }
        List<Risk> risks = new ArrayList<>();
        for (String cluster : left) {
            int given = prediction.before().on(cluster);
            Copy copy = new Copy(binding, cluster);
            int ready = copy.steady().orElse(0);
            if (ready > given
                    && wasRunning(binding, cluster)
                    && Readiness.of(copy, reader).surplus().isPresent()) {
                risks.add(new Risk(
                        Risk.Type.SCALED_IN_MEMBER,
                        cluster,
                        "it has " + Words.count(ready, "ready replica") + " there, and only the " + given
                                + " that its binding knows of would be replaced"));
            }
        }
        return risks;
    }

    /** What a copy last reported from a cluster that is down says nothing of now. */
    private boolean wasRunning(Binding binding, String cluster) {
        return whyUnfit(binding, before.get(cluster)).isEmpty();
    }

    private static Optional<String> whyUnfit(Binding binding, @Nullable MemberCluster cluster) {
        if (isDown(cluster)) {
            return Optional.of("is not Ready");
        }
        return cluster != null && !cluster.hasReadyNodes() && binding.role().runsPods()
                ? Optional.of("has no ready node")
                : Optional.empty();
    }

    private static boolean isDown(@Nullable MemberCluster cluster) {
        return cluster != null && !cluster.isReady();
    }
}
