package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

/** Each state that a release with moves of version 1 can be killed in, as that release wrote it. */
class ReleasedMovesTest {
    private static final String HOLD =
            "{fromCluster: '%s', producer: 'fedctl', reason: 'Handover', purgeMode: 'Gracefully', suppressDeletion: true%s}";
    private static final String CONSENT = " a --accept data-left-behind";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
    # step                              | policy  | placed     | affinity | copies     | held | claim held | moving  | before     | moved-from
    drain: dependencies held            | backup  | a=4        | primary  | a=4        |      | a | | |
    drain: started                      | backup  |            | primary  | a=4        | a    | a | drain   | a=4        | away
    drain: placed anew                  | backup  | b=4        | backup   | a=4 b=4    | a    | a | drain   | a=4        | away
    drain: divided, placed anew         | divided | b=4        |          | a=2 b=4    | a    | a | drain   | a=2 b=2    | away
    drain: affinity set for a take-back | backup  | b=4        | primary  | a=4 b=4    | a    | a | drain   | a=4        | away
    drain: released                     | backup  | b=4        | backup   | b=4        |      | a | | | away
    restore: dependencies held          | backup  | b=4        | backup   | b=4        |      | b | | | away
    restore: affinity switched          | tiered   | b=4        | primary  | b=4        |      | b | | | away
    restore: started                    | backup  | a=4        | primary  | b=4        | b    | b | restore | b=4        | returning
    restore: a paced step under way     | divided | a=1 b=3    |          | b=3        |      | b | restore | b=4        | returning
    restore: between paced steps        | divided | a=1 b=3    |          | a=1 b=3    |      | b | | | returning
    restore: released                   | backup  | a=4        | primary  | a=4        |      | b | | |
    """)
    void isFinishedAndReversed(ArgumentsAccessor row) {
        for (String verb : List.of("drain", "restore")) {
            for (int seed = 0; seed < 5; seed++) {
                try (Simulation simulation = new Simulation(seed)) {
                    World world = simulation.world;
                    Template web = deployment("web", 4).placed(policy(row));
                    Template data = claim("data").following(web);
                    Stream.of(web, data).forEach(world::add);
                    world.settle();
                    killAt(row, world, web, data);

                    simulation.run(verb + CONSENT).ok();
                    world.settle();

                    BindingJson binding = world.binding(web);
                    assertThat(binding.placement())
                            .as(world::trace)
                            .isEqualTo(verb.equals("drain") ? "b=4" : home(row));
                    assertThat(binding.tasks()).isEmpty();
                    assertThat(binding.isMoving()).isFalse();
                    assertThat(binding.record("moved-from").isObject()).isEqualTo(verb.equals("drain"));
                    assertThat(world.members.get("a").volumes).containsKey(data);
                    simulation.run("restore" + CONSENT).ok();
                    assertThat(world.binding(web).placement()).isEqualTo(home(row));
                }
            }
        }
    }

    private static void killAt(ArgumentsAccessor row, World world, Template web, Template data) {
        List<ObjectNode> claimHolds = new ArrayList<>(List.of(json(HOLD, "a", "")));
        if (row.getString(6).equals("b")) {
            claimHolds.add(json(HOLD, "b", ""));
        }
        world.server.patch(data.path(), Raw.setting("spec", "gracefulEvictionTasks", claimHolds), Author.OWNER);
        if (row.getString(0).startsWith("drain")) {
            world.server.patch(
                    ApiServer.pathOf("a"),
                    json("{spec: {taints: [{key: '%s', effect: 'NoSchedule'}]}}", ClusterJson.CORDON),
                    Author.OWNER);
        }

        // The copies come to run as the row says, with the scheduler out of the way.
        world.karmada.stalled.add("scheduler");
        List<ObjectNode> copies = BindingJson.targets(row.getString(4));
        world.server.patch(web.path(), Raw.setting("spec", "clusters", copies), Author.OWNER);
        world.await(20 * Timeline.SECOND, () -> false);

        ObjectNode patch = Raw.setting("spec", "clusters", BindingJson.targets(Objects.toString(row.getString(2), "")));
        String held = row.getString(5);
        if (held != null) {
            patch.withArray("/spec/gracefulEvictionTasks")
                    .add(json(
                            HOLD,
                            held,
                            ", replicas: " + world.binding(web).scheduled().get(held)));
        }
        patch.putObject("status").put("schedulerObservingAffinityName", row.getString(3));
        patch.putObject("metadata").set("annotations", annotations(row, web));
        world.server.patch(web.path(), patch, Author.OWNER);
        world.karmada.stalled.clear();
    }

    private static ObjectNode annotations(ArgumentsAccessor row, Template web) {
        boolean divided = row.getString(1).equals("divided");
        ObjectNode record = json(
                "{version: 1, run: 'r', affinity: '%s', replicas: 4, policy: '%s', clusters: %s, left: ['a']}",
                divided ? "" : "primary",
                UUID.nameUUIDFromBytes(web.policy.placement().toString().getBytes(StandardCharsets.UTF_8)),
                sizes(home(row)));
        String away = record.toString();
        String returning = record.put("returning", true).toString();
        ObjectNode annotations = Raw.object();
        if (row.getString(9) != null) {
            annotations.put("fedctl.io/moved-from", row.getString(9).equals("away") ? away : returning);
        }
        if (row.getString(7) != null) {
            boolean homeward = row.getString(7).equals("restore");
            ObjectNode moving = json("{version: 1, before: %s, clusters: ['a']}", sizes(row.getString(8)))
                    .put("homeward", homeward)
                    .put("affinity", divided ? "" : homeward ? "backup" : "primary")
                    .put("ifReleased", homeward ? divided ? returning : "" : away)
                    .put("ifTakenBack", homeward ? away : "");
            annotations.put("fedctl.io/moving", moving.toString());
        }
        return annotations;
    }

    private static Policy policy(ArgumentsAccessor row) {
        return switch (row.getString(1)) {
            case "divided" -> Policy.on("a", "b").divided();
            case "tiered" -> Policy.A_THEN_B.divided();
            default -> Policy.A_THEN_B;
        };
    }

    private static String home(ArgumentsAccessor row) {
        return row.getString(1).equals("divided") ? "a=2 b=2" : "a=4";
    }

    private static String sizes(String placement) {
        return "{" + placement.replace(" ", ", ").replace('=', ':') + "}";
    }
}
