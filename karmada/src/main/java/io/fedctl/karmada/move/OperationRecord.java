package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.WorkloadPattern;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION} on a Cluster: the drain or restore that is at work there, or that was cut off.
 *
 * @param since when it began, which a later process keeps
 * @param renewed when its process last showed that it is alive, by that process's clock; empty once it has ended
 * @param permanent whether the cluster is being retired, in which case the annotation stays when it is done
 */
public record OperationRecord(
        Move.Direction operation,
        String operator,
        String reason,
        List<String> only,
        List<String> skip,
        boolean permanent,
        Steering steering,
        Instant since,
        Optional<Instant> renewed,
        boolean done) {
    /**
     * What a run that goes on with it must do as well.
     *
     * @param hooks those that it had. Their commands are never stored
     * @param accepted only for the command that {@code status} prints; no run takes its consent from here
     */
    public record Steering(Duration minReady, Duration waitForJobs, Set<Hook.Point> hooks, List<String> accepted) {
        public static final Steering NONE = new Steering(Duration.ZERO, Duration.ZERO, Set.of(), List.of());

        private static Steering fromJson(JsonNode json) {
            List<String> hooks = Json.strings(json.path("hooks"));
            return new Steering(
                    Duration.ofMillis(Math.max(0, json.path("minReadyMillis").asLong())),
                    Duration.ofMillis(Math.max(0, json.path("waitForJobsMillis").asLong())),
                    Stream.of(Hook.Point.values())
                            .filter(point -> hooks.contains(point.toString()))
                            .collect(toSet()),
                    Json.strings(json.path("accept")));
        }

        private ObjectNode toJson() {
            ObjectNode json = Json.object()
                    .put("minReadyMillis", minReady.toMillis())
                    .put("waitForJobsMillis", waitForJobs.toMillis());
            json.set(
                    "hooks",
                    Records.names(hooks.stream().map(Hook.Point::toString).toList()));
            return json.set("accept", Records.names(accepted));
        }
    }

    public static final String ANNOTATION = "fedctl.io/turn";
    public static final Duration RENEWED_EVERY = Duration.ofSeconds(15);
    private static final int VERSION = 1;

    /** That of a run which begins now. */
    public static OperationRecord of(Move.Direction operation, MoveRequest request, Instant now) {
        MoveSettings options = request.options();
        return new OperationRecord(
                operation,
                request.operator(),
                request.attribution().reason(),
                request.scope().only().stream().map(WorkloadPattern::toString).toList(),
                request.scope().skip().stream().map(WorkloadPattern::toString).toList(),
                operation == Move.Direction.DRAIN && options.permanent(),
                new Steering(
                        options.minReady(),
                        options.waitForJobs(),
                        options.hooks(),
                        request.accepted().words()),
                now,
                Optional.of(now),
                false);
    }

    /** A cluster's turn. One that the cluster's cordon contradicts was overtaken by another tool, and does not count. */
    public static Optional<OperationRecord> of(Resource cluster) {
        return stored(cluster)
                .filter(turn -> (turn.operation == Move.Direction.DRAIN)
                        == cluster.taints().stream().anyMatch(Cluster.CORDON::sameKeyAndEffect));
    }

    public static Optional<OperationRecord> stored(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        return Json.time(json.path("since"))
                .filter(since -> Records.version(json) == VERSION)
                .map(since -> new OperationRecord(
                        Json.text(json, "operation").equals("drain") ? Move.Direction.DRAIN : Move.Direction.RESTORE,
                        Json.text(json, "operator"),
                        Json.text(json, "reason"),
                        Json.strings(json.path("only")),
                        Json.strings(json.path("skip")),
                        json.path("permanent").asBoolean(),
                        Steering.fromJson(json),
                        since,
                        Json.time(json.path("renewed")),
                        json.path("done").asBoolean()));
    }

    /** A guess for people, since it compares two machines' clocks. No write depends on it. */
    public boolean looksAlive(Instant now) {
        return renewed.filter(at -> now.isBefore(at.plus(RENEWED_EVERY.multipliedBy(3))))
                .isPresent();
    }

    public boolean isSameRun(OperationRecord other) {
        return operation == other.operation && operator.equals(other.operator) && since.equals(other.since);
    }

    public OperationRecord continuing(OperationRecord earlier) {
        return new OperationRecord(
                operation,
                operator,
                reason.isEmpty() ? earlier.reason : reason,
                only,
                skip,
                permanent,
                steering,
                earlier.since,
                renewed,
                false);
    }

    public OperationRecord renewedAt(Instant at) {
        return new OperationRecord(
                operation, operator, reason, only, skip, permanent, steering, since, Optional.of(at), false);
    }

    /** As it is left by a process that ends without finishing. */
    public OperationRecord abandoned() {
        return new OperationRecord(
                operation, operator, reason, only, skip, permanent, steering, since, Optional.empty(), false);
    }

    public OperationRecord finished() {
        return new OperationRecord(
                operation, operator, reason, only, skip, permanent, steering, since, Optional.empty(), true);
    }

    /** As {@code alice's drain of foo (CHG-1), begun at 2026-12-25T10:15:00Z}. */
    public String describe(String cluster) {
        return operator + "'s " + operation + " of " + cluster + (reason.isEmpty() ? "" : " (" + reason + ")")
                + ", begun at " + since.truncatedTo(ChronoUnit.SECONDS);
    }

    /** The arguments of the command that goes on with it. A hook is never stored, so the user must add that. */
    public List<String> arguments(String cluster) {
        return Stream.of(
                        Stream.of(cluster),
                        only.stream().flatMap(pattern -> Stream.of("--only", pattern)),
                        skip.stream().flatMap(pattern -> Stream.of("--skip", pattern)),
                        permanent ? Stream.of("--permanent") : Stream.<String>empty(),
                        steering.hooks().stream()
                                .filter(Hook.Point.COPY_DATA::equals)
                                .map(Hook.Point::toString),
                        steering.accepted().stream().flatMap(word -> Stream.of("--accept", word)))
                .flatMap(words -> words)
                .toList();
    }

    public String text() {
        ObjectNode json = Json.object()
                .put("version", VERSION)
                .put("operation", operation.toString())
                .put("operator", operator)
                .put("reason", reason)
                .put("since", since.toString())
                .put("permanent", permanent)
                .put("done", done);
        renewed.ifPresent(at -> json.put("renewed", at.toString()));
        if (!steering.equals(Steering.NONE)) {
            json.setAll(steering.toJson());
        }
        json.set("only", Json.array(only, TextNode::valueOf));
        return Json.compact(json.set("skip", Json.array(skip, TextNode::valueOf)));
    }
}
