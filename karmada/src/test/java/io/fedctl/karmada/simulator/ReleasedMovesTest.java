package io.fedctl.karmada.simulator;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.Samples;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.Phase;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.CsvSource;

/** Each state that a release with moves of version 1 can be killed in, as that release wrote it. */
class ReleasedMovesTest {
    private static final String HOLD =
            "[{'fromCluster':'%s','producer':'fedctl','reason':'Handover','purgeMode':'Gracefully','suppressDeletion':true%s}]";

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
                World world = killedAt(row, seed);
                Fedctl process = world.run(Fedctl.Command.plain(verb, Set.of("a"), false));
                world.settle();

                Binding web = world.server.binding("shop/web");
                assertThat(process.exit).as(() -> world.trace(60)).isEqualTo(Fedctl.Exit.DONE);
                assertThat(web.placed())
                        .as(() -> world.trace(60))
                        .isEqualTo(verb.equals("drain") ? placement("b=4") : home(row));
                assertThat(web.tasks()).isEmpty();
                assertThat(Phase.of(web)).isInstanceOf(verb.equals("drain") ? Phase.Away.class : Phase.Home.class);
                assertThat(world.members.live("shop/data", "a")).isPresent();
                assertThat(world.run(Fedctl.Command.plain("restore", Set.of("a"), false)).exit)
                        .isEqualTo(Fedctl.Exit.DONE);
                assertThat(world.server.binding("shop/web").placed()).isEqualTo(home(row));
            }
        }
    }

    private static World killedAt(ArgumentsAccessor row, int seed) {
        boolean divided = row.getString(1).equals("divided");
        World world = new World(
                seed,
                empty -> Applications.webWithClaim(
                        empty,
                        divided
                                ? "'clusterAffinity':{'clusterNames':['a','b']}," + Applications.DIVIDED
                                : Applications.BACKUP
                                        + (row.getString(1).equals("tiered") ? "," + Applications.DIVIDED : "")));
        Resource web = world.server.binding("shop/web").resource();
        String digest =
                UUID.nameUUIDFromBytes(Json.bytes(web.at("spec", "placement"))).toString();
        ObjectNode record = Json.object()
                .put("version", 1)
                .put("run", "r")
                .put("affinity", divided ? "" : "primary")
                .put("replicas", 4)
                .put("policy", digest)
                .set("clusters", home(row).toJson());
        record.putArray("left").add("a");
        String away = Json.compact(record);
        String returning = Json.compact(record.put("returning", true));
        Placement copies = placement(row.getString(4));
        String held = row.getString(5);
        web = web.with(Controllers.targets(placement(row.getString(2))), "spec", "clusters")
                .with(divided ? null : TextNode.valueOf(row.getString(3)), "status", "schedulerObservingAffinityName")
                .with(
                        held == null ? null : hold(held, ",'replicas':" + copies.on(held)),
                        "spec",
                        "gracefulEvictionTasks")
                .withAnnotation(
                        MovedFrom.ANNOTATION,
                        row.getString(9) == null ? null : row.getString(9).equals("away") ? away : returning);
        if (row.getString(7) != null) {
            boolean homeward = row.getString(7).equals("restore");
            ObjectNode moving = Json.object()
                    .put("version", 1)
                    .put("homeward", homeward)
                    .put("affinity", divided ? "" : homeward ? "backup" : "primary")
                    .put("ifReleased", homeward ? divided ? returning : "" : away)
                    .put("ifTakenBack", homeward ? away : "")
                    .set("before", placement(row.getString(8)).toJson());
            moving.putArray("clusters").add("a");
            web = web.withAnnotation(Move.ANNOTATION, Json.compact(moving));
        }
        world.edit(
                "a",
                row.getString(0).startsWith("drain") ? Karmada.CORDON.on(TaintAttribution.NONE) : Karmada.CORDON.off());
        world.members.replace("shop/web", copies);
        world.server.put(web, "user");
        Resource claim = world.server.binding("shop/data").resource();
        ArrayNode holds = hold("a", "");
        world.server.put(
                claim.with(
                        row.getString(6).equals("a") ? holds : holds.addAll(hold("b", "")),
                        "spec",
                        "gracefulEvictionTasks"),
                "user");
        return world;
    }

    private static Placement home(ArgumentsAccessor row) {
        return placement(row.getString(1).equals("divided") ? "a=2 b=2" : "a=4");
    }

    private static ArrayNode hold(String cluster, String more) {
        return (ArrayNode) Json.tryParse(HOLD.formatted(cluster, more).replace('\'', '"'));
    }

    private static Placement placement(String cell) {
        return Placement.of(Samples.words(cell).stream()
                .collect(toMap(word -> word.substring(0, 1), word -> Integer.parseInt(word.substring(2)))));
    }
}
