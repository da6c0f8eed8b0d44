package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.kube.UserFiles;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people really have them, each read as the tool that owns it does. */
class RealFilesTest {
    private static final String NODE = "apiVersion: v1\nkind: Node\nmetadata: {name: w1}\n";

    @TempDir
    Path home;

    private Cli fedctl;

    @BeforeEach
    void createCli() {
        fedctl = new Cli(home);
    }

    @Test
    void prunesTheLastTaintOfAClusterfile() {
        assertThat(Fixtures.taintsOf(applied("sealer-last-taint", "Clusterfile", "--prune")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"data:", "data: ''", "data: |\n    # 10.0.0.2 key1:NoSchedule"})
    void prunesTheLastTaintOfAPlugin(String data) {
        fedctl.withStdin(
                "apiVersion: sealer.io/v1\nkind: Plugin\nmetadata: {name: c}\nspec:\n  type: TAINT\n  " + data);

        assertThat(fedctl.run(offline("sealer-last-taint/nodes.yaml") + " apply --prune -f -")
                        .ok())
                .isEqualTo("node/w1 configured (offline)\n");
    }

    @Test
    void keepsARoleLabelThatRkeLists() {
        assertThat(Json.stringMap(
                        applied("rke-listed-role-label", "cluster.yml", "").at("/metadata/labels")))
                .containsEntry("node-role.kubernetes.io/worker", "true");
    }

    @Test
    void findsAnRkeNodeByItsInternalIpOnlyUnderExternalAws() {
        assertThat(Fixtures.taintsOf(applied("rke-external-aws", "cluster.yml", "")))
                .containsExactly("gpu:NoSchedule");

        fedctl.withStdin(Checkout.read(sample("rke-external-aws/cluster.yml")).replace("external-aws", "aws"));
        assertThat(fedctl.run(offline("rke-external-aws/nodes.yaml") + " apply -f -")
                        .failed())
                .contains("not found");
    }

    @Test
    void letsTheLastOfARepeatedRkeSectionWin() {
        fedctl.withStdin(
                "nodes: [{address: gone, role: [etcd]}]\n" + Checkout.read(sample("rke-repeated-section/cluster.yml")));

        assertThat(fedctl.run(offline("rke-repeated-section/nodes.yaml") + " apply -f -")
                        .ok())
                .isEqualTo("node/w1 configured (offline)\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodes: [{address: w1, role: [worker], taints: [{key: node.kubernetes.io/unschedulable, value: cordon, effect: NoSchedule}]}]",
                "{apiVersion: sealer.io/v1, kind: Plugin, spec: {type: TAINT, data: '10.0.0.2 node.kubernetes.io/unschedulable:NoSchedule'}}",
                "{apiVersion: fedctl.io/v1, kind: TaintPlan, metadata: {name: p}, spec: {rules: [{nodes: {names: [w1]}, taints: ['node.kubernetes.io/unschedulable:NoSchedule']}]}}"
            })
    void warnsOfAControllersTaintInEveryKindOfPlan(String plan) {
        assertThat(fedctl.withStdin(plan)
                        .run(offline("rke-repeated-section/nodes.yaml") + " apply -f -")
                        .exited(0)
                        .err())
                .contains("node.kubernetes.io/unschedulable belongs to the controllers");
    }

    @ParameterizedTest
    @CsvSource({
        "clusters, cluster.karmada.io/v1alpha1, Cluster, cluster.karmada.io/unreachable:NoSchedule, true",
        "clusters, cluster.karmada.io/v1alpha1, Cluster, cluster.karmada.io/unreachable:NoExecute, false",
        "nodes, v1, Node, node.kubernetes.io/not-ready:NoExecute, true",
        "nodes, v1, Node, node.kubernetes.io/disk-pressure:NoExecute, false"
    })
    void knowsWithWhichEffectsAControllerOwnsAKey(
            String type, String apiVersion, String kind, String taint, boolean owned) {
        String file = "--in-place --offline "
                + fedctl.file("fleet", "{apiVersion: %s, kind: %s, metadata: {name: a}}".formatted(apiVersion, kind));

        assertThat(fedctl.run(file + " taint " + type + " a " + taint)
                        .exited(0)
                        .err()
                        .contains("will undo"))
                .isEqualTo(owned);
        assertThat(fedctl.run(file + " get taints --type " + type).ok().contains("<controller>"))
                .isEqualTo(owned);
    }

    @Test
    void findsAManifestWithoutANamespaceAndLeavesItWithout() {
        String policy =
                "apiVersion: policy.karmada.io/v1alpha1\nkind: PropagationPolicy\nmetadata:\n  name: web\nspec:\n  placement:\n    clusterAffinity: {}\n";
        Path file = fedctl.file("policy.yaml", policy);
        String inPlace = "--in-place --offline " + file;

        fedctl.run(inPlace + " tolerate pp/web m:NoExecute").ok();
        assertThat(file).content().contains("key: m").doesNotContain("namespace");
        fedctl.run(inPlace + " undo").ok();
        assertThat(file).hasContent(policy);
        fedctl.run(inPlace + " tolerate pp/web -n shop m:NoExecute").ok();

        fedctl.file("policy.yaml", policy.replace("name: web", "name: web\n  namespace: shop"));
        assertThat(fedctl.run(inPlace + " tolerate pp/web m:NoExecute").failed())
                .contains("not found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"True", "yes", "on", "!!bool 'true'"})
    void readsAndClearsACordonInYaml11(String value) {
        Path file = fedctl.file("node.yaml", NODE + "spec:\n  unschedulable: " + value + "\n  other: Off\n");

        assertThat(fedctl.run("--in-place --offline " + file + " uncordon node/w1")
                        .ok())
                .startsWith("node/w1 uncordoned");
        assertThat(file).hasContent(NODE + "spec:\n  other: Off\n");
    }

    @ParameterizedTest
    @CsvSource({
        "v1, node, Node",
        "v1, Ｎｏｄｅ, Node",
        "core/v1, Nodes, Node",
        "v1, Pods, Pod",
        "work.karmada.io/v1alpha2, ResourceBindings, ResourceBinding",
        "cluster.karmada.io, Cluster, Cluster",
        "karmada.io/v1alpha1, Cluster, Cluster",
        "clusters.karmada.io/v1alpha1, Clutser, Cluster",
        "cluster.x-k8s.io/v1beta1, Cluster,",
        "v1, ConfigMap,",
        "v1, Pod,",
        "cluster.open-cluster-management.io/v1beta2, ManagedClusterSet,"
    })
    void warnsOfATypeThatIsNearlyOneOfOurs(String apiVersion, String kind, String meant) {
        fedctl.withStdin(NODE + "---\n{apiVersion: %s, kind: %s, metadata: {name: a}}".formatted(apiVersion, kind));

        assertThat(fedctl.run("--offline - get nodes").exited(0).err())
                .matches(meant == null ? "" : "(?s)(?i:warning): stdin:5: .*did you mean kind " + meant + " of .*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "replicas: 2147483648",
                "clusters: [{name: a, replicas: 4294967297}]",
                "replicas: '4294967297'",
                "replicas: 1e10",
                "placement: {list: [{weight: 9223372036854775808}]}"
            })
    void refusesACountThatOverflows(String spec) {
        fedctl.withStdin("{apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: a}, spec: {"
                + spec + "}}");

        assertThat(fedctl.run("--offline - get workloads").failed())
                .contains("stdin:1: in resourcebinding a", "out of range");
    }

    @Test
    void removesTheTemporaryFileOfAKilledRunAndNoOther() throws IOException {
        Path file = fedctl.file("node.yaml", NODE);
        Path abandoned = UserFiles.createDraft(file);
        Path ofAnotherFile = UserFiles.createDraft(home.resolve("other.yaml"));

        fedctl.run("--in-place --offline " + file + " cordon node/w1").ok();

        assertThat(abandoned).doesNotExist();
        assertThat(ofAnotherFile).exists();
    }

    private JsonNode applied(String folder, String plan, String flags) {
        Path nodes = fedctl.file("nodes.yaml", Checkout.read(sample(folder + "/nodes.yaml")));
        fedctl.run("--in-place --offline " + nodes + " apply -f '" + sample(folder + "/" + plan) + "' " + flags)
                .ok();
        return Fixtures.yaml(Checkout.read(nodes));
    }

    private static String offline(String name) {
        return "--offline '" + sample(name) + "'";
    }

    private static Path sample(String name) {
        return Checkout.ROOT.resolve("cli/src/test/resources/cases/files/" + name);
    }
}
