package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static io.fedctl.cli.testkit.OnFiles.violations;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How a roll divides a fleet into steps, and what it refuses before it starts. */
class RollPlanTest extends OnFiles {
    private static final String DRY_RUN = "roll --reason R --dry-run ";

    private static final JsonNode[] FLEET = {
        in("eu", cluster("a")),
        in("us", cluster("b")),
        in("eu", cluster("c")),
        in("us", cluster("d")),
        cluster("e"),
        web(2, "clusterAffinity: {clusterNames: [a, b]}, " + EVEN, "a: 1, b: 1", "")
    };

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --all                                      | a b c d e
            e c a                                      | e c a
            a b c d --max-unavailable 2                | a b,c d
            d e c b a --by region                      | d,b c,a e
            --all --max-unavailable 2                  | a,c b,d e
            --all --max-unavailable 5                  | a,c,d,e b
            --all --max-unavailable 2 --allow-stranded | a,c b,d e
            --all --by region                          | a,c b,d e
            --all --by region --max-unavailable 1      | a c b d e
            --all --by region --max-unavailable 5      | a,c b,d e
            """)
    void takesTogetherOnlyWhatIsAllowedAndSafe(String flags, String steps) {
        assertThat(steps(on(DRY_RUN + "-o report " + flags, FLEET).exited(0))).isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 9 - 2 9                     | --all                     | d b e a c
            wave-10 wave-9 canary 1.10 1.9 | --all                     | e d c b a
            2 1 1 2 2                      | --all --max-unavailable 5 | b,c a,d,e
            2 1 1 2 2                      | --all --by region         | c b a d e
            2 1 1 2 2                      | e d c b a                 | c b e d a
            """)
    void noStepSpansTwoStages(String waves, String flags, String steps) {
        JsonNode[] fleet = FLEET.clone();
        List<String> values = List.of(waves.split(" "));
        IntStream.range(0, values.size())
                .filter(index -> !values.get(index).equals("-"))
                .forEach(index -> fleet[index] = Fixtures.with(
                        FLEET[index].deepCopy(), "metadata: {labels: {wave: '" + values.get(index) + "'}}"));

        assertThat(steps(on(DRY_RUN + "-o report --stage-by wave " + flags, fleet)
                        .exited(0)))
                .isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --all --max-failed 1                       | 3 | needs a --max-unavailable of at least 2, and it is 1
            --all --max-failed 2 --by region           | 3 | needs a --max-unavailable of at least 3, and it is 2
            --all --max-failed=-1                      | 1 | must not be negative
            --all --stage-by wav                       | 1 | no selected cluster has the label "wav"
            --all --pause-between-stages               | 1 | only with --stage-by
            --all --time-zone Asia/Tokyo               | 1 | only with --window
            --all --window 1:00-2:00 --time-zone Tokyo | 1 | such as Europe/Berlin
            --all --window nights                      | 1 | invalid window "nights"
            --all --notify CMD                         | 1 | is a placeholder
            --all --accept-new-impact                  | 1 | name its Report with -f
            --all -- ./no-such-upgrade.sh              | 1 | there is no such executable file
            --pause                                    | 1 | nothing to pause
            --pause a                                  | 1 | takes no clusters
            --pause --abort                            | 1 | does not go with --abort
            """)
    void saysWhatIsWrongWithItsFlags(String flags, int status, String error) {
        Path fleet = fedctl.file("fleet.json", Fixtures.list(List.of(FLEET)));

        assertThat(fedctl.run(DRY_RUN + "--offline " + fleet + " " + flags)
                        .exited(status)
                        .err())
                .contains(error);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            roll b a --reason R --soak 1m   | --soak 1m --timeout 1h | 0 | cluster/b rolled (dry run)
            roll b a --reason R --soak 1m   | --soak 0               | 1 | not approved with this --soak
            roll b a --reason R             | c                      | 1 | does not go with names
            roll a --reason R --notify true | ''                     | 3 | was approved with --notify
            roll a --reason R --max-failed 1 | ''                    | 1 | would be refused, so it approves nothing
            drain a                         | ''                     | 1 | not the Report of a roll
            """)
    void carriesOutOnlyWhatAReportApproves(String planned, String flags, int status, String output) {
        Path report = fedctl.file(
                "plan.json", on(planned + " --dry-run -o report", FLEET).out());

        Ran ran = on("roll --dry-run -f " + report + " " + flags, FLEET).exited(status);

        assertThat(ran.out() + ran.err()).contains(output);
    }

    @Test
    void aWorseImpactNeedsAnotherApprovalOrIsRecordedAsAccepted() {
        Path report = fedctl.file(
                "plan.json", on(DRY_RUN + "a --allow-stranded -o report", FLEET).out());
        JsonNode[] fleet = FLEET.clone();
        fleet[5] = web(2, "clusterAffinity: {clusterNames: [a]}, " + EVEN, "a: 2", "");

        assertThat(on("roll --dry-run -f " + report, fleet).exited(3).err())
                .contains("shop/web would now be stranded", "or pass --accept-new-impact");
        JsonNode accepted = on("roll --dry-run -o report --accept-new-impact -f " + report, fleet)
                .exited(0)
                .json();
        assertThat(accepted.at("/approval/acceptNewImpact").asBoolean()).isTrue();
        assertThat(accepted.path("warnings").toString()).contains("going on under --accept-new-impact");
    }

    @ParameterizedTest
    @CsvSource({"true", "false"})
    void aClusterThatIsDownOrDrainedCountsAgainstTheLimit(boolean isDown) {
        JsonNode[] fleet = FLEET.clone();
        fleet[4] = isDown
                ? down("e")
                : cluster("e", "fedctl.io/drain:NoExecute", "cluster.karmada.io/unschedulable:NoSchedule");

        assertThat(on(DRY_RUN + "a c", fleet).exited(3).err())
                .contains("at step 1 (a), e is down or drained for another reason", "pass --max-unavailable 2");
        assertThat(steps(on(DRY_RUN + "--all --max-unavailable 2 -o report", fleet)
                        .exited(0)))
                .isEqualTo("a b c d e");
        assertThat(steps(on(DRY_RUN + "e -o report", fleet).exited(0))).isEqualTo("e");
    }

    @Test
    void judgesLaterStepsWithoutAClusterThatAColleagueKeepsClosed() {
        JsonNode[] fleet = FLEET.clone();
        fleet[0] = cluster("a", "cluster.karmada.io/unschedulable:NoSchedule");
        fleet[5] = web(2, "clusterAffinity: {clusterNames: [a, b]}, " + EVEN, "a: 2", "");

        assertThat(on(DRY_RUN + "a c", fleet).exited(0).err()).contains("cluster a is maintained but stays cordoned");
        assertThat(on(DRY_RUN + "a b", fleet).exited(3).err())
                .contains("at step 2 (b), Deployment shop/web would be stranded");
    }

    @ParameterizedTest
    @CsvSource({"'', 3", "--accept data-left-behind, 0", "--before-move true, 3"})
    void refusesToLeaveDataBehindUnasked(String flags, int status) {
        JsonNode[] fleet = {cluster("foo"), cluster("bar"), web(1, PRIMARY, "foo: 1", ""), Fixtures.yaml("""
                    apiVersion: work.karmada.io/v1alpha2
                    kind: ResourceBinding
                    metadata: {name: data-persistentvolumeclaim, namespace: shop}
                    spec:
                      resource: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: shop, name: data}
                      requiredBy: [{namespace: shop, name: web-deployment, clusters: [{name: foo}]}]
                    """)};

        String said = on(DRY_RUN + "foo " + flags, fleet).exited(status).err();
        assertThat(said.contains("--skip shop/deployment/web") && said.contains("--accept data-left-behind"))
                .isEqualTo(status == 3);
    }

    @Test
    void predictsEachStepAsItsDrainWould() throws IOException {
        List<Path> fleets = new ArrayList<>(List.of(Checkout.ROOT.resolve("examples/fleet.yaml")));
        try (Stream<Path> faults = Files.list(Checkout.resource("cases/faults"))) {
            faults.filter(Files::isRegularFile).forEach(fleets::add);
        }
        int compared = 0;
        for (Path fleet : fleets) {
            Ran roll = fedctl.run(DRY_RUN + "--all -o report --offline " + fleet);
            for (JsonNode step : roll.out().isEmpty()
                    ? Json.array()
                    : Json.tryParse(roll.out()).path("steps")) {
                String name = step.at("/clusters/0").asText();
                if (roll.err().contains("stays cordoned")) {
                    continue;
                }
                JsonNode drain =
                        Json.tryParse(fedctl.run("drain " + name + " --dry-run --impact -o report --offline " + fleet)
                                .out());
                assertThat(step.get("impact")).as(fleet + " " + name).isEqualTo(drain.get("impact"));
                compared += step.get("impact").size();
            }
        }
        assertThat(compared).isGreaterThan(50);
    }

    @Test
    void showsAnApproverTheStepsAndTheTightestRoom() {
        JsonNode[] fleet = FLEET.clone();
        fleet[0] = in("<b>\"]", cluster("a"));

        assertThat(on(DRY_RUN + "--all", fleet).ok())
                .contains("cluster/e rolled (dry run)", "5 clusters in 5 steps. Room is tightest in step 1: b pods")
                .containsPattern("2 +b +1 +0 +0 +a pods");
        assertThat(on(DRY_RUN + "--all --by region -o markdown", fleet).ok())
                .contains("```mermaid", "step1 --> step2", "Deployment shop/web")
                .doesNotContain("<b>");
        assertThat(violations(
                        "report",
                        on(DRY_RUN + "--all --by region -o report", fleet).json()))
                .isEmpty();
        assertThat(fedctl.run("roll --all --reason R --offline " + home.resolve("fleet.json") + " -- true")
                        .failed())
                .contains("a roll needs a server");
    }

    @Test
    void readsTheRecordsOfTheFirstRelease() {
        String fleet = " --offline " + Checkout.resource("formats/roll-v1.yaml");

        assertThat(fedctl.run("status" + fleet).ok())
                .contains(
                        "alice's roll \"CHG-1\" is at step 2 of 3 (b is checking), with 1 of 3 clusters done",
                        "alice (process 7 on jump), has been silent since 2026-12-25T11:00:00Z",
                        "fedctl roll b c --reason CHG-1 --soak 10m -- COMMAND");
        Ran rest = fedctl.run("roll -l env=prod --reason CHG-1 --dry-run -o report" + fleet)
                .exited(0);
        assertThat(steps(rest)).isEqualTo("b c");
        assertThat(rest.err()).contains("because bob has cordoned it");
        assertThat(fedctl.run("roll a --reason CHG-0 --dry-run" + fleet).ok())
                .isEqualTo("cluster/a unchanged (dry run)\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fedctl.io/roll        | {"version": 2} | rolled by a later fedctl
            fedctl.io/roll        | nonsense       | kubectl annotate cluster a fedctl.io/roll-
            fedctl.io/taint-notes | {"version": 2} | could not tell its own cordon
            """)
    void refusesAClusterWhoseRecordsItCannotRead(String annotation, String text, String error) {
        ObjectNode cluster = cluster("a");
        cluster.withObject("/metadata/annotations").put(annotation, text);

        assertThat(on(DRY_RUN + "a", cluster, FLEET[1], FLEET[5]).failed()).contains(error);
    }

    private static String steps(Ran report) {
        return report.json()
                .get("steps")
                .valueStream()
                .map(step -> String.join(",", Json.strings(step.get("clusters"))))
                .collect(joining(" "));
    }

    private static ObjectNode in(String region, ObjectNode cluster) {
        cluster.withObject("/spec").put("region", region);
        return cluster;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nonsense                                                              | is damaged
            {"version": 1, "phase": "checking"}                                   | is damaged
            {"version": 1, "reason": "R", "phase": "checking", "flags": "--soak"} | is damaged
            {"version": 2}                                                        | rolled by a later fedctl
            """)
    void statusListsARecordThatItCannotRead(String record, String why) {
        ObjectNode cluster = cluster("a");
        cluster.withObject("/metadata/annotations").put("fedctl.io/roll", record);

        assertThat(on("status", cluster, FLEET[1], FLEET[5]).ok()).contains("unreadable-notes  Cluster a", why);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[--novel, flag]", "[--soak]", "[--soak, soon]", "[--accept, novel-risk]"})
    void goesOnWithNoRollWhoseFlagsItCannotRead(String flags) {
        ObjectNode cluster = cluster("a");
        cluster.withObject("/metadata/annotations")
                .put(
                        "fedctl.io/roll",
                        Fixtures.yaml("{version: 1, reason: R, phase: checking, flags: " + flags + "}")
                                .toString());

        assertThat(on("roll a --reason R --dry-run", cluster, FLEET[1], FLEET[5])
                        .failed())
                .contains("that this fedctl cannot read", "fedctl roll --abort --reason R");
    }
}
