package io.fedctl.cli;

import static io.fedctl.cli.testkit.OnFiles.violations;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a drain, a restore and a roll refuse by default, and the two commands that each refusal ends with. */
class FailClosedTest extends OnFiles {
    private static final String REPORT = " --dry-run --impact -o report";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            operator-database | drain oak                                      | 3 | Cluster orders-db     | data-loss@oak
            operator-database | drain oak --method taint                       | 3 | Cluster orders-db     | data-loss@oak
            operator-database | taint clusters oak m:NoExecute --fail-on at-risk | 3 | Cluster orders-db   | data-loss@oak
            kruise-claims     | drain oak                                      | 3 | CloneSet index        | data-loss@oak
            kruise-claims     | drain oak                                      | 3 | StatefulSet queue     | data-loss@oak
            kruise-claims     | drain oak --delete-claims                      | 0 | CloneSet index        | data-loss@oak
            helm-pinned       | drain oak                                      | 3 | HelmRelease wiki      | stranded unknown-kind@oak
            """)
    void judgesOperatorsKinds(String file, String command, int status, String workload, String harms) {
        JsonNode report = fedctl.run(command + REPORT + " --offline " + path(file))
                .exited(status)
                .json();

        assertThat(RisksTest.harms(report, workload)).isEqualTo(harms);
        assertThat(violations("report", report)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            local-claim               | 3 | which Karmada does not propagate
            namespace-says-none       | 3 | data-loss on oak
            database-without-manifest | 3 | data-loss on oak
            unready-last-copy         | 3 | its own condition says that it is not ready
            finished-pipeline         | 0 | it has finished
            """)
    void seesTheSameInAFileAndInItsSnapshot(String file, int status, String said) {
        Path snapshot = fedctl.file(
                "snapshot.json", fedctl.run("snapshot --offline " + path(file)).ok());

        for (Object source : List.of(path(file), snapshot)) {
            assertThat(fedctl.run("drain oak --dry-run --impact --offline " + source)
                            .exited(status)
                            .out())
                    .contains(said);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            vm-data-volume           | VirtualMachine
            claim-without-manifests  | Deployment
            flux-source-elsewhere    | HelmRepository
            operator-beside-database | Deployment
            """)
    void theSafeCommandLeavesWhatBelongsWithTheWorkloadsThatItSkips(String file, String kind) {
        String safe = pasted(fedctl.run("drain oak --dry-run --impact --offline " + path(file)))
                .get(0);

        assertThat(fedctl.run(safe.substring("fedctl ".length()))
                        .ok()
                        .lines()
                        .filter(line -> line.matches("\\S+ +" + kind + " .*")))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("stays"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {env: [{name: PGHOST, value: web}]}         | true
            {args: ['--db=postgres://web.shop:5432/x']} | true
            {image: web, args: [web-cache]}             | false
            """)
    void theSafeCommandSkipsAWorkloadThatNamesASkippedOneOfItsPolicy(String container, boolean skipped) {
        ObjectNode api = Fixtures.with(
                Fixtures.binding("api", 1, "{" + PRIMARY + "}", "foo: 1"),
                "metadata: {annotations: {propagationpolicy.karmada.io/name: web}}");
        ObjectNode manifest =
                Fixtures.with(deployment("api", "[]"), "spec: {template: {spec: {containers: [" + container + "]}}}");

        String safe = pasted(on(
                        "drain foo --dry-run",
                        cluster("foo"),
                        cluster("bar"),
                        DataRisksTest.database(PRIMARY, "foo: 2"),
                        DataRisksTest.template("{}"),
                        api,
                        manifest))
                .get(0);

        assertThat(safe.contains("--skip shop/deployment/api")).isEqualTo(skipped);
    }

    @Test
    void anIngressControllerStaysForAWorkloadThatHasARoute() {
        assertThat(fedctl.run("drain oak --dry-run --impact --offline " + path("ingress-controller"))
                        .ok())
                .containsPattern("stays +Deployment ingress-nginx/");
    }

    @Test
    void whatASkippedReleaseNeedsStaysWithIt() {
        assertThat(fedctl.run("drain oak --skip apps/helmrelease/wiki --dry-run --impact --offline "
                                + path("helm-pinned"))
                        .ok())
                .contains("it stays on oak, because HelmRelease apps/wiki stays there", "partly drained");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # annotated              | value   | flags                 | status | harms
                                     |         |                       | 3      | unknown-kind@oak
                                     |         | --accept unknown-kind | 0      | unknown-kind@oak
            Cluster                  | none    |                       | 0      |
            Cluster                  | discard |                       | 0      |
            Namespace                | discard |                       | 0      |
            CustomResourceDefinition | none    |                       | 0      |
            Cluster                  | None    | --accept unknown-kind,owner-rule | 3 | owner-rule@oak
            Namespace                | copy    | --accept unknown-kind | 3      | owner-rule@oak
            """)
    void aKindThatIsNotListedMovesOnlyOnSomebodysWord(
            String annotated, String value, String flags, int status, String harms) {
        List<JsonNode> fleet = new ArrayList<>(Fixtures.objects(
                Checkout.read(Path.of(path("operator-database"))).replace("postgresql.cnpg.io", "db.example.com")));
        fleet.add(Fixtures.yaml("{apiVersion: v1, kind: Namespace, metadata: {name: apps}}"));
        fleet.add(
                Fixtures.yaml(
                        "{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: clusters.db.example.com}}"));
        fleet.stream()
                .filter(each -> each.get("kind").asText().equals(annotated) && !each.has("status"))
                .forEach(each ->
                        Fixtures.with((ObjectNode) each, "metadata: {annotations: {fedctl.io/data: " + value + "}}"));
        Path snapshot = fedctl.file(
                "snapshot.json", on("snapshot", fleet.toArray(JsonNode[]::new)).ok());

        for (Path file : List.of(fedctl.file("whole.json", Fixtures.list(fleet)), snapshot)) {
            Ran ran = fedctl.run("drain oak " + Objects.toString(flags, "") + REPORT + " --offline " + file)
                    .exited(status);

            assertThat(RisksTest.harms(ran.json(), "Cluster orders-db")).isEqualTo(Objects.toString(harms, ""));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            operator-database   | drain oak                        | --skip apps/cluster/orders-db    | --skip apps/cluster/orders-db
            operator-database   | roll oak --reason X              | --skip apps/cluster/orders-db    | --skip apps/cluster/orders-db
            operator-database   | drain oak --method taint         | --skip apps/cluster/orders-db    | --skip apps/cluster/orders-db
            member-hpa          | drain oak --delete-claims        | --skip apps/deployment/api       | --accept scaled-in-member
            member-hpa          | drain oak --method=taint         | --skip apps/deployment/api       | --accept scaled-in-member
            one-policy-splits   | roll oak --reason X              | --skip apps/deployment/tool      | --accept parted
            running-batch       | drain oak                        | --skip apps/job/train            | --accept restarts-work
            helm-pinned         | drain oak                        | --skip apps/helmrelease/wiki     | --skip apps/helmrelease/wiki
            """)
    void aRefusalEndsWithTwoCommandsThatWork(String file, String command, String safe, String risky) {
        List<String> lines = pasted(fedctl.run(
                command + " --dry-run --offline " + path(file) + (command.startsWith("roll") ? " -- true" : "")));

        assertThat(lines.get(0)).contains(safe).doesNotContain("--accept");
        assertThat(lines.get(1)).contains(risky);
    }

    @ParameterizedTest
    @CsvSource({"true, 1", "false, 2"})
    void theSafeCommandSkipsAClaimAndJustTheWorkloadsThatMayMountIt(boolean manifestsAreSaved, int skipped) {
        List<JsonNode> fleet = new ArrayList<>(List.of(
                cluster("foo"),
                cluster("bar"),
                claim(),
                Fixtures.binding("files", 1, "{" + PRIMARY + "}", "foo: 1"),
                web(1, PRIMARY, "foo: 1", "")));
        fleet.stream()
                .skip(2)
                .forEach(each -> Fixtures.with(
                        (ObjectNode) each, "metadata: {annotations: {propagationpolicy.karmada.io/name: shop}}"));
        if (manifestsAreSaved) {
            fleet.add(deployment("files", "[{persistentVolumeClaim: {claimName: uploads}}]"));
            fleet.add(deployment("web", "[]"));
        }
        Path snapshot = fedctl.file(
                "snapshot.json", on("snapshot", fleet.toArray(JsonNode[]::new)).ok());

        String safe =
                pasted(fedctl.run("drain foo --dry-run --offline " + snapshot)).get(0);

        assertThat(safe).contains("--skip shop/deployment/files", "--skip shop/persistentvolumeclaim/uploads");
        assertThat(safe.split("/deployment/")).hasSize(skipped + 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drain oak                      | false | 3
            drain oak                      | true  | 0
            drain oak --wait-for-jobs 1m   | false | 0
            drain oak --fail-on at-risk    | true  | 3
            """)
    void runningWorkIsEndedOnlyOnceItHasHadItsTimeOrIsLostAnyway(String command, boolean down, int status) {
        List<JsonNode> fleet = Fixtures.objects(Checkout.read(Path.of(path("running-batch"))));
        fleet.stream()
                .filter(each -> down && each.at("/metadata/name").asText().equals("oak"))
                .forEach(oak ->
                        Fixtures.with((ObjectNode) oak, "status: {conditions: [{type: Ready, status: 'False'}]}"));

        assertThat(on(command + REPORT, fleet.toArray(JsonNode[]::new))
                        .exited(status)
                        .out())
                .contains("restarts-work");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {syncMode: Pull}                                                  | Directly   | 3
            {syncMode: Pull}                                                  | Gracefully | 0
            {syncMode: Push, apiEndpoint: x}                                  | Directly   | 3
            {syncMode: Push, apiEndpoint: x, impersonatorSecretRef: {name: y}} | Directly  | 0
            """)
    void aSingleWriterLeavesOnlyAMemberWhereItsPodsCanBeWatched(String spec, String purge, int status) {
        Ran ran = on(
                "drain foo --dry-run",
                Fixtures.with(cluster("foo"), "spec: " + spec),
                cluster("bar"),
                web(1, PRIMARY, "foo: 1", "spec: {failover: {cluster: {purgeMode: " + purge + "}}}"));

        assertThat(ran.exited(status).err().contains("(unverified)")).isEqualTo(status == 3);
    }

    @Test
    void aClusterWhosePodsRunOnIsNeverCalledDrained() {
        JsonNode[] fleet = {
            cluster("foo"), cluster("bar"), web(1, PRIMARY, "foo: 1", "spec: {preserveResourcesOnDeletion: true}")
        };

        for (String line : pasted(on("drain foo --dry-run", fleet))) {
            assertThat(fedctl.run(line.substring("fedctl ".length())).ok()).startsWith("cluster/foo partly drained");
        }
    }

    @Test
    void statusSuggestsADrainThatLeavesDataAloneAndSaysWhy() {
        Ran ran = on(
                "status -o json",
                Fixtures.with(cluster("foo"), "status: {conditions: [{type: Ready, status: 'False'}]}"),
                cluster("bar"),
                DataRisksTest.database(PRIMARY, "foo: 2"),
                DataRisksTest.template("{}"),
                Fixtures.binding("api", 1, "{" + PRIMARY + "}", "foo: 1"));

        assertThat(ran.out())
                .contains("fedctl drain foo --skip shop/statefulset/web", "at risk (data-left-behind)")
                .doesNotContain("fedctl restore");
    }

    @Test
    void statusNamesTheVolumesThatAWorkloadHasLeftOnACluster() {
        ObjectNode home = Fixtures.with(
                DataRisksTest.database(PRIMARY, "foo: 2"),
                "metadata: {annotations: {fedctl.io/left-volumes: '{\"version\": 1, \"clusters\": {\"bar\": [\"data\"]}}'}}");

        assertThat(on("status", cluster("foo"), cluster("bar"), home).out())
                .contains("StatefulSet shop/web", "its own claims (data) are left there");
    }

    @Test
    void aCopyThatAnOverrideMadeSmallerIsHealthy() {
        ObjectNode smaller = web(
                4,
                PRIMARY,
                "foo: 4",
                "status: {aggregatedStatus: [{clusterName: foo, applied: true, health: Healthy, status: {replicas: 2, readyReplicas: 2}}]}");
        ObjectNode work = workOnFoo(Fixtures.yaml("spec: {replicas: 4}"));
        assertThat(on("status", cluster("foo"), smaller, work).out()).contains("2 of 4 ready");

        Fixtures.with(
                work,
                "{metadata: {annotations: {policy.karmada.io/applied-overrides: '[{\"path\": \"/spec/replicas\"}]'}}, spec: {workload: {manifests: [{spec: {replicas: 2}}]}}}");
        assertThat(on("status", cluster("foo"), smaller, work).ok()).contains("No problems");
        on("wait clusters foo --for=healthy", cluster("foo"), smaller, work).ok();
    }

    /** The last two lines of a refusal. Each is run, and must succeed without deleting data. */
    private List<String> pasted(Ran refused) {
        List<String> all = refused.exited(3).err().lines().toList();
        List<String> lines = all.subList(all.size() - 2, all.size());
        assertThat(lines).allSatisfy(line -> {
            assertThat(line).startsWith("fedctl ").doesNotContain("--delete-claims");
            fedctl.run(line.substring("fedctl ".length())).ok();
        });
        return lines;
    }

    private static ObjectNode cluster(String name) {
        return Fixtures.with(DataRisksTest.cluster(name), """
                status:
                  apiEnablements:
                  - {groupVersion: apps/v1, resources: [{name: deployments, kind: Deployment}, {name: statefulsets, kind: StatefulSet}]}
                  - {groupVersion: v1, resources: [{name: persistentvolumeclaims, kind: PersistentVolumeClaim}]}
                """);
    }

    private static ObjectNode claim() {
        return Fixtures.with(
                Fixtures.binding("uploads", 0, "{" + PRIMARY + "}", "foo: 0"),
                "spec: {resource: {apiVersion: v1, kind: PersistentVolumeClaim}}");
    }

    private static ObjectNode deployment(String name, String volumes) {
        return Fixtures.yaml(
                "{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s, namespace: shop}, spec: {template: {spec: {volumes: %s}}}}"
                        .formatted(name, volumes));
    }

    private static String path(String name) {
        return Checkout.resource("cases/faults/" + name + ".yaml").toString();
    }
}
