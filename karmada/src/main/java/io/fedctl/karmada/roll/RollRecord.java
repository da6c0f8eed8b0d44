package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.report.RollLogJson;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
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

    /** The moment at which the driver of a term began a phase, or set the cluster aside as {@value #FAILED}. */
    record Mark(String phase, int term, Instant at) {}

    public static final String ANNOTATION = "fedctl.io/roll";

    static final String FAILED = "failed";

    private static final int VERSION = 1;
    private static final int MOST_EARLIER = 5;
    private static final int MOST_UNHEALTHY = 200;
    private static final int LONGEST_CAUSE = 500;

    /** Of each list that tells the roll's course. All of a Cluster's annotations must fit into 256 KiB. */
    private static final int MOST_ENTRIES = 100;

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

    /** As much of a cause as a record has room for. */
    public static String brief(String cause) {
        return cause.length() <= LONGEST_CAUSE ? cause : cause.substring(0, LONGEST_CAUSE) + "...";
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

    /** The stage of its step; empty for none. */
    public String stage() {
        return Json.text(json, "stage");
    }

    /** Why the roll has gone on without the cluster, which stays in its phase; empty if it has not. */
    public Optional<String> failure() {
        return Optional.ofNullable(json.path(FAILED).path("why").textValue());
    }

    /** Whether it was set aside by an earlier driver than the one that has it now. */
    boolean awaitsRetry() {
        return failure().isPresent() && json.path(FAILED).path("term").asInt() < header().term();
    }

    /** Who has asked the driver to end after the step in hand. */
    Optional<String> pausedBy() {
        return Optional.ofNullable(json.path("pausedBy").textValue());
    }

    /** The step after which the roll last paused; 0 if this record knows of none. */
    int pausedAfter() {
        return json.path("pausedAfter").asInt();
    }

    /** When the window opens for which the driver last waited. */
    public Optional<Instant> waitsUntil() {
        return Json.time(json.path("waitsUntil"));
    }

    /** Its place among the names that the roll was given, from 1; 0 if a selector chose it. */
    int place() {
        return json.path("place").asInt();
    }

    List<Mark> marks() {
        return json.path("marks")
                .valueStream()
                .flatMap(mark -> Json.time(mark.path("at"))
                        .map(at -> new Mark(
                                Json.text(mark, "phase"), mark.path("term").asInt(), at))
                        .stream())
                .toList();
    }

    /** Those of the drivers that had their lease on this cluster. */
    List<RollLog.Session> sessions() {
        return RollLogJson.sessions(json.path("drivers"));
    }

    List<DataCopy> copies() {
        return RollLogJson.copies(json.path("copies"));
    }

    /** The process that alone may change this record. Anybody may ask for a pause. */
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
        RollRecord marked = phase == RollPhase.PENDING ? next : next.marked(phase.toString(), now);
        return phase == RollPhase.DONE ? marked.without("unhealthy") : marked;
    }

    RollRecord marked(String phase, Instant now) {
        JsonNode mark = Json.object()
                .put("phase", phase)
                .put("term", header().term())
                .put("at", now.truncatedTo(ChronoUnit.SECONDS).toString());
        return withLatest("marks", Stream.concat(json.path("marks").valueStream(), Stream.of(mark)));
    }

    RollRecord failed(String why, Instant now) {
        return with(FAILED, Json.object().put("why", brief(why)).put("term", header().term()))
                .marked(FAILED, now);
    }

    RollRecord retried(Instant now) {
        return without(FAILED).in(phase().resumed(), now);
    }

    RollRecord pausedBy(String user) {
        return with("pausedBy", TextNode.valueOf(user));
    }

    RollRecord unpaused() {
        return without("pausedBy");
    }

    RollRecord pausedAfter(int step) {
        return with("pausedAfter", IntNode.valueOf(step));
    }

    RollRecord waitingUntil(Optional<Instant> time) {
        return time.map(until -> with("waitsUntil", TextNode.valueOf(until.toString())))
                .orElseGet(() -> without("waitsUntil"));
    }

    RollRecord inPlace(int place) {
        return place == 0 ? this : with("place", IntNode.valueOf(place));
    }

    RollRecord with(RollLog.Session session) {
        return withLatest(
                "drivers",
                Stream.concat(sessions().stream().filter(each -> each.term() != session.term()), Stream.of(session))
                        .map(RollLogJson::toJson));
    }

    RollRecord with(DataCopy copy) {
        return withLatest("copies", merged(copies(), List.of(copy)).stream().map(RollLogJson::toJson));
    }

    /** Each stop of a workload once, as it was last heard of. */
    static List<DataCopy> merged(List<DataCopy> earlier, List<DataCopy> later) {
        return Stream.concat(earlier.stream(), later.stream())
                .collect(toMap(
                        copy -> List.of(copy.workload(), copy.stopped()),
                        copy -> copy,
                        (first, second) -> second,
                        LinkedHashMap::new))
                .values()
                .stream()
                .sorted(comparing(DataCopy::stopped))
                .toList();
    }

    /** Whether the two are the same, but for a pause that somebody has asked for. */
    boolean isSameProgressAs(RollRecord other) {
        return unpaused().json.equals(other.unpaused().json);
    }

    RollRecord inStep(int step, int steps, String stage, List<String> unhealthy) {
        RollRecord numbered = new RollRecord(json.deepCopy().put("step", step).put("steps", steps));
        return (stage.isEmpty() ? numbered : numbered.with("stage", TextNode.valueOf(stage)))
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
        return values.isEmpty() ? without(field) : with(field, Json.array(values, TextNode::valueOf));
    }

    private RollRecord withLatest(String field, Stream<JsonNode> entries) {
        List<JsonNode> all = entries.toList();
        return with(field, Json.array(all.subList(Math.max(0, all.size() - MOST_ENTRIES), all.size()), entry -> entry));
    }

    private RollRecord with(String field, JsonNode value) {
        return new RollRecord(json.deepCopy().set(field, value));
    }

    private RollRecord without(String field) {
        return new RollRecord(json.deepCopy().without(field));
    }

    private static JsonNode parse(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        return text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
    }
}
