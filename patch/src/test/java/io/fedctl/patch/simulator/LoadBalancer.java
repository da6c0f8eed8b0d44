package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;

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

    /** A move takes ready Pods from a copy. If it empties that cluster, that must be off. If it fills others, those must be on. */
    void losesPods(Copy copy, BindingJson before, Author author) {
        Command command = author.command();
        boolean told = command.has("traffic") && !command.has("only") && !command.has("skip");
        before.record("moving").path("clusters").valueStream().map(JsonNode::asText).filter(cluster -> told || !isOn(cluster)).forEach(cluster -> {
            boolean needsOn = !before.record("moving").path("clusters").toString().contains('"' + copy.member.name + '"');
            Switch last = switches.getOrDefault(cluster, new Switch(true, -LINGERS));
            if ((needsOn || cluster.equals(copy.member.name)) && (last.on() != needsOn || last.since() + LINGERS > world.time.now())) {
                world.fail("invariant 9: " + copy + " loses Pods before the traffic of " + cluster + " is " + (needsOn ? "on" : "off"));
            }
        });
    }

    /** What exit 0 promises. */
    void require(String cluster, boolean on) {
        if (isOn(cluster) != on) {
            world.fail("invariant 4: the traffic of " + cluster + " is left " + (on ? "off" : "on"));
        }
    }
}
