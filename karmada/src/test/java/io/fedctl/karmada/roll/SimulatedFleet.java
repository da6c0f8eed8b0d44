package io.fedctl.karmada.roll;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.Samples;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Clusters on a server that takes only locked writes, with a virtual clock. It checks a roll's invariants at each write. */
final class SimulatedFleet implements Inventory {
    static final String REASON = "CHG-1";

    final NavigableMap<String, Resource> clusters = new TreeMap<>();
    final List<String> trace = new ArrayList<>();
    final Set<String> maintained = new HashSet<>();
    final Set<String> cordonedByColleague = new HashSet<>();
    final int limit;
    Instant now = Instant.EPOCH;

    private final Set<String> recordedAsMaintained = new HashSet<>();
    private final Map<String, List<String>> drivers = new HashMap<>();

    SimulatedFleet(int size, int limit) {
        this.limit = limit;
        IntStream.range(0, size)
                .mapToObj(index -> "c" + index)
                .forEach(name -> clusters.put(
                        name,
                        Samples.resource("{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: "
                                + name + "}, spec: {}}")));
    }

    Roll read() {
        return new Roll(REASON, List.copyOf(clusters.values()));
    }

    Resource get(String name) {
        return requireNonNull(clusters.get(name));
    }

    @Override
    public List<Resource> list(ResourceType type) {
        return type.equals(Cluster.TYPE) ? List.copyOf(clusters.values()) : List.of();
    }

    /** False on a conflict. */
    boolean write(String driver, Resource before, Resource after) {
        String name = before.name();
        if (!get(name).equals(before)) {
            return false;
        }
        clusters.put(name, after.with(TextNode.valueOf(Integer.toString(trace.size())), "metadata", "resourceVersion"));
        Roll roll = read();
        trace.add(now.getEpochSecond() + "s: " + driver + " leaves " + name + " " + roll.phase(name) + " "
                + after.taints());
        List<String> past = drivers.computeIfAbsent(name, unused -> new ArrayList<>());
        if (!past.contains(driver)) {
            past.add(driver);
        }
        assertThat(past)
                .as("a driver that was replaced writes nothing more")
                .last()
                .isEqualTo(driver);
        if (roll.phase(name).compareTo(RollPhase.MAINTAINING) > 0) {
            assertThat(maintained)
                    .as("only a command that succeeded is recorded")
                    .contains(name);
            recordedAsMaintained.add(name);
        }
        assertThat(cordonedByColleague)
                .as("a colleague's cordon stays")
                .allMatch(each -> Karmada.CORDON.isOn(get(each)));
        assertThat(roll.where(RollPhase::isUnderWay)).as("the limit holds").hasSizeLessThanOrEqualTo(limit);
        return true;
    }

    void startCommand(String driver, String name) {
        trace.add(now.getEpochSecond() + "s: " + driver + " starts the command on " + name);
        assertThat(Cluster.DRAIN.isAmong(get(name).taints()))
                .as("a command runs only on a drained cluster")
                .isTrue();
        assertThat(recordedAsMaintained)
                .as("a command that is recorded as done is not run again")
                .doesNotContain(name);
    }

    void colleagueCordons(String name, String user, String reason) {
        trace.add(now.getEpochSecond() + "s: " + user + " cordons " + name + " " + reason);
        clusters.put(
                name,
                Karmada.CORDON
                        .on(new TaintAttribution(() -> user, now, reason, null, ""))
                        .apply(get(name))
                        .after());
        cordonedByColleague.add(name);
    }
}
