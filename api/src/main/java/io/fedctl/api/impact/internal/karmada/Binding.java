package io.fedctl.api.impact.internal.karmada;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Evictions;
import io.fedctl.api.impact.internal.common.NotModelledException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Karmada ResourceBinding or ClusterResourceBinding. */
final class Binding implements Workload {
    static final List<ResourceType> TYPES = List.of(
            new ResourceType("work.karmada.io", "v1alpha2", "ResourceBinding", "resourcebindings", true),
            new ResourceType(
                    "work.karmada.io", "v1alpha2", "ClusterResourceBinding", "clusterresourcebindings", false));

    private static final String SPEC = "spec";
    private static final String POLICY = "propagationpolicy.karmada.io/";
    private static final String CLUSTER_POLICY = "clusterpropagationpolicy.karmada.io/";
    private static final String APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";

    private final Resource resource;
    private final Map<String, Integer> placement;
    private @Nullable List<Toleration> appliedTolerations;

    Binding(Resource resource) {
        this.resource = resource;
        Map<String, Integer> targets = new HashMap<>();
        resource.at(SPEC, "clusters")
                .forEach(target -> targets.put(
                        Json.text(target, "name").intern(),
                        target.path("replicas").asInt()));
        this.placement = Map.copyOf(targets);
    }

    @Override
    public Id id() {
        JsonNode template = resource.at(SPEC, "resource");
        return new Id(resource.name(), resource.namespace(), Json.text(template, "kind"), Json.text(template, "name"));
    }

    @Override
    public Map<String, Integer> placement() {
        return placement;
    }

    @Override
    public Set<String> leaving() {
        return new TreeSet<>(
                Json.list(resource.at(SPEC, "gracefulEvictionTasks"), task -> Json.text(task, "fromCluster")));
    }

    /**
     * Each NoExecute taint picks the first toleration that matches it, and each picked one with a time limit is then
     * timed against every such taint that it matches.
     */
    @Override
    public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
        List<Taint> evicting = taints.stream()
                .filter(taint -> taint.effect().equals(Effect.NO_EXECUTE))
                .toList();
        if (evicting.isEmpty() || !isEvictable()) {
            return Optional.empty();
        }
        List<Eviction> timed = new ArrayList<>();
        for (Taint taint : evicting) {
            Optional<Toleration> picked = appliedTolerations().stream()
                    .filter(each -> each.tolerates(taint))
                    .findFirst();
            if (picked.isEmpty()) {
                return Optional.of(new Eviction(now, taint, null));
            }
            if (picked.get().seconds() != null) {
                evicting.stream()
                        .filter(picked.get()::tolerates)
                        .forEach(each -> timed.add(Evictions.after(picked.get(), each, now)));
            }
        }
        return Evictions.earliest(timed.stream());
    }

    /** The taint manager passes over a binding that the scheduler has never annotated. */
    boolean isEvictable() {
        return appliedTolerations != null || !annotation(APPLIED_PLACEMENT).isEmpty();
    }

    /** Why Karmada's scheduler leaves this binding alone, if it does. */
    Optional<String> whySkipped() {
        if (resource.at(SPEC, "suspension", "scheduling").asBoolean()) {
            return Optional.of("its scheduling is suspended");
        }
        if (resource.isTerminating()) {
            return Optional.of("it is being deleted");
        }
        Map<String, String> labels = resource.labels();
        boolean claimed = Stream.of(
                        POLICY + "permanent-id", CLUSTER_POLICY + "permanent-id", "binding.karmada.io/managed-by")
                .anyMatch(labels::containsKey);
        return claimed ? Optional.empty() : Optional.of("no policy claims it, so the scheduler skips it");
    }

    /** Refuses to predict a binding that is placed by means that the model lacks. */
    void requireModelled() {
        String scheduler = resource.text(SPEC, "schedulerName");
        if (!scheduler.isEmpty() && !scheduler.equals("default-scheduler")) {
            throw new NotModelledException("the scheduler " + Words.quote(scheduler));
        }
        if (resource.at(SPEC, "components").size() > 1) {
            throw new NotModelledException("a workload with several pod templates");
        }
    }

    JsonNode rules() {
        return resource.at(SPEC, "placement");
    }

    ReplicaDemand demand() {
        JsonNode template = resource.at(SPEC, "resource");
        JsonNode requirements = resource.at(SPEC, "replicaRequirements");
        int replicas = resource.at(SPEC, "replicas").asInt();
        Optional<Instant> triggered = Json.time(resource.at(SPEC, "rescheduleTriggeredAt"));
        return new ReplicaDemand(
                MemberCluster.api(Json.text(template, "apiVersion"), Json.text(template, "kind")),
                Json.text(template, "uid"),
                replicas,
                replicas > 0 || requirements.isObject(),
                requirements.path("resourceRequest"),
                triggered
                        .flatMap(at -> Json.time(resource.at("status", "lastScheduledTime"))
                                .map(at::isAfter))
                        .orElse(false));
    }

    String currentTerm() {
        return resource.text("status", "schedulerObservingAffinityName");
    }

    /** The arguments that name this binding's policy to {@code fedctl tolerate}. */
    List<String> policyArguments() {
        boolean namespaced =
                !annotation(POLICY + "name").isEmpty() || resource.labels().containsKey(POLICY + "permanent-id");
        String name = annotation((namespaced ? POLICY : CLUSTER_POLICY) + "name");
        String shown = name.isEmpty() ? "POLICY" : name;
        return namespaced
                ? List.of("propagationpolicy/" + shown, "-n", resource.namespace())
                : List.of("clusterpropagationpolicy/" + shown);
    }

    private List<Toleration> appliedTolerations() {
        if (appliedTolerations == null) {
            appliedTolerations = PlacementRules.tolerationsIn(Json.tryParse(annotation(APPLIED_PLACEMENT)));
        }
        return appliedTolerations;
    }

    private String annotation(String key) {
        return resource.text("metadata", "annotations", key);
    }
}
