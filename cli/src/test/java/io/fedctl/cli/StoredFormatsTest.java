package io.fedctl.cli;

import static io.fedctl.cli.testkit.OnFiles.violations;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files in {@code formats/} were written by a release. They are never edited: every later one must read them. */
class StoredFormatsTest {
    private static final String SNAPSHOT = " --offline '" + Checkout.resource("formats/snapshot-v1.json") + "'";
    private static final String EXAMPLE = " --offline '" + Checkout.path("examples/fleet.yaml") + "'";

    @TempDir
    Path home;

    @Test
    void opensAReportWholeFromTheHistory() {
        String stored = Checkout.read(Checkout.resource("formats/report-v1.json"));
        String id = Json.tryParse(stored).get("id").asText();
        Cli fedctl = new Cli(home);
        fedctl.file(".local/state/fedctl/history/" + id + ".json", stored);

        assertThat(fedctl.run("history " + id + " -o report").json()).isEqualTo(Json.tryParse(stored));
        assertThat(fedctl.run("undo --diff" + SNAPSHOT).ok()).contains("-  maintenance=true:NoExecute");
    }

    @Test
    void opensASnapshot() {
        assertThat(new Cli(home).run("get workloads" + SNAPSHOT).ok())
                .containsPattern("foo +payments +StatefulSet +ledger +3 +due");
    }

    @Test
    void judgesASnapshotAsOfItsOwnTime() {
        assertThat(new Cli(home)
                        .at("2030-01-01T00:00:00Z")
                        .run("status" + SNAPSHOT)
                        .ok())
                .contains("maintenance=true:NoExecute")
                .doesNotContain("eviction-off", "expired-taint");
    }

    @Test
    void opensNotes() {
        ObjectNode cluster = Fixtures.cluster("foo", "maintenance=true:NoExecute");
        cluster.withObject("/metadata/annotations")
                .put("fedctl.io/taint-notes", Checkout.read(Checkout.resource("formats/notes-v1.json")));

        assertThat(new Cli(home)
                        .withStdin(cluster.toString())
                        .run("get taints -o wide --offline -")
                        .ok())
                .contains("2026-12-25T12:16:58Z", "admin", "2026-12-25T16:16:58Z", "CHG-1234");
    }

    @ParameterizedTest
    @ValueSource(strings = {"moves-v1.yaml", "moves-v2.yaml"})
    void opensAFinishedMoveAndOneThatIsUnderWay(String file) {
        JsonNode impact = new Cli(home)
                .run("restore a --dry-run --impact -o report --offline '" + Checkout.resource("formats/" + file) + "'")
                .exited(0)
                .json()
                .get("impact");

        assertThat(impact.findValues("after"))
                .containsExactly(Fixtures.yaml("{a: 3, b: 1}"), Fixtures.yaml("{a: 3, b: 1}"));
        assertThat(impact.findValuesAsText("why"))
                .containsExactly(
                        "returns to where it was before run 20261225T101500Z-3f9a",
                        "its unfinished drain is taken back");
    }

    @Test
    void opensWhatARollHadEvicted() {
        JsonNode impact = new Cli(home)
                .run("restore a --dry-run --impact -o report --offline '" + Checkout.resource("formats/evicted-v1.yaml")
                        + "'")
                .exited(0)
                .json()
                .get("impact");

        assertThat(impact.findValues("after")).containsExactly(Fixtures.yaml("{a: 3, b: 1}"));
    }

    @Test
    void opensACopyItsVolumesAndATrafficSwitch() {
        String line = "status --offline '" + Checkout.resource("formats/copy-v1.yaml") + "' -o ";
        Cli fedctl = new Cli(home).at("2026-12-25T11:00:00Z");

        JsonNode status = fedctl.run(line + "json").json();

        assertThat(OnFiles.violations("status", status)).isEmpty();
        assertThat(status.get("problems")
                        .valueStream()
                        .map(each -> each.get("type").asText() + " "
                                + each.get("name").asText() + ": "
                                + each.get("fix").asText()))
                .containsExactly(
                        "stopped-for-copy db: fedctl drain a --copy-data",
                        "switched-off c: fedctl restore c --traffic CMD",
                        "moving a: fedctl drain a --copy-data",
                        "partial-copy queue: karmadactl describe persistentvolumeclaim/data-queue-0 -n shop --operation-scope members --cluster c");
        assertThat(status.toString())
                .contains(
                        "from a to b, since 2026-12-25T10:16:00Z, and no run is at work",
                        "an older copy of the data on b",
                        "traffic of a is switched off")
                .doesNotContain("with what was written to them");
        assertThat(fedctl.run(line + "prometheus").out()).contains("fedctl_problems{type=\"stopped-for-copy\"} 1");
    }

    @Test
    void opensTheCopiesOfAReport() {
        String stored = Checkout.read(Checkout.resource("formats/report-v1-copies.json"));
        String show = "history " + Json.tryParse(stored).get("id").asText();
        Cli fedctl = new Cli(home);
        fedctl.file(
                ".local/state/fedctl/history/" + Json.tryParse(stored).get("id").asText() + ".json", stored);

        assertThat(fedctl.run(show + " -o report").json()).isEqualTo(Json.tryParse(stored));
        assertThat(OnFiles.violations("report", Json.tryParse(stored))).isEmpty();
        assertThat(fedctl.run(show).ok())
                .containsPattern("StatefulSet shop/db +data-db-0 +a +b +5Gi +5.1Gi +4.2s +verified");
        assertThat(fedctl.run(show + " -o markdown").ok())
                .contains("Paused: StatefulSet shop/db for 4.2s.", "| data-db-0 | a | b | 5Gi |");
    }

    @Test
    void opensATurn() {
        assertThat(new Cli(home)
                        .at("2026-12-25T11:00:00Z")
                        .run("status -o json --offline '" + Checkout.resource("formats/moves-v2.yaml") + "'")
                        .ok())
                .contains(
                        "ops's drain of a (CHG-1234), begun at 2026-12-25T10:15:00Z, has stopped unfinished",
                        "fedctl drain a --only shop");
    }

    @Test
    void opensAPlan() {
        assertThat(new Cli(home)
                        .run("diff -f '" + Checkout.resource("formats/taintplan-v1.yaml") + "'" + EXAMPLE)
                        .exited(1)
                        .out())
                .contains("+  dedicated=gpu:NoSchedule", "+  compliance: pci");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "taint clusters foo nope maintenance:NoExecute --impact --ttl 1h",
                "drain foo",
                "tolerate pp/web -n shop a:NoExecute --seconds 1"
            })
    void everyReportFitsItsSchema(String command) {
        ObjectNode report =
                (ObjectNode) new Cli(home).run(command + " -o report" + EXAMPLE).json();

        assertThat(violations("report", report)).isEmpty();
        assertThat(violations("report", report.put("dryRun", "perhaps"))).isNotEmpty();
    }

    @Test
    void theExamplePlanFitsItsSchema() {
        ObjectNode plan = Fixtures.yaml(Checkout.read(Checkout.ROOT.resolve("examples/plans/pools.yaml")));

        assertThat(violations("taintplan", plan)).isEmpty();
        assertThat(violations("taintplan", plan.put("unknown", 1))).isNotEmpty();
    }
}
