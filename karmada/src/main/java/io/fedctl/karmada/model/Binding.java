package io.fedctl.karmada.model;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Karmada ResourceBinding or ClusterResourceBinding. */
public final class Binding implements Workload {

    public static final List<ResourceType> TYPES = List.of(
            new ResourceType("work.karmada.io", "v1alpha2", "ResourceBinding", "resourcebindings", true),
            new ResourceType(
                    "work.karmada.io", "v1alpha2", "ClusterResourceBinding", "clusterresourcebindings", false));

    private static final String SPEC = "spec";

    public static final String APPLIED_PLACEMENT = "policy.karmada.io/applied-placement";

    private final Resource resource;
    private final Placement placed;
    private final List<EvictionTask> tasks;
    private final List<Requirer> requirers;
    private @Nullable List<Toleration> appliedTolerations;

    private @Nullable Role role;
    private @Nullable Boolean purgesDirectly;
    private @Nullable PolicyRef policy;
    private @Nullable OwnAnnotations records;
    private @Nullable Map<String, CopyStatus> statuses;

    private final String key;
    private final Id id;
    private final String groupKind;
    private final int replicas;

    public Binding(Resource resource) {
        this.resource = resource;
        this.key = key(resource.namespace(), resource.name());
        JsonNode template = resource.at(SPEC, "resource");
        this.id = new Id(
                resource.name(),
                resource.namespace(),
                Json.text(template, "kind").intern(),
                Json.text(template, "name"));
        this.groupKind = KindNames.groupKindOf(template).intern();
        this.replicas = resource.at(SPEC, "replicas").asInt();
        this.placed = targets(resource.at(SPEC, "clusters"));
        this.tasks = Json.list(resource.at(SPEC, "gracefulEvictionTasks"), EvictionTask::new);
        this.requirers = Requirer.in(resource.at(SPEC, "requiredBy"));
    }

    /** The bindings of both kinds. A fleet may lack one kind, but one that lacks both cannot tell what runs where. */
    public static Stream<Binding> all(Inventory fleet, Consumer<ResourceType> lacking) {
        List<Resource> bindings = new ArrayList<>();
        List<Inventory.MissingTypeException> missing = new ArrayList<>();
        for (ResourceType type : TYPES) {
            try {
                bindings.addAll(fleet.list(type));
            } catch (Inventory.MissingTypeException e) {
                missing.add(e);
                lacking.accept(type);
            }
        }
        if (missing.size() == TYPES.size()) {
            throw new FedctlException(
                    "cannot tell what runs where: " + missing.get(0).getMessage());
        }
        return bindings.stream().map(fleet instanceof CachedLister cached ? cached::binding : Binding::new);
    }

    public static Stream<Binding> all(Inventory fleet) {
        return all(fleet, lacking -> {});
    }

    /** What tells one binding from every other. */
    public static String key(Workload.Id id) {
        return key(id.namespace(), id.binding());
    }

    public static String key(String namespace, String name) {
        return namespace + "/" + name;
    }

    public String key() {
        return key;
    }

    public Resource resource() {
        return resource;
    }

    public Ref ref() {
        return Ref.of(TYPES.get(resource.namespace().isEmpty() ? 1 : 0), resource);
    }

    @Override
    public Id id() {
        return id;
    }

    /** Where the scheduler has put it: {@code spec.clusters}. */
    public Placement placed() {
        return placed;
    }

    /** Where the scheduler has put it, and where it follows the workloads that need it. */
    @Override
    public Placement placement() {
        Placement all = placed;
        for (Requirer requirer : requirers) {
            all = all.with(requirer.clusters(), cluster -> 0);
        }
        return all;
    }

    /** A task of fedctl's that keeps no copy only bars its cluster, so it does not count. */
    @Override
    public Set<String> leaving() {
        Set<String> clusters = new TreeSet<>();
        for (EvictionTask task : tasks) {
            if (task.keepsCopy() || !task.isFedctls()) {
                clusters.add(task.cluster());
            }
        }
        return clusters;
    }

