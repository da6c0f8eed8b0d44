package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an auditor sees, signs, and has applied. */
class DryRunTest extends OnRealServer {
    private static final String EVICT = "taint clusters foo maintenance:NoExecute ";
    private static final String DEDICATED = "dedicated=payments:NoSchedule";

    @BeforeEach
    void givenTheExample() {
        givenExampleFleet();
    }

    @Test
    void aClientDryRunOnlyReads() {
        FaultProxy proxy = proxy();

        String out = fedctl.run(EVICT + "--dry-run --diff --impact").ok();

        assertThat(out)
                .startsWith("cluster/foo tainted (dry run)\n")
                .contains("\n+  maintenance:NoExecute\n", "STRANDED", "not Karmada's default");
        assertThat(proxy.methods()).containsOnly("GET");
        assertThat(fedctl.run("history").ok()).isEmpty();
    }

    @Test
    void aServerDryRunIsAdmittedButNotStored() {
        FaultProxy proxy = proxy();

        assertThat(fedctl.run(EVICT + "--dry-run=server").ok()).isEqualTo("cluster/foo tainted (server dry run)\n");

        assertThat(proxy.calls("PATCH"))
                .singleElement()
                .matches(call -> call.target().contains("dryRun=All"));
        assertThat(taintsOf("foo")).containsExactly(DEDICATED);
    }

    @Test
    void keepsMachineOutputCleanOfTheDiffAndTheImpact() {
        Ran ran = fedctl.run(EVICT + "--dry-run --diff --impact -o json");

        assertThat(Fixtures.taintsOf(ran.json())).containsExactly("maintenance:NoExecute", DEDICATED);
        assertThat(ran.err()).contains("+  maintenance", "Impact:");
        assertThat(fedctl.run(EVICT + "--dry-run -o patch").json().at("/spec/taints"))
                .hasSize(2);
        assertThat(Fixtures.objects(
                        fedctl.run("cordon foo bar --dry-run -o yaml").ok()))
                .hasSize(2);
    }

    @Test
    void keepsUsersTextFromBecomingMarkupOrEscapeCodes() {
        String reason = "a|b <img> [x](y)\n# h ``` \033[2J";

        String markdown = fedctl.run(List.of("cordon", "foo", "--reason", reason, "-o", "markdown"))
                .ok();

        assertThat(markdown)
                .contains("| Reason | a\\|b \\<img\\> \\[x\\](y)\\\\n\\# h", "````sh", "````diff")
                .doesNotContain("\n# h", "\033");
        assertThat(fedctl.run("get taints foo").ok() + fedctl.run("history").ok())
                .contains("\\u001b[2J")
                .doesNotContain("\033", "\n# h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--fail-on evicted", "--fail-on stranded", "--fail-on stranded --dry-run"})
    void aGateRefusesWithNothingWritten(String gate) {
        Ran ran = fedctl.run(EVICT + gate).exited(3);

        assertThat(ran.out()).contains("payments/ledger").doesNotContain("cluster/foo tainted");
        assertThat(ran.err()).contains("refused", "Nothing was written");
        assertThat(taintsOf("foo")).containsExactly(DEDICATED);
    }

    @Test
    void aGatePassesWhatItDoesNotNameButNeverTheUnknown() {
        assertThat(fedctl.run("taint clusters bar a:NoExecute --fail-on stranded")
                        .ok())
                .isEqualTo("cluster/bar tainted\n");
        assertThat(fedctl.run("taint clusters foo a:NoExecute --fail-on stranded")
                        .exited(3)
                        .err())
                .contains("payments/fraud cannot be judged");
    }

    @Test
    void aGateJudgesAgainWhenTheTaintsChangeUnderIt() {
        given(Fixtures.binding(
                "pair",
                1,
                "{clusterAffinity: {clusterNames: [bar, spare]}, replicaScheduling: {replicaDivisionPreference: Aggregated}}",
                "bar: 1"));
        given(Fixtures.cluster("spare"));
        proxy().once("PATCH", call -> {
            someoneSets("spare", "theirs:NoSchedule");
            someoneSets("bar", "theirs:NoSchedule");
        });

        assertThat(fedctl.run("taint clusters bar a:NoExecute --fail-on stranded")
                        .exited(3)
                        .err())
                .contains("shop/pair would be stranded");

        assertThat(taintsOf("bar")).containsExactly("theirs:NoSchedule");
    }

