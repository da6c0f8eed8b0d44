package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** The base of named scenarios: the real product on the simulator's world, with the oracle watching every write. */
abstract class Scenario {
    static final List<String> CORDONED = List.of(ClusterJson.CORDON);
    static final List<String> DRAINED = List.of(ClusterJson.DRAIN, ClusterJson.CORDON);

    /** It decides only how long the controllers and the members take, so no scenario should depend on it. */
    private static final long SEED = Long.getLong("fedctl.timing", 0);

    final Simulation simulation = new Simulation(SEED);
    final World world = simulation.world;
    final Faults faults = simulation.faults;
    final Scripts scripts = simulation.scripts;
    final Member a = world.members.get("a");
    final Member b = world.members.get("b");
    final Member c = world.members.get("c");

    @AfterEach
    void requireEveryInvariant() {
        simulation.close();
        world.check();
    }

    /** Creates these, and waits until they run. */
    void given(Template... templates) {
        Stream.of(templates).forEach(world::add);
        world.settle();
    }

    /** The same for a divided workload whose replicas stand as {@code a=5 b=3}. */
    void given(Template workload, String placement) {
        world.add(workload);
        edit(workload, Raw.setting("spec", "clusters", BindingJson.targets(placement)));
        world.settle();
    }

    Fedctl start(String command) {
        return simulation.start(command);
    }

    Fedctl run(String command) {
        return simulation.run(command);
    }

    void pass(Duration time) {
        world.await(time.toMillis(), () -> false);
    }

    void until(BooleanSupplier condition) {
        assertThat(world.await(60 * Timeline.MINUTE, condition))
                .as(world::trace)
                .isTrue();
    }

    /** Patches a binding, as its owner would. */
    void edit(Template template, JsonNode patch) {
        world.server.patch(template.path(), patch, Author.OWNER);
    }

    /** Patches a Cluster, as a colleague with another tool would. */
    void edit(Member member, String patch) {
        world.server.patch(member.path(), json(patch), Author.OWNER);
    }

    /** As {@code a=2 b=1}. */
    String placement(Template template) {
        return world.binding(template).placement();
    }

    /** The clusters where a task keeps its old copy. */
    List<String> held(Template template) {
        return world.binding(template).held();
    }

    List<String> taints(Member member) {
        return member.cluster().taintKeys();
    }

    /** Every binding's spec. */
    List<JsonNode> specs() {
        return world.templates.stream()
                .map(template -> world.binding(template).spec())
                .toList();
    }

    /** The requests of a process that were meant to write. */
    List<String> writesOf(Fedctl process) {
        return faults.seen.stream()
                .filter(request -> request.run() == process.run && request.isWrite())
                .map(Faults.Request::line)
                .toList();
    }
}
