package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Open Cluster Management, KubeFleet and KubeAdmiral, and tolerations. */
class FederationsTest extends OnRealServer {
    private static final String OCM = "cluster.open-cluster-management.io";
    private static final String MANAGED = "/apis/" + OCM + "/v1/managedclusters/";

    @ParameterizedTest
    @CsvSource({
        OCM + "/v1, ManagedCluster, mcl, NoSelect, fedctl.io/cordon:NoSelectIfNew",
        "cluster.kubernetes-fleet.io/v1beta1, MemberCluster, memberclusters, NoSchedule, cordon-key=cordon-value:NoSchedule",
        "core.kubeadmiral.io/v1alpha1, FederatedCluster, federatedclusters.core.kubeadmiral.io, PreferNoSchedule, fedctl.io/cordon:NoSchedule"
    })
    void taintsCordonsPlansAndUndoes(String apiVersion, String kind, String type, String effect, String cordon) {
        JsonNode cluster = plane.create(Fixtures.tainted(apiVersion, kind, "m"));
        Supplier<List<String>> taints = () -> Fixtures.taintsOf(plane.get(ControlPlane.collectionOf(cluster) + "/m"));

        assertThat(fedctl.run("taint " + type + " m a=1:" + effect).ok())
                .isEqualTo(kind.toLowerCase(Locale.ROOT) + "/m tainted\n");
        fedctl.run("cordon " + type + "/m").ok();
        assertThat(taints.get()).containsExactly(cordon, "a=1:" + effect);

        fedctl.withStdin(
                        "{apiVersion: fedctl.io/v1, kind: TaintPlan, metadata: {name: p}, spec: {rules: [{clusters: {type: %s, names: [m]}, taints: ['a=2:%s'], unschedulable: false}]}}"
                                .formatted(type, effect))
                .run("apply -f -")
                .ok();
        assertThat(taints.get()).containsExactly("a=2:" + effect);

        fedctl.run("undo").ok();
        Path snapshot =
                fedctl.file("fleet.json", fedctl.run("snapshot --type " + type).ok());
        assertThat(fedctl.run("get " + type + " --offline " + snapshot).ok()).contains(cordon + ",a=1:" + effect);
        assertThat(fedctl.run("get clusters --offline " + snapshot).failed()).contains("it has the type");
    }

    @Test
    void sendsOnlyWhatOcmsWebhookAccepts() {
        given(Fixtures.tainted(
                OCM + "/v1",
                "ManagedCluster",
                "m",
                "kept:NoSelect@2026-01-01T00:00:00Z",
                "a=1:NoSelect@2026-01-01T00:00:00Z"));
        FaultProxy proxy = proxy();

        assertThat(fedctl.run("taint mcl m a=1:PreferNoSelect").failed()).contains("one taint a key");
        fedctl.run(List.of("taint", "mcl", "m", "a=any: text:PreferNoSelect", "--overwrite"))
                .ok();
        fedctl.run("undo").ok();

        assertThat(proxy.calls("PATCH"))
                .extracting(call -> Fixtures.taintsOf(call.body()))
                .containsExactly(
                        List.of("a=any: text:PreferNoSelect", "kept:NoSelect@2026-01-01T00:00:00Z"),
                        List.of("kept:NoSelect@2026-01-01T00:00:00Z", "a=1:NoSelect"));
    }

    @Test
    void tellsKubeFleetsTaintsApartByValueAndKeepsToItsLimit() {
        given(Fixtures.tainted("cluster.kubernetes-fleet.io/v1beta1", "MemberCluster", "m", "a=1:NoSchedule"));

        fedctl.run("taint memberclusters m a=2:NoSchedule").ok();
        assertThat(Fixtures.taintsOf(fedctl.run("taint memberclusters m a=1:NoSchedule- -o json")
                        .json()))
                .containsExactly("a=2:NoSchedule");

        String hundred =
                IntStream.range(0, 100).mapToObj(i -> " k" + i + ":NoSchedule").collect(joining());
        assertThat(fedctl.run("taint memberclusters m --dry-run" + hundred).failed())
                .contains("at most 100");
        assertThat(fedctl.run("cordon membercluster/m --fail-on evicted").ok()).contains("membercluster/m cordoned");
    }

