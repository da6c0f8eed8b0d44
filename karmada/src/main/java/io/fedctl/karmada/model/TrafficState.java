package io.fedctl.karmada.model;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION} on a Cluster: what a run has told the load balancer. It is there from the start of a run that
 * switches traffic, until the cluster is switched on and nothing moves.
 *
 * @param on the position that it has, or is being given
 */
public record TrafficState(boolean on, Stage stage) {
    public static final String ANNOTATION = "fedctl.io/traffic";

    /** That of a cluster which has no record. */
    public static final TrafficState ON = new TrafficState(true, Stage.SETTLED);

    private static final int VERSION = 1;

    /** How far a switch is. */
    public enum Stage {
        /** The command is due or has been started, so requests may go either way. */
        SWITCHING,
        /** It has succeeded, but DNS and open connections may still go the old way. */
        SWITCHED,
        SETTLED
    }

    /** One that cannot be read counts as a switch that was cut off, which lets nothing pass. */
    public static Optional<TrafficState> of(Resource cluster) {
        String text = cluster.text("metadata", "annotations", ANNOTATION);
        if (text.isEmpty()) {
            return Optional.empty();
        }
        JsonNode json = Json.tryParse(text);
        return Stream.of(Stage.values())
                .filter(stage -> json.path("version").asInt() == VERSION
                        && stage.name().equalsIgnoreCase(Json.text(json, "stage")))
                .map(stage -> new TrafficState(Json.text(json, "position").equals("on"), stage))
                .findFirst()
                .or(() -> Optional.of(new TrafficState(false, Stage.SWITCHING)));
    }

    public static String position(boolean on) {
        return on ? "on" : "off";
    }

    public boolean isSettled(boolean wanted) {
        return on == wanted && stage == Stage.SETTLED;
    }

    public String text() {
        return Json.compact(Json.object()
                .put("version", VERSION)
                .put("position", position(on))
                .put("stage", stage.name().toLowerCase(Locale.ROOT)));
    }
}