    @Test
    void unreadableBindingsAreAnErrorAndNothingIsWritten() {
        proxy().always("/resourcebindings", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run(EVICT + "--impact").failed()).contains("Forbidden");
        assertThat(taintsOf("foo")).containsExactly(DEDICATED);
    }

    @Test
    void warnsOfAPolicyThatWillUndoTheEdit() {
        plane.create("""
                apiVersion: policy.karmada.io/v1alpha1
                kind: ClusterTaintPolicy
                metadata: {name: keep}
                spec:
                  addOnConditions: [{conditionType: Ready, operator: In, statusValues: ["True"]}]
                  taints: [{key: dedicated, effect: NoSchedule}]
                """);

        assertThat(fedctl.run("taint clusters foo dedicated- --dry-run --impact")
                        .exited(0)
                        .err())
                .contains("ClusterTaintPolicy keep will put dedicated:NoSchedule back");
        assertThat(fedctl.run("cordon foo --dry-run --impact").exited(0).err()).isEmpty();
    }

    @Test
    void appliesWhatWasApprovedFromASnapshotAndKeepsLaterTaints() {
        Path snapshot = fedctl.file("fleet.yaml", fedctl.run("snapshot -o yaml").ok());
        Path change = approve(EVICT + "dedicated- --reason CHG-1 --ttl 4h --offline " + snapshot);
        someoneSets("foo", "later:NoSchedule", DEDICATED);

        assertThat(fedctl.run("apply -f " + change).ok()).isEqualTo("cluster/foo configured\n");

        assertThat(taintsOf("foo")).containsExactly("maintenance:NoExecute", "later:NoSchedule");
        assertThat(fedctl.run("get taints foo -o wide").ok()).contains("admin", "CHG-1");
        assertThat(fedctl.run("get taints foo").ok()).containsPattern("admin +(3h59m|4h) +CHG-1");
        assertThat(fedctl.run("apply -f " + change).ok()).isEqualTo("cluster/foo unchanged\n");
    }

    @Test
    void appliesNothingIfOneClusterHasMovedOn() {
        Path change = approve("taint clusters bar foo dedicated=new:NoSchedule --overwrite");
        someoneSets("foo", "dedicated=theirs:NoSchedule");

        assertThat(fedctl.run("apply -f " + change).failed()).contains("is now dedicated=theirs:NoSchedule");
        assertThat(taintsOf("bar")).isEmpty();
    }

    @Test
    void appliesNothingToAnotherServerOrAnotherObject() {
        Path change = approve("cordon bar");
        plane.delete(ControlPlane.CLUSTERS + "/bar");
        given(Fixtures.cluster("bar"));
        assertThat(fedctl.run("apply -f " + change).failed()).contains("uid");

        Path again = approve("cordon bar");
        proxy();
        assertThat(fedctl.run("apply -f " + again).failed()).contains("another server");
        assertThat(taintsOf("bar")).isEmpty();
    }

    @Test
    void checksTheTaintsOfAnEditedReportBeforeAnyWrite() {
        Path edited =
                fedctl.file("edited.json", Checkout.read(approve("cordon bar")).replace("NoSchedule", "noschedule"));

        assertThat(fedctl.run("apply --dry-run -f " + edited).failed()).contains("did you mean NoSchedule");
    }

    @Test
    void aRefusedReportApprovesNothing() {
        Path refused = fedctl.file(
                "change.json",
                fedctl.run(EVICT + "--dry-run --fail-on evicted -o report")
                        .exited(3)
                        .out());

        assertThat(fedctl.run("apply -f " + refused).failed()).contains("a gate refused");
    }

    @Test
    void showsWhatRunsWhereAndWhatIsPending() {
        someoneSets("foo", "maintenance:NoExecute@2030-01-01T00:00:00Z");

        String table =
                fedctl.at("2030-01-01T00:20:00Z").run("get workloads foo").ok();

        assertThat(table)
                .hasLineCount(7)
                .containsPattern("web +3 +due: does not tolerate")
                .containsPattern("payouts +2 +in 40m")
                .containsPattern("probe +1 +<none>");
    }

    private Path approve(String change) {
        return fedctl.file(
                "change.json", fedctl.run(change + " --dry-run -o report").ok());
    }
}