    @Test
    void predictsOcmsDecisionsAndTheTolerationThatKeepsThem() {
        given(
                Fixtures.tainted(OCM + "/v1", "ManagedCluster", "m"),
                Fixtures.with(
                        Fixtures.tainted(OCM + "/v1", "ManagedCluster", "spare"), "metadata: {labels: {spare: x}}"));
        placement("moves", "numberOfClusters: 1");
        placement(
                "pinned",
                "predicates: [{requiredClusterSelector: {labelSelector: {matchExpressions: [{key: spare, operator: DoesNotExist}]}}}]");
        placement(
                "waits",
                "numberOfClusters: 1, tolerations: [{key: x, operator: Exists, tolerationSeconds: 60}, {operator: Exists, tolerationSeconds: 600}]");
        String command = "taint mcl m x:NoSelect --dry-run --impact -o report";

        JsonNode impact = fedctl.at("2030-01-01T00:00:00Z").run(command).json().get("impact");

        assertThat(impact.valueStream()
                        .map(each -> Stream.of("name", "verdict", "after", "stranded", "evictsAt")
                                .map(field -> each.path(field).toString())
                                .collect(joining(" "))
                                .replace("\"", "")
                                .strip()))
                .containsExactly(
                        "pinned evicted {} true",
                        "moves evicted {spare:0} false",
                        "waits evicted-later {m:0} false 2030-01-01T00:10:00Z");
        assertThat(fedctl.run(Json.strings(impact.at("/0/remedy"))).ok()).isEqualTo("placement/pinned configured\n");
        assertThat(fedctl.run(command).json().at("/impact/2/verdict").asText()).isEqualTo("stays");
        fedctl.run("cordon mcl/m --fail-on evicted").ok();
        assertThat(Fixtures.taintsOf(plane.get(MANAGED + "m"))).hasSize(1);
    }

    @Test
    void addsUpdatesAndRemovesATolerationAndUndoesEach() {
        givenExampleFleet();
        Supplier<JsonNode> tolerations =
                () -> plane.get("/apis/policy.karmada.io/v1alpha1/namespaces/shop/propagationpolicies/web")
                        .at("/spec/placement/clusterTolerations");
        JsonNode original = tolerations.get();
        String tolerate = "tolerate pp/web -n shop ";

        assertThat(fedctl.run(tolerate + "m=1:NoExecute --seconds 60 --diff").ok())
                .contains("propagationpolicy/web configured", "+  m=1:NoExecute for 60s");
        assertThat(fedctl.run(tolerate + "m=1:NoExecute --seconds 60").ok())
                .isEqualTo("propagationpolicy/web unchanged\n");
        fedctl.run(tolerate + "m=1:NoExecute --seconds 90").ok();
        assertThat(tolerations.get())
                .containsExactly(
                        Fixtures.yaml(
                                "{key: m, operator: Equal, value: '1', effect: NoExecute, tolerationSeconds: 90}"),
                        original.get(0));

        fedctl.run("undo").ok();
        assertThat(tolerations.get().at("/0/tolerationSeconds").asInt()).isEqualTo(60);
        fedctl.run(tolerate + "m- absent-").ok();
        assertThat(tolerations.get()).isEqualTo(original);
    }

    private static void placement(String name, String spec) {
        plane.create("""
                {apiVersion: %1$s/v1beta1, kind: Placement, metadata: {name: %2$s, namespace: apps}, spec: {%3$s, prioritizerPolicy: %4$s}}
                ---
                apiVersion: %1$s/v1beta1
                kind: PlacementDecision
                metadata: {name: %2$s-1, namespace: apps, labels: {%1$s/placement: %2$s}}
                status: {decisions: [{clusterName: m, reason: ""}]}
                """.formatted(
                        OCM, name, spec, "{mode: Exact, configurations: [{scoreCoordinate: {builtIn: Steady}}]}"));
    }
}
