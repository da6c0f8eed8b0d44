package io.fedctl.api.internal.karmada.reconcile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/**
 * The annotation {@value #ANNOTATION} on a Cluster: the drain or restore that is at work there, or that was cut off.
 *
 * @param since when it began, which a later process keeps
 * @param renewed when its process last showed that it is alive, by that process's clock
 * @param permanent whether the cluster is being retired, in which case the annotation stays
 */
public record Turn(
        Move.Direction operation, String operator, String reason, Instant since, Instant renewed, boolean permanent) {
    public static final String ANNOTATION = "fedctl.io/turn";
    public static final Duration RENEWED_EVERY = Duration.ofSeconds(15);
    private static final int VERSION = 1;

    /** A cluster's turn. One that the cluster's cordon contradicts was overtaken by another tool, and does not count. */
    public static Optional<Turn> of(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        JsonNode json = text.isEmpty() ? MissingNode.getInstance() : Json.tryParse(text);
        boolean drains = Json.text(json, "operation").equals("drain");
        return Json.time(json.path("since"))
                .filter(since -> Records.version(json) == VERSION
                        && drains == cluster.taints().stream().anyMatch(MemberCluster.CORDON::sameKeyAndEffect))
                .map(since -> new Turn(
                        drains ? Move.Direction.DRAIN : Move.Direction.RESTORE,
                        Json.text(json, "operator"),
                        Json.text(json, "reason"),
                        since,
                        Json.time(json.path("renewed")).orElse(since),
                        json.path("permanent").asBoolean()));
    }

    /** A guess for people, since it compares two machines' clocks. No write depends on it. */
    public boolean looksAlive(Instant now) {
        return now.isBefore(renewed.plus(RENEWED_EVERY.multipliedBy(3)));
    }

    public Turn renewedAt(Instant at) {
        return new Turn(operation, operator, reason, since, at, permanent);
    }

    /** As it is left by a process that ends without finishing. */
    public Turn abandoned() {
        return renewedAt(Instant.EPOCH);
    }

    public String text() {
        return Json.compact(Json.object()
                .put("version", VERSION)
                .put("operation", operation.name().toLowerCase(Locale.ROOT))
                .put("operator", operator)
                .put("reason", reason)
                .put("since", since.toString())
                .put("renewed", renewed.toString())
                .put("permanent", permanent));
    }
}
