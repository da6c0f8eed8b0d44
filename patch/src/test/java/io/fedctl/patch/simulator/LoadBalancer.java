package io.fedctl.patch.simulator;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** A balancer that knows clusters and no workloads, as {@code --traffic} switches it, and invariant 9. */
final class LoadBalancer {
    /** How long open connections last after a switch. It is every command's {@code --traffic-wait}. */
    static final long LINGERS = 2 * Timeline.SECOND;

    private record Switch(boolean on, long since) {}

    private final World world;
    private final Map<String, Switch> switches = new HashMap<>();

    LoadBalancer(World world) {
        this.world = world;
    }

    void set(String cluster, boolean on) {
        if (isOn(cluster) != on) {
            world.log(() -> "the traffic of " + cluster + " is " + (on ? "on" : "off"));
            switches.put(cluster, new Switch(on, world.time.now()));
        }
    }

    boolean isOn(String cluster) {
        return !switches.containsKey(cluster) || switches.get(cluster).on();
    }

    /**
     * A move takes ready Pods from a copy. A cluster that it empties must be off, and one that it fills must be on. A partial run
     * switches nothing, so it may only take what gets no requests, unless the user sees to those.
     */
    void losesPods(Copy copy, BindingJson before, Command command) {
        JsonNode move = before.record("moving");
        Set<String> clusters =
                move.path("clusters").valueStream().map(JsonNode::asText).collect(toSet());
        boolean partial = command.has("traffic") && (command.has("only") || command.has("skip"));
        boolean served = copy.template.needs.stream().anyMatch(need -> need.kind == Template.Kind.SERVICE);
        boolean needsOn = move.path("operation").asText().equals("drain")
                == move.path("back").asBoolean();
        if (clusters.contains(copy.member.name) == needsOn
                || (partial && (!served || command.has("before-release") || command.accepts("under-traffic")))) {
            return;
        }
        for (String cluster : needsOn ? clusters : Set.of(copy.member.name)) {
            Switch last = switches.getOrDefault(cluster, new Switch(true, -LINGERS));
            if ((command.has("traffic") || !last.on())
                    && (last.on() != needsOn || last.since() + LINGERS > world.time.now())) {
                world.fail("invariant 9: " + copy + " loses Pods before the traffic of " + cluster + " is "
                        + (needsOn ? "on" : "off"));
            }
        }
    }

    /** What exit 0 promises. */
    void require(String cluster, boolean on) {
        if (isOn(cluster) != on) {
            world.fail("invariant 4: the traffic of " + cluster + " is left " + (on ? "off" : "on"));
        }
    }
}
