package io.fedctl.api.impact.internal.ocm;

import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Evictions;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** An Open Cluster Management Placement with the clusters in its PlacementDecisions. */
record OcmPlacement(Resource resource, Map<String, Integer> placement) implements Workload {
    @Override
    public Id id() {
        return new Id(resource.name(), resource.namespace(), resource.kind(), resource.name());
    }

    @Override
    public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
        return Evictions.earliest(taints.stream()
                .filter(taint -> taint.effect().equals(Effect.NO_SELECT))
                .flatMap(taint -> expiry(taint, now).stream()));
    }

    /** Whether its taints and this Placement's predicates let a cluster be newly selected. */
    boolean admits(Resource cluster, Instant now) {
        boolean repelled = cluster.taints().stream()
                .filter(taint -> !taint.effect().equals(Effect.PREFER_NO_SELECT))
                .anyMatch(taint -> expiry(taint, now)
                        .filter(eviction -> eviction.isDue(now))
                        .isPresent());
        return !repelled && !cluster.isTerminating() && meetsPredicates(cluster);
    }

    boolean meetsPredicates(Resource cluster) {
        List<JsonNode> selectors =
                Json.list(resource.at("spec", "predicates"), predicate -> predicate.path("requiredClusterSelector"));
        Map<String, String> claims = new HashMap<>();
        cluster.at("status", "clusterClaims")
                .forEach(claim -> claims.put(Json.text(claim, "name"), Json.text(claim, "value")));
        return selectors.isEmpty()
                || selectors.stream().anyMatch(selector -> {
                    boolean matches = Requirement.allMatch(
                                    Requirement.fromJson(selector.path("labelSelector")), cluster.labels())
                            && Requirement.allMatch(Requirement.fromJson(selector.path("claimSelector")), claims);
                    if (matches && !selector.at("/celSelector/celExpressions").isEmpty()) {
                        throw new NotModelledException("a CEL predicate");
                    }
                    return matches;
                });
    }

    /** Its {@code numberOfClusters}; empty if it takes every cluster that qualifies. */
    OptionalInt wanted() {
        JsonNode number = resource.at("spec", "numberOfClusters");
        return number.isNumber() ? OptionalInt.of(number.asInt()) : OptionalInt.empty();
    }

    void requireWellFormed() {
        if (tolerations().stream()
                .anyMatch(each ->
                        each.isExists() ? !each.value().isEmpty() : each.key().isEmpty())) {
            throw new FedctlException(
                    "the Placement is misconfigured: a toleration needs Exists without a value, or a key");
        }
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
        return matching.stream().map(each -> Evictions.after(each, taint, now)).max(comparing(Eviction::at));
    }

    private List<Toleration> tolerations() {
        return resource.tolerations(List.of("spec", "tolerations"));
    }
}
