package io.fedctl.platforms.nodes;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Departures;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Kubernetes' taint eviction controller. It deletes Pods; where their replacements land is not modelled. */
public final class PodModel implements PlacementModel {
    private static final ResourceType TYPE = new ResourceType("", "v1", "Pod", "pods", true);
    /** Up to this many nodes, asking for the Pods of each is cheaper than listing all. */
    private static final int FEW_NODES = 20;

    private static final String BUDGETS =
            "these Pods are deleted outright, which bypasses their disruption budgets; kubectl drain respects them";

    @Override
    public List<ResourceType> workloadTypes() {
        return List.of(TYPE);
    }

    @Override
    public Resource essentials(Resource pod) {
        return new Pod(pod).essentials();
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return List.copyOf(fleet.list(TYPE).stream()
                .map(Pod::new)
                .filter(pod -> !pod.node().isEmpty() && !pod.isFinished())
                .toList());
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        Map<String, Change> byNode =
                changes.stream().collect(toMap(change -> change.after().name(), change -> change));
        List<Resource> pods = byNode.size() > FEW_NODES
                ? fleet.list(TYPE)
                : byNode.keySet().stream()
                        .flatMap(node -> fleet.listWhere(TYPE, "spec.nodeName", node).stream())
                        .toList();
        Map<String, List<Taint>> added = Departures.addedTaints(changes);
        List<Prediction> predictions = pods.stream()
                .map(Pod::new)
                .flatMap(pod -> NotModelledException.orUnknown(
                        pod,
                        () -> Optional.ofNullable(byNode.get(pod.node()))
                                .map(change -> predict(pod, change, Departures.reaching(pod, added), now)))
                        .filter(prediction -> !pod.isFinished() || prediction.verdict() != Verdict.STAYS)
                        .stream())
                .toList();
        boolean stopsPods = predictions.stream().anyMatch(prediction -> prediction.lostReplicas() > 0);
        List<String> caveats = new ArrayList<>();
        if (stopsPods) {
            caveats.add("Where replacement Pods will run is not modelled.");
        }
        if (predictions.stream().anyMatch(prediction -> prediction.later() != null)) {
            caveats.add("A toleration's clock starts when the controller notices the taint.");
        }
        return new Impact(predictions, caveats, stopsPods ? List.of(BUDGETS) : List.of(), stopsPods);
    }

    private static Prediction predict(Pod pod, Change change, List<Taint> added, Instant now) {
        if (pod.isStatic()) {
            return Prediction.inPlace(pod, Verdict.STAYS, "the kubelet keeps a static Pod running");
        }
        if (pod.resource().isTerminating()) {
            return Prediction.inPlace(pod, Verdict.STAYS, "it is already being deleted");
        }
        if (change.result() == Result.DELETED) {
            return deleted(pod, "its node is deleted", now, now);
        }
        requireKnownOperators(pod, added);
        Optional<Eviction> anyway = pod.eviction(
                change.before().taints().stream()
                        .filter(taint -> taint.isAmong(change.after().taints()))
                        .toList(),
                now);
        return pod.eviction(added.stream().map(Taint::untimed).toList(), now)
                // A Pod that has outlived its eviction is evidently on another clock, so only one to come can be
                // earlier.
                .filter(eviction -> anyway.filter(other -> !other.isDue(now) && other.isDue(eviction.at()))
                        .isEmpty())
                .map(eviction -> deleted(pod, eviction.why(), eviction.at(), now))
                .orElseGet(() -> Prediction.inPlace(
                        pod,
                        Verdict.STAYS,
                        anyway.map(other -> alreadyDue(other, now))
                                .orElseGet(() -> Departures.whyItStays(added, Effect.NO_EXECUTE))));
    }

    private static String alreadyDue(Eviction eviction, Instant now) {
        return "this change does not evict it, but it " + eviction.why()
                + (eviction.isDue(now) ? "" : ", until " + eviction.at());
    }

    private static void requireKnownOperators(Pod pod, List<Taint> taints) {
        pod.tolerations()
                .filter(each -> !each.hasKnownOperator()
                        && taints.stream()
                                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE) && each.appliesTo(taint)))
                .findFirst()
                .ifPresent(each -> {
                    throw new NotModelledException("the toleration operator " + each.operator());
                });
    }

    private static Prediction deleted(Pod pod, String cause, Instant at, Instant now) {
        List<String> why = new ArrayList<>(List.of(cause));
        if (pod.isFinished()) {
            why.add("it has finished, and is deleted with its logs");
        } else if (!pod.hasOwner()) {
            why.add("no controller will replace it");
        }
        List<String> node = List.of(pod.node());
        Placement before = pod.placement();
        return at.isAfter(now)
                ? Prediction.of(
                        pod.id(),
                        before,
                        List.of(),
                        before,
                        new Prediction.Later(at, node, Placement.NOWHERE),
                        false,
                        why,
                        List.of())
                : Prediction.of(pod.id(), before, node, Placement.NOWHERE, null, false, why, List.of());
    }
}
