package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Nodes, as kubectl treats them and further. */
class NodesTest extends OnRealServer {
    @BeforeEach
    void givenANode() {
        given(withHostname("n1", "Web-1"));
    }

    @Test
    void printsAndStoresWhatKubectlDoes() {
        given(Fixtures.node("n2"));
        for (String change : List.of(
                "a=1:PreferNoSchedule b:NoExecute",
                "a=2:PreferNoSchedule --overwrite",
                "c:NoSchedule b-",
                "a:PreferNoSchedule-")) {
            assertThat(fedctl.run("taint nodes n1 " + change).ok())
                    .isEqualTo(plane.kubectl("taint nodes n2 " + change).ok().replace("n2", "n1"));
            assertThat(storedNode("n1").get("spec")).isEqualTo(storedNode("n2").get("spec"));
        }
    }

    @Test
    void cordonsByTheFieldAndUndoesIt() {
        assertThat(fedctl.run("cordon --all --type no").ok()).isEqualTo("node/n1 cordoned\n");
        assertThat(storedNode("n1").at("/spec/unschedulable").asBoolean()).isTrue();
        assertThat(fedctl.run("get nodes").ok()).containsPattern("n1 +Unknown +yes");

        fedctl.run("undo").ok();
        assertThat(storedNode("n1").get("spec")).isEmpty();
    }

    @Test
    void findsANodeByItsHostnameUnlessTwoHaveIt() {
        assertThat(fedctl.run("cordon node/WEB-1 node/n1").ok()).isEqualTo("node/n1 cordoned\n");

        given(withHostname("n2", "web-1"));
        assertThat(fedctl.run("uncordon node/web-1").failed()).contains("2 nodes: n1, n2");
    }

    @Test
    void excusesAMissingNodeOnlyWhenAsked() {
        assertThat(fedctl.run("taint nodes gone a-").failed()).contains("nodes \"gone\" not found");
        assertThat(fedctl.run("taint nodes gone a- --ignore-not-found")).isEqualTo(new Ran(0, "", ""));
    }

    @Test
    void waitsForANodeThatHasNotJoinedYet() {
        assertThat(fedctl.run("wait nodes late --for=ready --timeout 0").failed())
                .contains("has not joined");
        FaultProxy proxy = proxy();
        CompletableFuture<Ran> wait = fedctl.start("wait nodes late --for=ready");
        Unchecked.until(() -> proxy.calls().size() > 1);

        given(Fixtures.with(withHostname("n2", "LATE"), "status: {conditions: [{type: Ready, status: 'True'}]}"));

        assertThat(wait.join().ok()).isEqualTo("node/n2 ready\n");
    }

    @Test
    void reachesAMembersNodesThroughKarmadasProxy() {
        String prefix = ControlPlane.CLUSTERS + "/edge/proxy";
        proxy().always("", call -> call.rewrite(prefix, ""));

        fedctl.run("cordon node/n1 --member edge").ok();

        assertThat(proxy().calls()).hasSize(2).allMatch(call -> call.target().startsWith(prefix + "/api/v1/nodes/n1"));
        assertThat(fedctl.run("cordon node/n1 --member edge --dry-run=server").failed())
                .contains("Karmada's proxy refuses dry runs");
        assertThat(proxy().calls()).hasSize(2);
        assertThat(fedctl.run("undo").failed()).contains("nothing to undo");
        assertThat(fedctl.run("undo --member edge").ok()).isEqualTo("node/n1 reverted\n");
    }

    @Test
    void listsThePodsThatATaintEvictsAndWhen() {
        Map.of(
                        "now",
                        "",
                        "later",
                        "{key: m, operator: Exists, effect: NoExecute, tolerationSeconds: 60}",
                        "never",
                        "{operator: Exists}")
                .forEach((name, toleration) -> plane.create("""
                apiVersion: v1
                kind: Pod
                metadata: {name: %s, namespace: default}
                spec: {nodeName: n1, containers: [{name: c, image: i, env: [{name: A, value: s3cret}]}], tolerations: [%s]}
                """.formatted(name, toleration)));

        Ran ran = fedctl.at("2030-01-01T00:00:00Z")
                .run("taint nodes n1 m:NoExecute --dry-run --impact -o report")
                .exited(0);

        assertThat(ran.json().findValuesAsText("verdict")).containsExactly("evicted", "evicted-later", "stays");
        assertThat(ran.json().at("/impact/1/evictsAt").asText()).isEqualTo("2030-01-01T00:01:00Z");
        assertThat(ran.err()).contains("disruption budgets");
        assertThat(fedctl.run("snapshot --type nodes").ok())
                .contains("tolerationSeconds")
                .doesNotContain("s3cret");
    }

    @Test
    void deletesForGoodButNotInADryRun() {
        assertThat(fedctl.run("delete nodes n1 --dry-run=server").ok()).isEqualTo("node/n1 deleted (server dry run)\n");
        assertThat(fedctl.run("delete nodes n1").ok()).isEqualTo("node/n1 deleted\n");

        assertThat(plane.get(ControlPlane.NODES).get("items")).isEmpty();
        assertThat(fedctl.run("undo").failed()).contains("cannot be undone");
    }

    @Test
    void sparesANodeThatJoinedAgainMeanwhile() {
        proxy().once("DELETE", call -> {
            plane.delete(ControlPlane.NODES + "/n1");
            given(Fixtures.node("n1"));
        });

        assertThat(fedctl.run("delete node/n1").failed()).contains("replaced");
        assertThat(plane.get(ControlPlane.NODES).get("items")).hasSize(1);
    }

    private static ObjectNode withHostname(String name, String hostname) {
        return Fixtures.with(Fixtures.node(name), "metadata: {labels: {kubernetes.io/hostname: " + hostname + "}}");
    }
}
