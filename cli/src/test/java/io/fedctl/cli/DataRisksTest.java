package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an impact says of claims, and of the volumes that a StatefulSet makes for itself. */
class DataRisksTest extends OnFiles {
    private static final String REPORT = " --dry-run --impact -o report";
    private static final String AWAY = """
            metadata: {annotations: {fedctl.io/moved-from: '{"version": 1, "clusters": {"foo": %d}, "left": ["foo"], "affinity": "primary", "replicas": %1$d}'}}
            status: {schedulerObservingAffinityName: backup}
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # retention           | more of the binding's spec        | status | harms
            {whenDeleted: Delete} |                                   | 3      | data-loss@foo
            {whenDeleted: Retain} |                                   | 3      | data-left-behind@foo
            {whenScaled: Delete}  |                                   | 3      | data-left-behind@foo
            {whenDeleted: Delete} | preserveResourcesOnDeletion: true | 3      | left-running@foo data-left-behind@foo
            {whenDeleted: Delete} | schedulerName: other              | 3      | data-loss@foo
            """)
    void readsTheTemplateOrElseTheWork(String retention, String spec, int status, String harms) {
        ObjectNode binding = Fixtures.with(database(PRIMARY, "foo: 2"), "spec: {" + Objects.toString(spec, "") + "}");
        ObjectNode work = workOnFoo(template(retention));

        for (JsonNode source : List.of(template(retention), work)) {
            Ran ran = on("drain foo --accept unknown" + REPORT, cluster("foo"), cluster("bar"), binding, source);
            assertThat(RisksTest.harms(ran.exited(status).json(), "StatefulSet web"))
                    .isEqualTo(harms);
            assertThat(ran.out()).doesNotContain("volumeClaimTemplates");
        }
    }

    @Test
    void isUnverifiedOnlyWhereTheManifestCannotBeRead() {
        ObjectNode binding = database(PRIMARY, "foo: 2");
        ObjectNode stateless = Fixtures.with(template("{whenDeleted: Delete}"), "spec: {volumeClaimTemplates: null}");

        assertThat(on("drain foo" + REPORT, cluster("foo"), cluster("bar"), binding)
                        .exited(3)
                        .out())
                .contains("unverified", "holds no statefulsets.apps");
        assertThat(on("drain foo --fail-on at-risk" + REPORT, cluster("foo"), cluster("bar"), binding, stateless)
                        .ok())
                .doesNotContain("volumeClaimTemplates");
    }

    @Test
    void aDrainThatGoesOnStillNeedsLeaveToDelete() {
        ObjectNode midway = Fixtures.with(
                database(EVEN, "bar: 2"),
                "spec: {gracefulEvictionTasks: [{fromCluster: foo, replicas: 2, producer: fedctl, suppressDeletion: true}]}");

        assertThat(on("drain foo --dry-run", cluster("foo"), cluster("bar"), midway, template("{whenDeleted: Delete}"))
                        .exited(3)
                        .err())
                .contains("data-loss");
    }

    @Test
    void aRestoreDeletesNoVolumesUnasked() {
        ObjectNode away = Fixtures.with(database(PRIMARY, "bar: 2"), AWAY.formatted(2));
        JsonNode[] deleting = {cluster("foo"), cluster("bar"), away, template("{whenDeleted: Delete}")};

        assertThat(on("restore foo --dry-run", deleting).exited(3).err()).contains("(data-loss)", "--delete-claims");
        assertThat(on("restore foo --delete-claims" + REPORT, deleting).ok()).contains("data-loss");
        assertThat(on("restore foo" + REPORT, cluster("foo"), cluster("bar"), away, template("{}"))
                        .exited(3)
                        .out())
                .contains("data-left-behind", "returns to its earlier data on foo")
                .doesNotContain("starts empty");
    }

    @Test
    void scalingDownDeletesVolumesToo() {
        ObjectNode away = Fixtures.with(database(EVEN, "bar: 2"), """
                metadata: {annotations: {fedctl.io/moved-from: '{"version": 1, "clusters": {"foo": 1, "bar": 1}, "left": ["foo"], "replicas": 2}'}}
                """);

        Ran ran = on("restore foo" + REPORT, cluster("foo"), cluster("bar"), away, template("{whenScaled: Delete}"));

        assertThat(RisksTest.harms(ran.exited(3).json(), "StatefulSet web")).isEqualTo("data-loss@bar");
    }

    @Test
    void aSnapshotKeepsOnlyWhatTellsOfVolumes() {
        String snapshot = on(
                        "snapshot",
                        cluster("foo"),
                        cluster("bar"),
                        database(PRIMARY, "foo: 2"),
                        template("{whenDeleted: Delete}"))
                .ok();

        assertThat(snapshot).doesNotContain("hunter2", "50Gi");
        assertThat(fedctl.run("drain foo --dry-run --offline " + fedctl.file("snapshot.json", snapshot))
                        .exited(3)
                        .err())
                .contains("data-loss");
    }

    @ParameterizedTest
    @CsvSource({
        "v1, PersistentVolumeClaim, data-loss@foo data-left-behind@foo",
        "v1, PersistentVolume, data-loss@foo",
        "v1, Namespace, data-loss@foo",
        "v1, Secret, ''"
    })
    void karmadasEvictionDeletesWhatHoldsData(String apiVersion, String kind, String harms) {
        ObjectNode holder = web(
                0, "", "foo: 0, bar: 0", "spec: {resource: {apiVersion: %s, kind: %s}}".formatted(apiVersion, kind));

        assertThat(RisksTest.harms(
                        on("taint clusters foo m:NoExecute" + REPORT, cluster("foo"), cluster("bar"), holder)
                                .json(),
                        kind + " web"))
                .isEqualTo(harms);
    }

    @Test
    void aRestoreReturnsToYesterdaysClaimOnlyIfThatIsAccepted() {
        ObjectNode away = Fixtures.with(web(2, PRIMARY, "bar: 2", ""), AWAY.formatted(2));
        ObjectNode claim = Fixtures.yaml("""
                apiVersion: work.karmada.io/v1alpha2
                kind: ResourceBinding
                metadata: {name: data-persistentvolumeclaim, namespace: shop}
                spec:
                  resource: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: shop, name: data}
                  requiredBy: [{namespace: shop, name: web-deployment, clusters: [{name: bar}]}]
                """);

        assertThat(on("restore foo" + REPORT, cluster("foo"), cluster("bar"), away, claim)
                        .exited(3)
                        .out())
                .contains("starts empty");
        Fixtures.with(
                claim, "spec: {gracefulEvictionTasks: [{fromCluster: foo, producer: fedctl, suppressDeletion: true}]}");
        assertThat(on("restore foo" + REPORT, cluster("foo"), cluster("bar"), away, claim)
                        .exited(3)
                        .out())
                .contains("returns to its earlier data on foo")
                .doesNotContain("starts empty");
        on("restore foo --dry-run --accept data-left-behind", cluster("foo"), cluster("bar"), away, claim)
                .ok();

        Fixtures.with(
                away,
                "spec: {gracefulEvictionTasks: [{fromCluster: foo, replicas: 2, producer: fedctl, suppressDeletion: true}]}");
        on("restore foo --dry-run", cluster("foo"), cluster("bar"), away, claim).ok();
    }

    static ObjectNode cluster(String name) {
        return Fixtures.with(
                Fixtures.cluster(name),
                "status: {apiEnablements: [{groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}]}");
    }

    static ObjectNode database(String placement, String clusters) {
        return web(2, placement, clusters, "spec: {resource: {kind: StatefulSet}}");
    }

    static ObjectNode template(String retention) {
        return Fixtures.yaml("""
                apiVersion: apps/v1
                kind: StatefulSet
                metadata: {name: web, namespace: shop}
                spec:
                  persistentVolumeClaimRetentionPolicy: %s
                  template: {spec: {containers: [{name: db, env: [{name: PASSWORD, value: hunter2}]}]}}
                  volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: 50Gi}}}}]
                """.formatted(retention));
    }
}
