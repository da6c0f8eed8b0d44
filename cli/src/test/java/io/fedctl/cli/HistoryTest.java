package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The history, and undo. */
class HistoryTest extends OnRealServer {
    private static final String CORDON = "cluster.karmada.io/unschedulable:NoSchedule";

    @BeforeEach
    void givenClusters() {
        given(Fixtures.cluster("foo", CORDON, "a=old:NoSchedule"), Fixtures.cluster("bar"));
    }

    @Test
    void undoesItsOwnChangeAndNothingElse() {
        fedctl.run("cordon foo bar").ok();
        String cordoning = latestId();
        fedctl.run("taint clusters foo a=new:NoSchedule b:NoExecute --overwrite")
                .ok();
        someoneSets("foo", "theirs:NoSchedule", "a=new:NoSchedule", "b:NoExecute@2026-01-01T00:00:00Z", CORDON);

        assertThat(fedctl.run("undo --dry-run --diff").ok()).contains("reverted (dry run)", "+  a=old", "-  a=new");
        assertThat(fedctl.run("undo").ok()).isEqualTo("cluster/foo reverted\n");
        assertThat(fedctl.run("undo " + cordoning).ok()).isEqualTo("cluster/bar reverted\n");

        assertThat(taintsOf("foo")).containsExactlyInAnyOrder("theirs:NoSchedule", "a=old:NoSchedule", CORDON);
        assertThat(taintsOf("bar")).isEmpty();
    }

    @Test
    void reportsATaintThatSomeoneChangedSince() {
        fedctl.run("taint clusters foo bar b=mine:NoSchedule").ok();
        someoneSets("foo", "b=theirs:NoSchedule");

        Ran ran = fedctl.run("undo").exited(1);

        assertThat(ran.out()).isEqualTo("cluster/bar reverted\n");
        assertThat(ran.err()).contains("is now b=theirs:NoSchedule");
        assertThat(taintsOf("foo")).containsExactly("b=theirs:NoSchedule");
    }

    @Test
    void anUndoCanBeUndoneAndAColleagueCanUndoFromAReport() {
        Path report = fedctl.file("run.json", fedctl.run("cordon bar -o report").ok());
        fedctl.run("undo").ok();
        fedctl.run("undo").ok();
        assertThat(taintsOf("bar")).containsExactly(CORDON);

        Cli colleague = new Cli(home.resolve("colleague")).with("KUBECONFIG", plane.kubeconfig());
        assertThat(colleague.run("undo").failed()).contains("nothing to undo");
        colleague.run("undo -f " + report).ok();
        assertThat(taintsOf("bar")).isEmpty();
    }

    @Test
    void undoesNeitherADryRunNorARunOnAnotherServer() {
        Path dry = fedctl.file(
                "dry.json", fedctl.run("uncordon foo --dry-run -o report").ok());
        assertThat(fedctl.run("undo -f " + dry).failed()).contains("dry run");

        fedctl.run("cordon bar").ok();
        proxy();
        assertThat(fedctl.run("undo").failed()).contains("nothing to undo");
        assertThat(fedctl.run("undo " + latestId()).failed()).contains("another server");
    }

    @Test
    void hasTheIntentOnDiskBeforeEachWrite() {
        List<JsonNode> intents = new CopyOnWriteArrayList<>();
        proxy().always(
                        "PATCH",
                        call -> intents.add(new Cli(home)
                                .run("history " + latestId() + " -o report")
                                .json()
                                .at("/changes/0")))
                .once("PATCH", call -> someoneSets("foo", "a=theirs:NoSchedule"));

        fedctl.run("taint clusters foo a=new:NoSchedule --overwrite").ok();

        assertThat(intents).extracting(intent -> intent.get("result").asText()).containsExactly("unknown", "unknown");
        assertThat(intents.get(1).at("/before/taints/0/value").asText()).isEqualTo("theirs");
    }

