package io.fedctl.karmada.model;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Requirement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Karmada cluster as its scheduler sees it. */
public final class MemberCluster {

    private final Resource resource;
    private final String name;
    private final Map<String, String> labels;
    private final Map<String, List<String>> fields;
    private final List<Taint> taints;
    private final boolean terminating;

    private final Capacity capacity;

    private final KarmadaVersion version;
    private final boolean ready;
    private final boolean pushed;
    private final boolean nodesReady;
    private volatile @Nullable Set<String> apis;

    public MemberCluster(Resource resource, KarmadaVersion version) {
        Cluster cluster = new Cluster(resource);
        this.resource = resource;
        this.version = version;
        pushed = resource.text("spec", "syncMode").equals("Push");
        String condition = resource.condition("Ready");
        ready = condition.isEmpty()
                ? cluster.taints().stream().noneMatch(taint -> taint.key().equals(Cluster.NOT_READY))
                : condition.equals("True");
        JsonNode nodes = resource.at("status", "nodeSummary");
        nodesReady = !nodes.isObject() || nodes.path("readyNum").asInt() > 0;
        name = cluster.name().intern();
        labels = resource.labels();
        fields = cluster.fields();
        taints = cluster.taints().stream()
                .filter(taint -> taint.effect().equals(Effect.NO_SCHEDULE)
                        || taint.effect().equals(Effect.NO_EXECUTE))
                .toList();
        terminating = resource.isTerminating();
        capacity = new Capacity(resource, version);
    }

    /** The clusters by name, in the order of their names. */
    public static SortedMap<String, MemberCluster> byName(Collection<Resource> clusters, KarmadaVersion version) {
        SortedMap<String, MemberCluster> byName = new TreeMap<>();
        clusters.forEach(cluster -> byName.put(cluster.name(), new MemberCluster(cluster, version)));
        return byName;
    }

    static String api(String apiVersion, String kind) {
        return (apiVersion + " " + kind).intern();
    }

    public Resource resource() {
        return resource;
    }

    public String name() {
        return name;
    }

    public Map<String, String> labels() {
        return labels;
    }

    /** The values of {@code provider}, {@code region} or {@code zone}. */
    public List<String> field(String field) {
        return fields.getOrDefault(field, List.of());
    }

    public List<Taint> taints() {
        return taints;
    }

    public boolean isTerminating() {
        return terminating;
    }

    public boolean serves(String api) {
        Set<String> served = apis;
        if (served == null) {
            served = resource.at("status", "apiEnablements")
                    .valueStream()
                    .flatMap(group -> group.path("resources")
                            .valueStream()
                            .map(each -> api(Json.text(group, "groupVersion"), Json.text(each, "kind"))))
                    .collect(toSet());
            apis = served;
        }
        return served.contains(api);
    }

    public Capacity capacity() {
        return capacity;
    }

    /** Its {@code Ready} condition, which lags an outage by about half a minute. */
    public boolean isReady() {
        return ready;
    }

    /** Whether Pods can run on it, as far as it says. A cluster stays Ready when none of its nodes is. */
    public boolean hasReadyNodes() {
        return nodesReady;
    }

    boolean meets(Requirement field) {
        List<String> values = field(field.key());
        return field.matches(values)
                && (version.matchesAnyZone()
                        || field.operator() != Requirement.Operator.IN
                        || field.values().containsAll(values));
    }

    public MemberProxy proxy() {
        return new MemberProxy(resource);
    }

    /** The name of a kind's resource, such as {@code deployments}; empty if it does not serve that kind. */
    Optional<String> pluralOf(String apiVersion, String kind) {
        return resource.at("status", "apiEnablements")
                .valueStream()
                .filter(group -> Json.text(group, "groupVersion").equals(apiVersion))
                .flatMap(group -> group.path("resources").valueStream())
                .filter(each -> Json.text(each, "kind").equals(kind))
                .map(each -> Json.text(each, "name"))
                .filter(name -> !name.isEmpty() && !name.contains("/"))
                .findFirst();
    }

    /** Whether the control plane reaches into this cluster, rather than an agent there reaching out. */
    public boolean isPushedTo() {
        return pushed;
    }

    public boolean isCordoned() {
        return taints.stream().anyMatch(Cluster.CORDON::sameKeyAndEffect);
    }

    /** Its taints once it is drained. The drain's own counts from this time, unless the server has a time for it. */
    public List<Taint> taintsWhenDrained(Instant since) {
        Taint timed = taints.stream()
                .filter(taint -> Cluster.DRAIN.sameKeyAndEffect(taint) && taint.timeAdded() != null)
                .findFirst()
                .orElse(new Taint(Cluster.DRAIN.key(), "", Cluster.DRAIN.effect(), since));
        return Stream.concat(Stream.of(timed), taints.stream().filter(taint -> !Cluster.DRAIN.sameKeyAndEffect(taint)))
                .toList();
    }
}
