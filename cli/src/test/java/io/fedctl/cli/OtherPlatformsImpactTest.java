package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gates and impact beyond Karmada, on files. */
class OtherPlatformsImpactTest {
    @TempDir
    Path home;

    @Test
    void letsKubeFleetsTaintsPassAGateAndSaysWhatARemovalMayDo() {
        Cli fedctl = new Cli(home);
        Path tainted = fedctl.file(
                "fleet.json",
                Fixtures.tainted("cluster.kubernetes-fleet.io/v1beta1", "MemberCluster", "m", "a:NoSchedule")
                        .toString());

        assertThat(run("cordon membercluster/m --fail-on evicted --impact", "kubefleet.json")
                        .ok())
                .contains("evict nothing")
                .doesNotContain("PickAll");
        assertThat(fedctl.run("taint memberclusters m a- --fail-on evicted --impact --offline " + tainted)
                        .ok())
                .contains("PickAll and unfilled PickN placements may now select m");
    }

    @Test
    void cannotJudgeAChangeOnKubeAdmiral() {
        Cli fedctl = new Cli(home);
        Path file = fedctl.file(
                "fleet.json",
                Fixtures.tainted("core.kubeadmiral.io/v1alpha1", "FederatedCluster", "m")
                        .toString());

        assertThat(fedctl.run("cordon fcluster/m --fail-on evicted --offline " + file)
                        .exited(3)
                        .err())
                .contains("cannot be judged");
    }

    @Test
    void showsWhatAPlacementLosesWithItsToleration() {
        JsonNode impact = run(
                        "tolerate placement/app8 -n default maintenance- --impact -o report", "../ocm/08-before.json")
                .json()
                .get("impact");

        assertThat(impact).singleElement().satisfies(each -> {
            assertThat(each.get("verdict").asText()).isEqualTo("evicted");
            assertThat(each.get("evictedFrom")).hasToString("[\"member2\"]");
        });
    }

    @Test
    void saysThatFinishedPodsGoWithTheirLogsAndNothingOfBudgets() {
        Ran ran =
                run("taint nodes n1 m:NoExecute --impact", "pods-finished.json").exited(0);

        assertThat(ran.out() + ran.err())
                .contains("app/done", "app/crashed", "with its logs")
                .doesNotContain("budgets", "replacement");
        run("taint nodes n1 m:NoExecute --fail-on stranded", "pods-finished.json")
                .exited(0);
    }

    @Test
    void doesNotBlameAChangeForAnEarlierTaintsTimer() {
        assertThat(run("taint nodes n1 m:NoSchedule --impact --fail-on evicted", "pods-timeadded.json")
                        .ok())
                .contains("stays", "2026-12-25T15:20:00Z");
    }

    @Test
    void keepsAStaticPodRunning() {
        JsonNode report = run("taint nodes w1 m:NoExecute --impact -o report", "static-pod/nodes.yaml")
                .json();

        assertThat(report.get("impact"))
                .extracting(each ->
                        List.of(each.get("name").asText(), each.get("verdict").asText()))
                .containsExactly(List.of("done", "evicted"), List.of("lb-w1", "stays"));
    }

    private Ran run(String command, String file) {
        return new Cli(home)
                .at("2026-12-25T15:00:00Z")
                .run(command + " --dry-run --offline '" + Checkout.resource("cases/faults/" + file) + "'");
    }
}
