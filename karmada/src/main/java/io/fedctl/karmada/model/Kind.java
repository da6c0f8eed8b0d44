package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What fedctl knows of a kind of object: its row in {@code kinds.yaml}, whose header explains the columns. */
public final class Kind {
    /** What an object of a kind is to a drain. */
    public enum Category {
        /** It runs nothing and holds no data: configuration, a Service, a route, a policy. */
        PASSIVE,
        /** It is data, as a claim is. */
        VOLUME,
        /** Deleting it deletes all that is in it, as with a Namespace or a CRD. */
        CONTAINER,
        /** It runs Pods on every node, for the workloads there. */
        DAEMON,
        WORKLOAD,
        /** It is not listed, so it may be anything. */
        UNKNOWN
    }

    /** Whether it makes claims of its own in a member. Those have no bindings. */
    public enum Storage {
        NONE,
        /** Its manifest tells. */
        DECLARED,
        /** It has volumes whatever its manifest says, as a database does. */
        ALWAYS,
        UNKNOWN,
        /** It installs arbitrary objects, in any namespace. */
        ANYWHERE
    }

    static final Kind PASSIVE = new Kind(Json.object().put("category", "passive"));
    static final Kind OBSERVER = new Kind(Json.object().put("category", "passive"));

    static final Kind ROUTE = new Kind(Json.object().put("category", "passive"));
    private static final Kind UNKNOWN =
            new Kind(Json.object().put("category", "unknown").put("storage", "unknown"));
    private static final Map<String, Kind> BY_NAME = new ConcurrentHashMap<>();
    private static final FieldPath REPLICAS = FieldPath.parse("spec.replicas");
    private static final String UNNAMED_CLAIM = "data";

    private final Category category;
    private final boolean readyWhenHealthy;
    private final FieldRule ready;
    private final FieldRule succeeded;
    private final FieldRule failed;
    private final FieldRule suspended;
    private final Optional<FieldRule> running;
    private final Storage storage;
    private final List<FieldPath> templates;
    private final FieldRule kept;
    private final FieldRule keptOnScaleIn;

    Kind(JsonNode row) {
        category = Category.valueOf(row.path("category").asText("workload").toUpperCase(Locale.ROOT));
        readyWhenHealthy = Json.text(row, "ready").equals("healthy");
        ready = FieldRule.parse(readyWhenHealthy ? Json.array() : row.path("ready"));
        succeeded = FieldRule.parse(row.path("succeeded"));
        failed = FieldRule.parse(row.path("failed"));
        suspended = FieldRule.parse(row.path("suspended"));
        running = row.optional("running").map(FieldRule::parse);
        storage = Storage.valueOf(row.path("storage").asText("none").toUpperCase(Locale.ROOT));
        templates = Json.list(row.path("claims"), path -> FieldPath.parse(path.asText()));
        kept = FieldRule.parse(row.path("kept"));
        keptOnScaleIn = FieldRule.parse(row.path("keptOnScaleIn"));
    }

    /** The kind with a name such as {@code Deployment.apps}, or {@code Pod} in the core group. */
    public static Kind of(String groupKind) {
        return BY_NAME.computeIfAbsent(groupKind, Kind::find);
    }

    private static Kind find(String groupKind) {
        String[] parts = groupKind.split("\\.", 2);
        return KindTable.kindsOf(parts.length == 1 ? KindTable.CORE_GROUP : parts[1])
                .getOrDefault(parts[0], UNKNOWN);
    }

    public Category category() {
        return category;
    }

    /** Whether it only watches a workload, as a ServiceMonitor does, so that the workload serves without it. */
    public boolean onlyObserves() {
        return equals(OBSERVER);
    }

    /** Whether it leads requests to the workloads of its namespace, through a controller that runs elsewhere. */
    public boolean isRoute() {
        return equals(ROUTE);
    }

