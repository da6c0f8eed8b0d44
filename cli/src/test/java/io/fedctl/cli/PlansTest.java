package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Taints as code. */
class PlansTest extends OnRealServer {
    private static final String EXAMPLES = "'" + Checkout.path("examples/plans") + "'";

    @BeforeEach
    void givenTheExample() {
        givenExampleFleet();
    }

    @Test
    void repairsTheDriftOfEveryExampleInOneWriteAnObject() {
        someoneSets("baz", "incident:NoExecute", "legacy:NoSchedule", "dedicated=old:NoSchedule");
        FaultProxy proxy = proxy();
        assertThat(fedctl.run("diff -f " + EXAMPLES).exited(1).out())
                .contains("+  dedicated=gpu:NoSchedule", "-  legacy:NoSchedule", "+  disk: ssd");

        assertThat(fedctl.run("apply -f " + EXAMPLES).ok().lines())
                .hasSize(6)
                .allMatch(line -> line.endsWith(" configured"));

        assertThat(proxy.calls("PATCH")).hasSize(6);
        assertThat(taintsOf("baz")).containsExactly("dedicated=gpu:NoSchedule", "incident:NoExecute");
        assertThat(nodeTaints("control-1"))
                .containsExactly(
                        "node-role.kubernetes.io/etcd=true:NoExecute",
                        "node-role.kubernetes.io/controlplane=true:NoSchedule");
        assertThat(nodeTaints("worker-1"))
                .containsExactlyInAnyOrder("storage=ceph:NoSchedule", "ingress=public:PreferNoSchedule");
        assertThat(nodeTaints("worker-3")).containsExactly("spot=true:PreferNoSchedule");
        assertThat(storedNode("worker-1")
                        .at("/metadata/annotations")
                        .get("rke.cattle.io/external-ip")
                        .asText())
                .isEqualTo("203.0.113.3");

        proxy.calls().clear();
        assertThat(fedctl.run("apply --prune -f " + EXAMPLES).ok().lines())
                .allMatch(line -> line.endsWith(" unchanged"));
        assertThat(fedctl.run("diff -f " + EXAMPLES).ok()).isEmpty();
        assertThat(proxy.methods()).containsOnly("GET");
    }

    @Test
    void prunesOnlyWhatThisPlanAdded() {
        apply("other", "{clusters: {names: [foo]}, taints: [others:NoSchedule]}", "")
                .ok();
        apply(
                        "mine",
                        "{clusters: {names: [foo, bar]}, taints: [a:NoSchedule, b:NoSchedule, dedicated=payments:NoSchedule]}, {nodes: {names: [worker-1]}, taints: [a:NoSchedule]}",
                        "")
                .ok();
        String smaller = "{clusters: {names: [foo]}, taints: [b:NoSchedule]}";

        assertThat(apply("mine", smaller, "").ok()).isEqualTo("cluster/foo unchanged\n");
        apply("mine", smaller, "--prune").ok();

        assertThat(taintsOf("foo"))
                .containsExactly("b:NoSchedule", "others:NoSchedule", "dedicated=payments:NoSchedule");
        assertThat(taintsOf("bar")).isEmpty();
        assertThat(nodeTaints("worker-1")).isEmpty();
    }

    @Test
    void takesValuesAsTypedAndUndoesALabelAtATime() {
        JsonNode before = storedNode("worker-1").at("/metadata/labels");
        apply(
                        "p",
                        "{nodes: {hostnames: [WORKER-1]}, unschedulable: true, labels: {a: true, b: 007, c: 1.10, node-role.kubernetes.io/worker: null}}",
                        "")
                .ok();
        assertThat(storedNode("worker-1").at("/metadata/labels"))
                .isEqualTo(Fixtures.yaml("{a: 'true', b: '007', c: '1.10', kubernetes.io/hostname: worker-1}"));
        plane.kubectl("label node worker-1 theirs=1").ok();

        fedctl.run("undo").ok();

        assertThat(storedNode("worker-1").at("/metadata/labels")).isEqualTo(((ObjectNode) before).put("theirs", "1"));
        assertThat(storedNode("worker-1").get("spec")).isEmpty();
    }

    @Test
    void followsRanchersDriftRule() {
        plane.kubectl("label node worker-1 control-1 disk=mine x.kubernetes.io/rack=mine")
                .ok();

        apply(
                        "p",
                        "{nodes: {names: [worker-1, control-1]}, labelPolicy: rancher, labels: {disk: ssd, fresh: v, x.kubernetes.io/rack: r1}, annotations: {owner: ops}}",
                        "")
                .ok();

        assertThat(Json.stringMap(storedNode("worker-1").at("/metadata/labels")))
                .containsAllEntriesOf(Map.of("disk", "mine", "fresh", "v", "x.kubernetes.io/rack", "r1"));
        assertThat(storedNode("worker-1").at("/metadata/annotations/owner").asText())
                .isEqualTo("ops");
        assertThat(Json.stringMap(storedNode("control-1").at("/metadata/labels")))
                .doesNotContainKey("fresh")
                .containsEntry("x.kubernetes.io/rack", "mine");
    }

    @Test
    void writesNothingWhenRulesDisagreeOrANameIsMissing() {
        String fine = "{clusters: {names: [bar]}, taints: [a=1:NoSchedule]}, ";

        assertThat(apply("p", fine + "{clusters: {selector: env=prod}, taints: [a=2:NoSchedule]}", "")
                        .failed())
                .contains("disagree about taint a=1:NoSchedule on cluster bar");
        assertThat(apply("p", fine + "{clusters: {names: [nope]}}", "").failed())
                .contains("stdin:4: cluster \"nope\" not found");
        assertThat(apply("p", "{clusters: {names: [foo]}, taints: [a:NoExecute]}", "--fail-on evicted")
                        .status())
                .isEqualTo(3);
        assertThat(taintsOf("bar")).isEmpty();
        assertThat(apply("p", "{clusters: {selector: env=none}}, {nodes: {addresses: [10.9.0.0/16]}}", "")
                        .exited(0)
                        .err())
                .contains("matches no cluster", "matches no node");
    }

    @Test
    void givesAnRkeWorkerItsRoleAndKeepsTheFilesKeysToItself() {
        fedctl.run("apply -f " + EXAMPLES).ok();
        fedctl.withStdin("""
                ssh_key: s3cret
                nodes:
                - {address: 10.0.0.2, hostname_override: Control-1, role: [worker, etcd], ssh_key: s3cret,
                   taints: [{key: node-role.kubernetes.io/etcd, effect: NoExecute}, {key: k, value: 1, effect: NoSchedule}, {key: k, value: 2, effect: NoSchedule}]}
                """);

        Ran ran = fedctl.run("apply -f - -o report").exited(0);

        assertThat(nodeTaints("control-1")).containsExactly("k=1:NoSchedule");
        assertThat(Json.stringMap(storedNode("control-1").at("/metadata/labels")))
                .containsOnlyKeys(
                        "kubernetes.io/hostname", "node-role.kubernetes.io/worker", "node-role.kubernetes.io/etcd");
        assertThat(ran.err()).contains("stdin:4", "is ignored");
        assertThat(ran.out() + ran.err()).doesNotContain("s3cret");
    }

    private Ran apply(String name, String rules, String flags) {
        return fedctl.withStdin("apiVersion: fedctl.io/v1\nkind: TaintPlan\nmetadata: {name: " + name
                        + "}\nspec: {rules: [" + rules + "]}\n")
                .run("apply -f - " + flags);
    }

    private static List<String> nodeTaints(String name) {
        return Fixtures.taintsOf(storedNode(name));
    }
}
