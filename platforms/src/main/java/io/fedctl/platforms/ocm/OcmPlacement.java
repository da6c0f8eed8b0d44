package io.fedctl.platforms.ocm;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** An Open Cluster Management Placement with the clusters in its PlacementDecisions. */
record OcmPlacement(Resource resource, Placement placement) implements Workload {
    private static final String DISABLED = OcmModel.GROUP + "/experimental-scheduling-disable";

    @Override
    public Id id() {
        return new Id(resource.name(), resource.namespace(), resource.kind(), resource.name());
    }

    @Override
    public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
        return whyUnscheduled().isPresent()
                ? Optional.empty()
                : Eviction.earliest(taints.stream()
                        .filter(taint -> taint.effect().equals(Effect.NO_SELECT))
                        .flatMap(taint -> expiry(taint, now).stream()));
    }

    /** Why the controller leaves its decisions alone; empty if it does not. */
    Optional<String> whyUnscheduled() {
        if (resource.isTerminating()) {
            return Optional.of("it is being deleted");
        }
        return resource.text("metadata", "annotations", DISABLED).equals("true")
                ? Optional.of("its scheduling is disabled")
                : Optional.empty();
    }

    /** The clusters whose taints it tolerates at a time, which is now or later. */
    Eligibility tolerated(Hub hub, Instant now, Instant time) {
        return new Eligibility(
                Bounds.exactly(hub.where(cluster -> expiries(cluster, now)
                        .noneMatch(expiry ->
                                expiry.isDue(time) && expiry.taint().effect().equals(Effect.NO_SELECT)))),
                Bounds.exactly(hub.where(cluster -> expiries(cluster, now).noneMatch(expiry -> expiry.isDue(time)))));
    }

    /** When each of a cluster's taints starts to repel it. */
    Stream<Eviction> expiries(ManagedCluster cluster, Instant now) {
        return cluster.taints().stream()
                .filter(taint -> !taint.effect().equals(Effect.PREFER_NO_SELECT))
                .flatMap(taint -> expiry(taint, now).stream());
    }

    /** The clusters that meet one of its predicates. CEL is not evaluated, and so leaves a cluster in doubt. */
    Bounds matching(Hub hub) {
        return selectors()
                .map(selector -> matching(hub, selector))
                .reduce(Bounds::union)
                .orElseGet(() -> Bounds.exactly(hub.where(cluster -> true)));
    }

    /** Its {@code numberOfClusters}; empty if it takes every cluster that qualifies. */
    OptionalInt wanted() {
        JsonNode number = resource.at("spec", "numberOfClusters");
        return number.isNumber() || number.isTextual()
                ? OptionalInt.of(Math.max(0, number.asInt()))
                : OptionalInt.empty();
    }

    Prioritizers prioritizers() {
        return Prioritizers.of(resource.at("spec", "prioritizerPolicy"));
    }

    /** Why the controller calls it misconfigured, and selects nothing for it; empty if it does not. */
    Optional<String> misconfiguration() {
        if (tolerations().stream()
                .anyMatch(each ->
                        each.isExists() ? !each.value().isEmpty() : each.key().isEmpty())) {
            return Optional.of("a toleration needs Exists without a value, or a key");
        }
        return selectors()
                .flatMap(selector -> Stream.of("labelSelector", "claimSelector")
                        .filter(field -> !Requirement.allValid(Requirement.ofLabelSelector(selector.path(field)))))
                .findFirst()
                .map(field -> "a predicate's " + field + " is invalid");
    }

    void requireWellFormed() {
        misconfiguration().ifPresent(why -> {
            throw new FedctlException("the Placement is misconfigured: " + why);
        });
    }

    private Stream<JsonNode> selectors() {
        return resource.at("spec", "predicates")
                .valueStream()
                .map(predicate -> predicate.path("requiredClusterSelector"));
    }

    private static Bounds matching(Hub hub, JsonNode selector) {
        List<Requirement> labels = Requirement.ofLabelSelector(selector.path("labelSelector"));
        List<Requirement> claims = Requirement.ofLabelSelector(selector.path("claimSelector"));
        BitSet matches = hub.where(cluster ->
                Requirement.allMatch(labels, cluster.labels()) && Requirement.allMatch(claims, cluster.claims()));
        return new Bounds(selector.at("/celSelector/celExpressions").isEmpty() ? matches : new BitSet(), matches);
    }

    /** Any matching toleration that has not run out will do, so the longest counts. */
    private Optional<Eviction> expiry(Taint taint, Instant now) {
        List<Toleration> matching =
                tolerations().stream().filter(each -> each.tolerates(taint)).toList();
        if (matching.isEmpty()) {
            return Optional.of(new Eviction(now, taint, null));
        }
        if (matching.stream().anyMatch(each -> each.seconds() == null)) {
            return Optional.empty();
        }
        return matching.stream().map(each -> Eviction.after(each, taint, now)).max(comparing(Eviction::at));
    }

    private List<Toleration> tolerations() {
        return resource.tolerations(List.of("spec", "tolerations"));
    }
}