    /** The clusters that have a copy of it: those where it is placed, and those that it is leaving. */
    public Set<String> whereabouts() {
        Set<String> clusters = leaving();
        clusters.addAll(placement().clusters());
        return clusters;
    }

    /** The replicas that are placed on a cluster, or those of the old copy that still runs there. */
    public int replicasOn(String cluster) {
        return placement().has(cluster)
                ? placed.on(cluster)
                : taskOn(cluster)
                        .filter(EvictionTask::keepsCopy)
                        .map(task -> task.replicas() > 0
                                ? task.replicas()
                                : statusOn(cluster).replicas())
                        .orElse(0);
    }

    public List<EvictionTask> tasks() {
        return tasks;
    }

    /** The clusters that its tasks keep the scheduler from, as a set of the caller's own. */
    public Set<String> barred() {
        return tasks.stream().map(EvictionTask::cluster).collect(toCollection(HashSet::new));
    }

    public Optional<EvictionTask> taskOn(String cluster) {
        return tasks.stream().filter(task -> task.cluster().equals(cluster)).findFirst();
    }

    /** Whether fedctl keeps an old copy of it on a cluster. */
    public boolean isHeldOn(String cluster) {
        return taskOn(cluster)
                .filter(task -> task.isFedctls() && task.keepsCopy())
                .isPresent();
    }

    /** The workloads that need this object, under {@code propagateDeps}. */
    public List<Requirer> requirers() {
        return requirers;
    }

    /** Whether it has no policy of its own, and only follows other workloads. */
    public boolean onlyFollows() {
        return !requirers.isEmpty() && placed.isEmpty() && rules().isMissingNode();
    }

    public boolean isClaim() {
        return id.isClaim();
    }

    public boolean isJob() {
        return groupKind().equals("Job.batch");
    }

    /** Its object's kind as Kubernetes qualifies it: {@code Deployment.apps}, or {@code Pod} in the core group. */
    public String groupKind() {
        return groupKind;
    }

    public Kind kind() {
        return Kind.of(groupKind);
    }

    public String apiVersion() {
        return resource.text(SPEC, "resource", "apiVersion");
    }

    public Role role() {
        if (role == null) {
            role = Role.of(this);
        }
        return role;
    }

    PolicyRef policy() {
        if (policy == null) {
            policy = PolicyRef.read(this);
        }
        return policy;
    }

    /** Whether others may need its object, so that its old copies stay for as long as they do. */
    public boolean servesOthers() {
        return !requirers.isEmpty() || role().servesOthers();
    }

    public BatchStatus batchStatusOn(String cluster) {
        return new BatchStatus(groupKind(), statusOn(cluster).own());
    }

    public boolean isFinished() {
        return role() == Role.FINISHED;
    }

    public int replicas() {
        return replicas;
    }

    /** Whether its owner wants the old copy gone before a new one starts. */
    public boolean purgesDirectly() {
        if (purgesDirectly == null) {
            purgesDirectly = resource.at(SPEC, "failover")
                    .valueStream()
                    .anyMatch(each -> EvictionTask.isDirect(Json.text(each, "purgeMode")));
        }
        return purgesDirectly;
    }

    /** Whether a copy stays in its cluster, unmanaged, when its Work is deleted. */
    public boolean preservesResources() {
        return resource.at(SPEC, "preserveResourcesOnDeletion").asBoolean();
    }

    /** The clusters to which Karmada sends no change of it. */
    public Predicate<String> dispatchSuspension() {
        JsonNode suspension = resource.at(SPEC, "suspension");
        return suspension.path("dispatching").asBoolean()
                ? cluster -> true
                : Json.strings(suspension.path("dispatchingOnClusters").path("clusterNames"))::contains;
    }

    public CopyStatus statusOn(String cluster) {
        return statuses().getOrDefault(cluster, CopyStatus.NONE);
    }

    /** The clusters that still report a copy although it has been let go there, as they do until its Work is deleted. */
    public List<String> terminatingCopies() {
        return statuses().keySet().stream().filter(not(whereabouts()::contains)).toList();
    }

    /** Whether a drain would move it, at once or when a toleration runs out. */
    public boolean isDrainable(Instant now) {
        return !role().staysPut() && eviction(List.of(Cluster.DRAIN), now).isPresent();
    }

