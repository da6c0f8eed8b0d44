package io.fedctl.api.impact.internal.pods;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.common.Evictions;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Kubernetes' taint eviction controller. It deletes Pods; where their replacements land is not modelled. */
public final class PodModel implements PlacementModel {
    private static final ResourceType TYPE = new ResourceType("", "v1", "Pod", "pods", true);
    /** Up to this many nodes, asking for the Pods of each is cheaper than listing all. */
    private static final int FEW_NODES = 20;

    private record Pod(Resource resource) implements Workload {
        @Override
        public Id id() {
            return new Id(resource.name(), resource.namespace(), TYPE.kind(), resource.name());
        }

        @Override
        public Map<String, Integer> placement() {
            return Map.of(node(), 1);
        }

        @Override
        public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
            return Evictions.earliest(taints.stream()
                    .filter(taint -> taint.effect().equals(Effect.NO_EXECUTE))
                    .flatMap(taint -> {
                        Toleration first = tolerations()
                                .filter(each -> each.tolerates(taint))
                                .findFirst()
                                .orElse(null);
                        if (first == null) {
                            return Stream.of(new Eviction(now, taint, null));
                        }
                        return first.seconds() == null ? Stream.empty() : Stream.of(Evictions.after(first, taint, now));
                    }));
        }

        String node() {
            return resource.text("spec", "nodeName");
        }

        Stream<Toleration> tolerations() {
            return resource.tolerations(List.of("spec", "tolerations")).stream();
        }

        boolean isRunning() {
            return !node().isEmpty() && !List.of("Succeeded", "Failed").contains(resource.text("status", "phase"));
        }
    }

    @Override
    public List<ResourceType> workloadTypes() {
        return List.of(TYPE);
    }

    /** A Pod's containers may hold secrets in their environment, and no prediction needs them. */
    @Override
    public Resource essentials(Resource pod) {
        ObjectNode json = pod.json();
        json.withObjectProperty("metadata").retain("name", "namespace", "uid", "ownerReferences");
        json.withObjectProperty("spec").retain("nodeName", "tolerations");
        json.withObjectProperty("status").retain("phase");
        return Resource.of(json);
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return List.copyOf(running(fleet.list(TYPE)).toList());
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
        List<Prediction> predictions = new ArrayList<>();
        running(pods)
                .forEach(pod -> NotModelledException.orUnknown(
                                pod,
                                () -> Optional.ofNullable(byNode.get(pod.node()))
                                        .map(change -> predict(pod, change, added, now)))
                        .ifPresent(predictions::add));
        if (predictions.stream().noneMatch(Prediction::isEvicted)) {
            return new Impact(predictions, List.of(), List.of(), false);
        }
        return new Impact(
                predictions,
                List.of(
                        "Where replacement Pods will run is not modelled. A toleration's clock starts when the controller notices the taint."),
                List.of(
                        "these Pods are deleted outright, which bypasses their disruption budgets; kubectl drain respects them"),
                true);
    }

    private static Prediction predict(Pod pod, Change change, Map<String, List<Taint>> added, Instant now) {
        if (change.result() == Result.DELETED) {
            return Predictions.of(
                    pod, List.of(pod.node()), Map.of(), null, false, List.of("its node is deleted"), List.of());
        }
        List<Taint> taints = change.after().taints();
        pod.tolerations()
                .filter(each -> !each.hasKnownOperator()
                        && taints.stream()
                                .anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE) && each.appliesTo(taint)))
                .findFirst()
                .ifPresent(each -> {
                    throw new NotModelledException("the toleration operator " + each.operator());
                });
        Departures departures = Departures.of(pod, node -> taints, now);
        if (departures.isEmpty()) {
            return Predictions.inPlace(
                    pod, Verdict.STAYS, Departures.whyItStays(Departures.reaching(pod, added), Effect.NO_EXECUTE));
        }
        Set<String> why = departures.why();
        if (pod.resource().at("metadata", "ownerReferences").isEmpty()) {
            why.add("no controller will replace it");
        }
        boolean due = departures.pending().isEmpty();
        return Predictions.of(
                pod,
                departures.due().keySet(),
                due ? Map.of() : pod.placement(),
                due ? null : departures.later(Map.of()),
                false,
                why,
                List.of());
    }

    private static Stream<Pod> running(List<Resource> pods) {
        return pods.stream().map(Pod::new).filter(Pod::isRunning);
    }
}
