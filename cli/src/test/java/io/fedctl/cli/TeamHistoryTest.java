package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Ref;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.history.TeamHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The history on the control plane. A colleague has another home folder, and reaches the server at another address. */
class TeamHistoryTest extends OnRealServer {
    private static final String VARIABLE = "FEDCTL_HISTORY_NAMESPACE";

    private String namespace;
    private Cli colleague;

    @BeforeEach
    void givenATeam() {
        namespace = "history-" + Long.toString(System.nanoTime(), 36);
        plane.kubectl("create namespace " + namespace).ok();
        given(Fixtures.cluster("a"), Fixtures.cluster("b"));
        proxy();
        fedctl.with(VARIABLE, namespace);
        colleague = new Cli(home.resolve("colleague"))
                .with("KUBECONFIG", plane.kubeconfig())
                .with(VARIABLE, namespace);
    }

    @Test
    void showsAndUndoesAColleaguesRunButNeverUnasked() {
        JsonNode report = colleague.run("cordon a --reason INC-9 -o report").json();
        colleague.run("cordon b --reason other").ok();
        colleague.run("uncordon b --dry-run").ok();
        String id = report.get("id").asText();

        assertThat(fedctl.run("history --cluster a --since 7d --context test --no-headers")
                        .ok())
                .hasLineCount(1)
                .contains(id, "admin", "INC-9");
        assertThat(proxy().calls()).anyMatch(call -> call.target().contains("object.fedctl.io%2Fa"));
        assertThat(fedctl.run("history -o report " + id).json()).isEqualTo(report);
        assertThat(fedctl.run("undo").failed()).contains("nothing to undo");
        assertThat(fedctl.run("undo " + id).ok()).isEqualTo("cluster/a reverted\n");
        assertThat(colleague.run("history -o name").ok()).hasLineCount(3);
        assertThat(fedctl.run("history -o name --history-namespace ''").ok()).hasLineCount(1);
    }

    @Test
    void restoresAndVerifiesWhatAColleaguesTaintEvicted() {
        String binding = "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/web-deployment";
        given(Fixtures.binding("web", 8, "{replicaScheduling: {replicaSchedulingType: Divided}}", "{a: 4, b: 4}"));
        String id = colleague
                .run("taint clusters a m:NoExecute -o report")
                .json()
                .get("id")
                .asText();
        plane.patch(binding, Fixtures.yaml("spec: {clusters: [{name: b, replicas: 8}]}"));
        someoneSets("a");

        assertThat(fedctl.run("verify " + id).out()).containsPattern("shop/web +- +b=8 +b=8");
        assertThat(fedctl.run("restore a --dry-run --impact").ok()).containsPattern("shop/web +b=8 +a=4,b=4");
        assertThat(fedctl.run("restore a --dry-run --history-namespace ''").ok())
                .contains("unchanged");
    }

    @Test
    void storesAReportThatIsLargerThanAnObjectMayBe() {
        byte[] noise = new byte[2 << 20];
        new Random(1).nextBytes(noise);
        String longName = "n".repeat(70);
        List<Report.Entry> changes = IntStream.range(0, 200)
                .mapToObj(i -> new Report.Entry(
                        new Ref(Node.TYPE, "", longName + i),
                        "",
                        Result.UNCHANGED,
                        Transition.NONE,
                        MissingNode.getInstance(),
                        ""))
                .toList();
        Report large =
                report("20300101T000000Z-0001", changes, Base64.getEncoder().encodeToString(noise));
        store(large, report("20300101T000000Z-0002", changes.subList(0, 1), ""));

        assertThat(fedctl.run("history -o name --cluster " + longName + 0).ok()).hasLineCount(2);
        assertThat(proxy().calls()).allMatch(call -> call.target().contains("history%3Drun"));
        assertThat(fedctl.run("history -o report " + large.id())
                        .json()
                        .at("/warnings/0")
                        .asText())
                .isEqualTo(large.warnings().get(0));
    }