    /** Whether it has an eviction task, or an annotation of fedctl's. */
    public boolean isMarked() {
        return !tasks.isEmpty() || !records().isEmpty();
    }

    /** What the scheduler said when it last failed; empty if its last run succeeded, or it has since had no need of one. */
    public Optional<String> schedulingFailure() {
        if (replicas > 0 && placed().total() == replicas && isScheduled() && PlacementRules.divides(rules())) {
            return Optional.empty();
        }
        return Schedulability.failure(this, reason -> true);
    }

    /** Whether the scheduler has dealt with the spec as it is now. It says so only on success. */
    public boolean isScheduled() {
        return resource.at("status", "schedulerObservedGeneration").asLong()
                >= resource.at("metadata", "generation").asLong();
    }

    @Override
    public Optional<Eviction> eviction(List<Taint> taints, Instant now) {
        return TaintManager.eviction(this, taints, now);
    }

    /** Why the taint manager passes over this binding, if it does. */
    public Optional<String> whyNeverEvicted() {
        if (resource.isTerminating()) {
            return Optional.of("it is being deleted");
        }
        return appliedTolerations == null && annotation(APPLIED_PLACEMENT).isEmpty()
                ? Optional.of("it has no applied-placement annotation, so Karmada never evicts it")
                : Optional.empty();
    }

    /** Why Karmada's scheduler leaves this binding alone, if it does. */
    public Optional<String> whySkipped() {
        return Schedulability.whySkipped(this);
    }

    /** Its {@code spec.placement}. */
    public JsonNode rules() {
        return resource.at(SPEC, "placement");
    }

    /** The resources that one replica asks for. */
    public JsonNode request() {
        return resource.at(SPEC, "replicaRequirements", "resourceRequest");
    }

    /** The name of the affinity term in force; empty if its policy has no alternatives. */
    public String currentTerm() {
        return resource.text("status", "schedulerObservingAffinityName");
    }

    /** Its object with another term in force. */
    public Resource onTerm(String name) {
        return resource.with(TextNode.valueOf(name), "status", "schedulerObservingAffinityName");
    }

    /** The tolerations that count for eviction: those of the placement that the scheduler last applied. */
    public List<Toleration> appliedTolerations() {
        if (appliedTolerations == null) {
            appliedTolerations = PlacementRules.tolerationsIn(Json.tryParse(annotation(APPLIED_PLACEMENT)));
        }
        return appliedTolerations;
    }

    /** This binding once a policy with these tolerations has reached it, and the scheduler has applied them. */
    public Binding withTolerations(List<Toleration> tolerations) {
        Resource changed = resource.withTolerations(Karmada.TOLERATIONS, tolerations);
        return new Binding(changed.withAnnotation(APPLIED_PLACEMENT, Json.compact(changed.at(SPEC, "placement"))));
    }

    public String annotation(String key) {
        return key.startsWith(OwnAnnotations.PREFIX)
                ? records().get(key)
                : resource.text("metadata", "annotations", key);
    }

    /** What one of fedctl's records on it says, parsed at most once. */
    public <T> Optional<T> parsed(Class<T> type, Function<Binding, Optional<T>> parser) {
        return records().parsed(type, () -> parser.apply(this));
    }

    private OwnAnnotations records() {
        if (records == null) {
            records = OwnAnnotations.of(resource);
        }
        return records;
    }

    /** A move asks for them over and over, but a whole fleet's would fill the heap, so they are kept only while it has a task. */
    private Map<String, CopyStatus> statuses() {
        Map<String, CopyStatus> all =
                statuses == null ? CopyStatus.byCluster(resource.at("status", "aggregatedStatus")) : statuses;
        statuses = tasks.isEmpty() ? null : all;
        return all;
    }

    static Placement targets(JsonNode clusters) {
        Map<String, Integer> targets = new LinkedHashMap<>();
        clusters.forEach(target -> targets.put(
                Json.text(target, "name").intern(), target.path("replicas").asInt()));
        return Placement.of(targets);
    }
}