    /** Whether a binding's status tells if a copy is ready. If not, only its Pods in the member do. */
    public boolean statesReadiness() {
        return readyWhenHealthy || ready.isStated();
    }

    /**
     * What a copy's own status has against it, beyond Karmada's verdict on its health. A kind that does not state its
     * readiness adds only that it has failed, and so does one for which that verdict says it all, such as a Deployment.
     */
    public Optional<String> whyNotReady(JsonNode status) {
        if (hasFailed(status)) {
            return failed.evidence(status);
        }
        if (!ready.isStated() || succeeded.holds(status) || isSuspended(status)) {
            return Optional.empty();
        }
        return status.isObject() ? ready.failure(status) : Optional.of("it has no status yet");
    }

    /** Whether it is work that comes to an end. */
    public boolean ends() {
        return succeeded.isStated();
    }

    /** Whether it starts runs from time to time, as a CronJob does. */
    public boolean recurs() {
        return running.isPresent() && !ends();
    }

    /** Whether it has completed, or failed for good. */
    public boolean isFinished(JsonNode status) {
        return succeeded.holds(status) || hasFailed(status);
    }

    public boolean hasFailed(JsonNode status) {
        return failed.holds(status);
    }

    /** Whether it runs no Pods because its owner, or a queue, says so. */
    public boolean isSuspended(JsonNode status) {
        return suspended.holds(status);
    }

    /** Whether deleting a copy with this status would cut work short. */
    public boolean isRunning(JsonNode status) {
        return running.map(rule -> rule.holds(status))
                .orElseGet(() -> ends() && !isFinished(status) && !isSuspended(status));
    }

    public Storage storage() {
        return storage;
    }

    /** The claims that an object of this kind makes. Unless its row knows that they are kept, they are deleted. */
    public ClaimTemplates claims(Resource manifest) {
        JsonNode json = manifest.json();
        List<String> names = templates.stream()
                .flatMap(path -> path.in(json).stream())
                .filter(template -> !template.isMissingNode() && !template.isNull())
                .map(Kind::nameOf)
                .map(name -> name.isEmpty() ? UNNAMED_CLAIM : name)
                .distinct()
                .toList();
        if (names.isEmpty() && storage != Storage.ALWAYS) {
            return new ClaimTemplates(names, false, false);
        }
        return new ClaimTemplates(
                names.isEmpty() ? List.of(UNNAMED_CLAIM) : names, !kept.holds(json), !keptOnScaleIn.holds(json));
    }

    private static String nameOf(JsonNode template) {
        return template.at("/metadata/name").asText(Json.text(template, "name"));
    }

    /** A manifest with only what fedctl reads of it. The rest may hold secrets. */
    public Resource essentials(Resource manifest) {
        ObjectNode json = identityOf(manifest);
        manifest.annotations().forEach((key, value) -> {
            if (key.startsWith(OwnAnnotations.PREFIX)) {
                json.withObject("/metadata/annotations").put(key, value);
            }
        });
        templates.forEach(path -> path.copy(manifest.json(), json, Kind::onlyName));
        Stream.of(Stream.of(REPLICAS), kept.paths(), keptOnScaleIn.paths())
                .flatMap(paths -> paths)
                .forEach(path -> path.copy(manifest.json(), json, UnaryOperator.identity()));
        return Resource.of(json);
    }

    /** An object with only its type and name. */
    static ObjectNode identityOf(Resource object) {
        ObjectNode json = Json.object().put("apiVersion", object.apiVersion()).put("kind", object.kind());
        ObjectNode metadata = json.putObject("metadata").put("name", object.name());
        if (!object.namespace().isEmpty()) {
            metadata.put("namespace", object.namespace());
        }
        return json;
    }

    private static JsonNode onlyName(JsonNode template) {
        ObjectNode json = Json.object();
        if (!nameOf(template).isEmpty()) {
            json.putObject("metadata").put("name", nameOf(template));
        }
        return json;
    }
}