    @Test
    void opensWhatAReleaseStored() {
        plane.kubectl("create -n " + namespace + " -f " + Checkout.resource("formats/team-history-v1.json"))
                .ok();

        assertThat(fedctl.run("history -o json")
                        .json()
                        .at("/items/0/approval/user")
                        .asText())
                .isEqualTo("auditor");
    }

    @Test
    void passesOverARunOfALaterVersion() {
        plane.create("{apiVersion: v1, kind: ConfigMap, data: {version: '2'}, metadata: {name: later, namespace: "
                + namespace + ", labels: {fedctl.io/history: run, fedctl.io/run: 20300101T000000Z-0001}}}");
        colleague.run("cordon a").ok();

        Ran ran = fedctl.run("history -o name");
        assertThat(ran.ok()).hasLineCount(1);
        assertThat(ran.err()).contains("upgrade fedctl");
    }

    @Test
    void aFailureToStoreOrListIsAWarning() {
        proxy().always("configmaps", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("cordon a").exited(0).err())
                .contains("Warning: this run is not stored in the team's history");
        Ran list = fedctl.run("history -o name");
        assertThat(list.ok()).hasLineCount(1);
        assertThat(list.err()).contains("only your own runs are known");
    }

    @Test
    void storesARunThatIsInterruptedOrThatTheLaptopCannotRecord() {
        proxy().once("PATCH", call -> fedctl.interrupt());
        fedctl.run("cordon a b --parallel 1").exited(130);
        fedctl.with("XDG_STATE_HOME", fedctl.file("a-file", ""))
                .run("uncordon a")
                .ok();

        assertThat(colleague.run("history").ok()).contains("1 cordoned, 1 skipped", "1 uncordoned");
    }

    @Test
    void showsADrainThatIsUnderWayAndThenHowItEnded() {
        given(Fixtures.binding("web", 2, "{replicaScheduling: {replicaSchedulingType: Divided}}", "a: 2"));
        CompletableFuture<Ran> drain = fedctl.start("drain a");
        Unchecked.until(() -> colleague.run("history").ok().contains("drain a"));

        fedctl.interrupt();
        drain.join().exited(130);

        assertThat(colleague.run("history -o json").json().get("items"))
                .singleElement()
                .asString()
                .contains("interrupted");
    }

    @Test
    void prunesByTheServersClockAndNothingElseInTheNamespace() {
        plane.kubectl("create configmap other -n " + namespace).ok();
        colleague.run("cordon a").ok();
        fedctl.advance(Duration.ofDays(2));

        assertThat(fedctl.run("history --prune 1d").ok()).isEmpty();
        assertThat(fedctl.run("history --prune 0 --cluster b").failed()).contains("age alone");
        Unchecked.until(() -> fedctl.run("history --prune 0").ok().contains("deleted"));
        assertThat(plane.kubectl("get configmaps -o name -n " + namespace).ok()).isEqualTo("configmap/other\n");
    }

    private static Report report(String id, List<Report.Entry> changes, String warning) {
        return new Report(
                id,
                Instant.EPOCH,
                "ops",
                new Origin("", "https://elsewhere", false, ""),
                DryRun.NONE,
                List.of("cordon"),
                "",
                changes,
                null,
                List.of(warning),
                "",
                List.of(),
                null,
                RecordedOptions.NONE,
                List.of(),
                List.of(),
                List.of(),
                null);
    }

    private void store(Report... reports) {
        ConnectionOptions options = ConnectionOptions.DEFAULTS.with(
                ConnectionOptions.Flag.KUBECONFIG, plane.kubeconfig().toString());
        try (TeamHistory team = new TeamHistory(namespace, Optional::empty, () -> ApiServerFleet.connect(options))) {
            Stream.of(reports).forEach(report -> team.store(report, 1));
        }
    }
}