    @Test
    void listsRunsByClusterAndAgePastADamagedEntry() throws IOException {
        fedctl.at("2030-01-01T00:00:00Z").run("uncordon foo --reason first").ok();
        fedctl.at("2030-01-05T00:00:00Z").run("cordon bar --reason second").ok();
        Path entry = home.resolve(".local/state/fedctl/history/20300105T000000Z-0000.json");
        fedctl.file(entry.resolveSibling("20300103T000000Z-0000.json").toString(), "{\"kind\": \"Rep");

        Ran all = fedctl.run("history --no-headers").exited(0);

        assertThat(all.out().lines())
                .hasSize(2)
                .first()
                .asString()
                .contains("admin", "karmada-apiserver", "1 cordoned", "second", "cordon bar");
        assertThat(all.err()).contains("damaged history entry 20300103T000000Z-0000");
        assertThat(fedctl.run("history --cluster foo").ok()).contains("first").doesNotContain("second");
        assertThat(fedctl.run("history --since 1d").ok()).contains("second").doesNotContain("first");
        assertThat(fedctl.run("history 20300105T000000Z-0000 -o markdown").ok()).contains("| Reason | second |");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(entry)))
                .isEqualTo("rw-------");
        assertThat(PosixFilePermissions.toString(
                        Files.getPosixFilePermissions(entry.getParent().getParent())))
                .isEqualTo("rwx------");
    }

    @Test
    void givesRunsOfTheSameInstantAnEntryEach() {
        fedctl.at("2030-01-01T00:00:00Z");

        IntStream.range(0, 6)
                .mapToObj(i -> fedctl.start("taint clusters bar t" + i + ":NoSchedule"))
                .toList()
                .forEach(run -> run.join().ok());

        assertThat(fedctl.run("history -o name").ok().lines()).hasSize(6).doesNotHaveDuplicates();
    }

    @Test
    void goesOnWithAWarningWhenTheFolderCannotBeWritten() {
        Ran ran = fedctl.with("XDG_STATE_HOME", fedctl.file("a-file", ""))
                .run("cordon bar")
                .exited(0);

        assertThat(ran.err()).contains("not recorded in the history").hasLineCount(1);
        assertThat(taintsOf("bar")).containsExactly(CORDON);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"kind\": \"Rep"})
    void aBareUndoDoesNotPassOverADamagedEntry(String content) {
        fedctl.run("cordon bar").ok();
        String older = latestId();
        fedctl.run("uncordon foo").ok();
        fedctl.file(".local/state/fedctl/history/" + latestId() + ".json", content);

        assertThat(fedctl.run("undo").failed()).contains("is damaged", "by an ID");
        assertThat(fedctl.run("undo " + older).ok()).isEqualTo("cluster/bar reverted\n");
    }

    @Test
    void aBareUndoDoesNotPassOverAnUnrecordedRun() {
        fedctl.run("cordon bar").ok();
        fedctl.with("XDG_STATE_HOME", fedctl.file("a-file", ""))
                .run("uncordon foo")
                .ok();
        fedctl.with("XDG_STATE_HOME", null);

        assertThat(fedctl.run("undo").failed()).contains("could not be recorded", "by an ID");
        fedctl.run("cordon foo").ok();
        assertThat(fedctl.run("undo").ok()).isEqualTo("cluster/foo reverted\n");
    }

    @Test
    void aBareUndoRefusesAfterTheClockSteppedBack() throws IOException {
        fedctl.at("2030-01-01T12:00:00Z").run("cordon bar").ok();
        fedctl.at("2030-01-01T11:00:00Z").run("uncordon foo").ok();

        assertThat(fedctl.at("2030-01-01T13:00:00Z").run("undo").failed()).contains("stepped back", "by an ID");
        Files.delete(home.resolve(".local/state/fedctl/order"));
        assertThat(fedctl.at("2030-01-01T11:01:00Z").run("undo").failed()).contains("stepped back");
        assertThat(taintsOf("bar")).containsExactly(CORDON);
    }

    @Test
    void asksForTheUserAlongsideASlowFirstRead() {
        FaultProxy proxy = proxy();
        proxy.once("GET", call -> Unchecked.until(() -> !proxy.userReviews().isEmpty()))
                .once("POST", call -> Unchecked.until(() -> !proxy.calls().isEmpty()));

        assertThat(fedctl.run("cordon bar -o report").json().get("user").asText())
                .isEqualTo("admin");
        assertThat(proxy.userReviews()).hasSize(1);
    }

    @Test
    void savesARunThreeTimesBeforeItsWritesHoweverManyOfThemConflict() {
        int clusters = 40;
        Map<String, String> intents = new ConcurrentHashMap<>();
        Set<String> saved = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < clusters; i++) {
            String name = "x" + i;
            int place = i;
            given(Fixtures.cluster(name));
            proxy().always("PATCH .*/" + name + "\\?", call -> {
                        String onDisk =
                                Checkout.read(home.resolve(".local/state/fedctl/history/" + latestId() + ".json"));
                        saved.add(onDisk);
                        intents.put(
                                name,
                                Json.tryParse(onDisk)
                                        .at("/changes/" + place + "/before/taints/0/value")
                                        .asText());
                    })
                    .once("PATCH .*/" + name + "\\?", call -> someoneSets(name, "a=theirs:NoSchedule"));
        }

        String names = IntStream.range(0, clusters).mapToObj(i -> "x" + i).collect(joining(" "));
        fedctl.run("taint clusters " + names + " a=new:NoSchedule --overwrite").ok();

        assertThat(saved).hasSizeLessThanOrEqualTo(3);
        assertThat(intents.values()).hasSize(clusters).containsOnly("theirs");
    }

    @Test
    void warnsOfDamageAnywhereInASmallRun() {
        JsonNode stored = Json.tryParse(Checkout.read(Checkout.resource("formats/report-v1.json")));
        String id = stored.get("id").asText();
        fedctl.file(
                ".local/state/fedctl/history/" + id + ".json",
                stored.toString().replace("\"impact\":[", "\"impact\":[no JSON"));

        assertThat(fedctl.run("history").err()).contains("damaged history entry " + id);
    }

    @Test
    void listsALargeRunWithoutReadingItsImpact() {
        String stored = Json.tryParse(Checkout.read(Checkout.resource("formats/report-v1.json")))
                .toString();
        String id = Json.tryParse(stored).get("id").asText();
        String file = ".local/state/fedctl/history/" + id + ".json";
        String large = stored.replace("\"impact\":[", "\"impact\":[" + "no JSON ".repeat(10_000));

        fedctl.file(file, large);
        assertThat(fedctl.run("history --cluster foo").ok()).contains(id, "CHG-1234");
        fedctl.file(file, large.substring(0, 50_000));
        assertThat(fedctl.run("history").err()).contains("damaged history entry");
    }

    private String latestId() {
        return new Cli(home).run("history -o name --limit 1").ok().strip();
    }
}
