package io.fedctl.karmada.roll;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The annotation {@value #ANNOTATION}: one cluster's part in a roll. It keeps fields that it does not know. */
public final class RollRecord {
    /**
     * What all the clusters of a roll have in common.
     *
     * @param run its ID in the history
     * @param term how many drivers it has had
     * @param selector what chose its clusters; empty if they were named
     * @param flags those to show in the command that goes on; never a user's command
     */
    public record Header(
            String reason, String run, int term, String operator, Optional<String> selector, List<String> flags) {}

    public static final String ANNOTATION = "fedctl.io/roll";

    private static final int VERSION = 1;
    private static final int MOST_EARLIER = 5;
    private static final int MOST_UNHEALTHY = 200;

    private final ObjectNode json;

    private RollRecord(ObjectNode json) {
        this.json = json;
    }

    /** Empty if the cluster has none, one that this release cannot read, or a copy of another Cluster's. */
    public static Optional<RollRecord> of(Resource cluster) {
        return readable(cluster).filter(record -> record.belongsTo(cluster));
    }

    /** Why the cluster's annotation cannot be read, and what to do; empty if it can, or there is none. */
    public static Optional<String> whyUnreadable(Resource cluster) {
        if (!cluster.annotations().containsKey(ANNOTATION) || readable(cluster).isPresent()) {
            return Optional.empty();
        }
        return Optional.of(
                parse(cluster).path("version").asInt() > VERSION
                        ? cluster + " was rolled by a later fedctl; upgrade to roll it"
                        : "the annotation " + ANNOTATION + " on " + cluster
                                + " is damaged; remove it with: kubectl annotate "
                                + Words.shell(List.of("cluster", cluster.name(), ANNOTATION + "-")));
    }

    /** Refuses a cluster whose record cannot be read, since a roll may be at work there. */
    static void requireReadable(Resource cluster) {
        whyUnreadable(cluster).ifPresent(why -> {
            throw new FedctlException(why);
        });
    }

    private static Optional<RollRecord> readable(Resource cluster) {
        return parse(cluster) instanceof ObjectNode json
                        && json.path("version").asInt() == VERSION
                        && RollPhase.parse(Json.text(json, "phase")).isPresent()
                        && !Json.text(json, "reason").isBlank()
                        && (!json.has("flags") || json.get("flags").isArray())
                ? Optional.of(new RollRecord(json))
                : Optional.empty();
    }

    /** The first release stored no uid, and a hand-written fleet has none. */
    private boolean belongsTo(Resource cluster) {
        String uid = Json.text(json, "uid");
        return uid.isEmpty() || cluster.uid().isEmpty() || uid.equals(cluster.uid());
    }

    /** The record of a cluster that joins a roll, in place of that of the last roll that it finished. */
    static RollRecord pending(Optional<RollRecord> last, Instant now) {
        List<String> earlier = last.stream()
                .flatMap(record -> Stream.concat(Stream.of(record.reason()), record.earlier().stream()))
                .limit(MOST_EARLIER)
                .toList();
        return new RollRecord(Json.object().put("version", VERSION))
                .withList("earlier", earlier)
                .in(RollPhase.PENDING, now);
    }

    public String reason() {
        return Json.text(json, "reason");
    }

    public Header header() {
        return new Header(
                reason(),
                Json.text(json, "run"),
                json.path("term").asInt(),
                Json.text(json, "operator"),
                Optional.ofNullable(json.path("selector").textValue()),
                Json.strings(json.path("flags")));
    }

    public RollPhase phase() {
        return RollPhase.parse(Json.text(json, "phase")).orElseThrow();
    }

    /** When the phase began, by its driver's clock. */
    public Optional<Instant> since() {
        return Json.time(json.path("since"));
    }

    /** The number of the cluster's step, from 1; 0 while it is pending. */
    public int step() {
        return json.path("step").asInt();
    }

    /** How many steps the roll was to have when that one began. */
    public int steps() {
        return json.path("steps").asInt();
    }

    /** The keys of the bindings that were unhealthy before the drain, and so need not be healthy after it. */
    public List<String> unhealthy() {
        return Json.strings(json.path("unhealthy"));
    }

    public Optional<Lease> lease() {
        JsonNode lease = json.path("lease");
        return lease.isObject()
                ? Optional.of(new Lease(
                        Json.text(lease, "holder"),
                        lease.path("renewals").asLong(),
                        Json.time(lease.path("renewed")).orElse(Instant.EPOCH)))
                : Optional.empty();
    }

    /** The process that alone may change this record. */
    String driver() {
        return Json.text(json, "driver");
    }

    /** The reasons of the last few rolls that the cluster finished before this one, the latest first. */
    List<String> earlier() {
        return Json.strings(json.path("earlier"));
    }

    RollRecord claimedBy(String driver, Header header) {
        return new RollRecord(json.deepCopy()
                        .put("reason", header.reason())
                        .put("run", header.run())
                        .put("term", header.term())
                        .put("operator", header.operator())
                        .put("selector", header.selector().orElse(null))
                        .put("driver", driver))
                .withList("flags", header.flags());
    }

    RollRecord in(RollPhase phase, Instant now) {
        RollRecord next = new RollRecord(json.deepCopy()
                .put("phase", phase.toString())
                .put("since", now.truncatedTo(ChronoUnit.SECONDS).toString()));
        return phase == RollPhase.DONE ? next.withList("unhealthy", List.of()) : next;
    }

    RollRecord inStep(int step, int steps, List<String> unhealthy) {
        return new RollRecord(json.deepCopy().put("step", step).put("steps", steps))
                .withList("unhealthy", unhealthy.stream().limit(MOST_UNHEALTHY).toList());
    }

    RollRecord withLease(Optional<Lease> lease) {
        ObjectNode next = json.deepCopy();
        next.remove("lease");
        lease.ifPresent(each -> next.putObject("lease")
                .put("holder", each.holder())
                .put("renewals", each.renewals())
                .put("renewed", each.renewed().toString()));
        return new RollRecord(next);
    }

    Resource storedOn(Resource cluster) {
        return cluster.withAnnotation(ANNOTATION, Json.compact(json.deepCopy().put("uid", cluster.uid())));
    }

    /** The cluster as if it had never joined this roll. It still knows which earlier ones it finished. */
    Resource forgottenOn(Resource cluster) {
        List<String> earlier = earlier();
        return earlier.isEmpty()
                ? cluster.withAnnotation(ANNOTATION, null)
                : new RollRecord(Json.object()
                                .put("version", VERSION)
                                .put("reason", earlier.get(0))
                                .put("phase", RollPhase.DONE.toString()))
                        .withList("earlier", earlier.subList(1, earlier.size()))
                        .storedOn(cluster);
    }

    private RollRecord withList(String field, List<String> values) {
        ObjectNode next = json.deepCopy();
        next.remove(field);
        return new RollRecord(values.isEmpty() ? next : next.set(field, Json.array(values, TextNode::valueOf)));
    }

    private static JsonNode parse(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        return text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
    }
}
