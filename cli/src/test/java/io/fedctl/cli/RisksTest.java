package io.fedctl.cli;

import static io.fedctl.cli.testkit.OnFiles.violations;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The risks to data, to work under way and to whole applications, and the flags that get past them. */
class RisksTest extends OnFiles {
    private static final String EVICT = "taint clusters oak m:NoExecute";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            last-copy           | drain oak                                | 3 | Deployment site          | stranded
            no-ready-nodes      | drain oak                                | 3 | Deployment site          | stranded not-ready@elm
            member-hpa          | drain oak                                | 3 | Deployment api           | scaled-in-member@oak
            member-hpa          | drain oak --allow-stranded               | 3 | Deployment api           | scaled-in-member@oak
            member-hpa          | drain oak --method taint                 | 3 | Deployment api           | scaled-in-member@oak
            member-hpa          | drain oak --accept scaled-in-member      | 0 | Deployment api           | scaled-in-member@oak
            member-hpa          | EVICT                                    | 0 | Deployment api           | scaled-in-member@oak
            running-batch       | drain oak                                | 3 | Job train                | restarts-work@oak
            running-batch       | drain oak                                | 3 | CronJob invoices         | restarts-work@oak
            running-batch       | drain oak --fail-on at-risk              | 3 | Job train                | restarts-work@oak
            bare-pods           | drain oak                                | 3 | Pod ci-busy              | restarts-work@oak
            bare-pods           | EVICT                                    | 0 | Pod ci-done              | restarts-work@elm
            divided-job         | EVICT                                    | 0 | Job render               | restarts-work@oak not-dispatched@elm
            sts-claim-templates | drain oak                                | 3 | StatefulSet orders-db    | data-loss@oak
            sts-claim-templates | drain oak --allow-stranded               | 3 | StatefulSet orders-db    | data-loss@oak
            sts-claim-templates | drain oak --accept data-loss             | 3 | StatefulSet orders-db    | data-loss@oak
            sts-claim-templates | drain oak --delete-claims                | 0 | StatefulSet orders-db    | data-loss@oak
            sts-claim-templates | drain oak --method taint                 | 3 | StatefulSet orders-db    | data-loss@oak
            crd-under-stayer    | EVICT                                    | 0 | CustomResourceDefinition pipelines.streams.example | data-loss@oak
            crd-under-stayer    | drain oak                                | 0 | CustomResourceDefinition pipelines.streams.example |
            one-policy-splits   | drain oak                                | 3 | Deployment tool          | parted@elm
            one-policy-splits   | drain oak                                | 3 | Service tool             |
            one-policy-splits   | EVICT --fail-on at-risk --accept parted  | 0 | Deployment tool          | parted@elm
            dead-directly       | drain oak                                | 0 | Deployment site          | not-dispatched@elm downtime@oak
            two-templates       | drain oak                                | 3 | Deployment site          |
            two-templates       | drain oak --accept unknown,unknown-kind  | 0 | Deployment site          |
            two-templates       | drain --all --accept unknown             | 3 | Deployment site          | stranded
            """)
    void judgesEachCase(String file, String command, int status, String workload, String harms) {
        JsonNode report = fedctl.run(
                        command.replace("EVICT", EVICT) + " --dry-run --impact -o report --offline " + path(file))
                .exited(status)
                .json();

        assertThat(harms(report, workload)).isEqualTo(Objects.toString(harms, ""));
        assertThat(violations("report", report)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            last-copy           | --fail-on stranded                          | 3 | without oak, Deployment apps/site would be stranded
            no-ready-nodes      | --fail-on stranded                          | 3 | without oak, Deployment apps/site would be stranded
            member-hpa          | --fail-on at-risk                           | 3 | at risk (scaled-in-member)
            member-hpa          | --fail-on at-risk --accept scaled-in-member | 0 | scaled-in-member on oak
            running-batch       | --fail-on at-risk                           | 3 | at risk (restarts-work)
            one-policy-splits   | --fail-on at-risk                           | 3 | at risk (parted)
            sts-claim-templates | --fail-on at-risk                           | 3 | at risk (data-left-behind)
            crd-under-stayer    | --by cluster                                | 0 | Pipeline apps/audit
            two-templates       | --fail-on stranded --accept unknown         | 0 | Pipeline apps/clicks
            """)
    void resilienceSeesTheSameButNoDeletion(String file, String flags, int status, String said) {
        Ran ran = fedctl.run("resilience " + flags + " --offline " + path(file)).exited(status);

        assertThat(ran.out() + ran.err()).contains(said).doesNotContain("data-loss");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            last-copy           | drain oak                                 | written; only --allow-stranded would take
        last-copy           | drain oak --method taint                  | written; only --allow-stranded would take
        member-hpa          | drain oak                                 | The second accepts scaled-in-member:
        two-templates       | drain --all                               | The second accepts unknown-kind, unknown:
        sts-claim-templates | drain oak                                 | only --delete-claims would delete that data
        sts-claim-templates | drain oak --accept data-loss              | only --delete-claims would delete that data
        sts-claim-templates | drain oak --fail-on at-risk               | only --delete-claims would delete that data
            one-policy-splits   | EVICT --fail-on at-risk      | written; pass --accept parted to go on
            crd-under-stayer    | drain oak --fail-on evicted --method taint | would be evicted;
            """)
    void aRefusalNamesTheFlagsThatGetPastIt(String file, String command, String advice) {
        assertThat(fedctl.run(command.replace("EVICT", EVICT) + " --dry-run --offline " + path(file))
                        .exited(3)
                        .err())
                .contains(advice);
    }

    @Test
    void aDrainByTaintRefusesWhatKarmadaWouldDelete() {
        assertThat(fedctl.run("drain oak --method taint --dry-run --offline " + path("crd-under-stayer"))
                        .exited(3)
                        .err())
                .contains("CustomResourceDefinition pipelines.streams.example would be at risk (data-loss)");
    }

    @Test
    void acceptsOnlyRisksAndUnknown() {
        assertThat(on("drain foo --accept stranded").failed())
                .contains("--accept", "never accepted", "--allow-stranded");
        assertThat(on("resilience --accept no-rom").failed()).contains("did you mean no-room?", "parted, unknown-kind");
        assertThat(fedctl.run("__complete drain --accept data-l").ok()).isEqualTo("data-left-behind\ndata-loss\n");
        assertThat(fedctl.run("__complete resilience --accept=parted,unv").ok())
                .isEqualTo("--accept=parted,unverified\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # the copy on foo                                                      | the copy on bar   | harms
            Healthy   | {replicas: 9, updatedReplicas: 9, readyReplicas: 9}        | {readyReplicas: 2} | scaled-in-member@foo
            Healthy   | {replicas: 3, updatedReplicas: 2, readyReplicas: 3}        | {readyReplicas: 2} |
            Healthy   | {readyReplicas: 9, generation: 3, observedGeneration: 2}   | {readyReplicas: 2} |
            Unhealthy | {replicas: 9, updatedReplicas: 9, readyReplicas: 8}        | {readyReplicas: 2} |
            Healthy   | {readyReplicas: 2}                                         | {readyReplicas: 9} |
            Healthy   | {readyReplicas: 2}                                         | {replicas: 2}      | stranded
            Healthy   | {readyReplicas: 2}                                         | null               |
            Unhealthy | {replicas: 2}                                              | {replicas: 2}      |
            """)
    void goesByWhatTheCopiesReport(String health, String foo, String bar, String harms) {
        ObjectNode web = web(
                4,
                EVEN,
                "foo: 2, bar: 2",
                "status: {aggregatedStatus: [{clusterName: foo, applied: true, health: %s, status: %s}, {clusterName: bar, applied: true, status: %s}]}"
                        .formatted(health, foo, bar));
        String drain = "drain foo --dry-run -o report";

        assertThat(harms(
                        on(drain, Fixtures.cluster("foo"), Fixtures.cluster("bar"), web)
                                .json(),
                        "Deployment web"))
                .isEqualTo(Objects.toString(harms, ""));
        assertThat(harms(on(drain, down("foo"), Fixtures.cluster("bar"), web).json(), "Deployment web"))
                .as("what a dead cluster last reported keeps no workload there")
                .isEmpty();
    }

    @Test
    void anObjectWithoutPodsNeedsNoReadyNode() {
        ObjectNode idle = Fixtures.with(Fixtures.cluster("bar"), "status: {nodeSummary: {totalNum: 3}}");
        ObjectNode config = web(0, "", "foo: 0, bar: 0", "spec: {resource: {apiVersion: v1, kind: ConfigMap}}");

        assertThat(harms(
                        on(
                                        "taint clusters foo m:NoExecute --dry-run --impact -o report",
                                        Fixtures.cluster("foo"),
                                        idle,
                                        config)
                                .json(),
                        "ConfigMap web"))
                .isEmpty();
    }

    @Test
    void objectsOfAnotherPolicyAreNotParted() {
        String fleet = Checkout.read(path("one-policy-splits"))
                .replaceFirst("propagationpolicy.karmada.io/name: tool", "propagationpolicy.karmada.io/name: other");

        assertThat(harms(
                        fedctl.run("drain oak --dry-run -o report --offline " + fedctl.file("fleet.yaml", fleet))
                                .json(),
                        "Deployment tool"))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"foo, parted@bar", "bar, ''"})
    void aWorkloadIsPartedWhenItLeavesTheLastClusterThatHoldsItsService(String heldOn, String harms) {
        ObjectNode service = Fixtures.with(Fixtures.binding("web", 0, "{}", "baz: 0"), """
                metadata: {name: web-service}
                spec:
                  resource: {apiVersion: v1, kind: Service}
                  schedulerName: other
                  gracefulEvictionTasks: [{fromCluster: %s, producer: fedctl, suppressDeletion: true}]
                """.formatted(heldOn));
        ObjectNode web =
                Fixtures.binding("web", 1, "{clusterAffinity: {clusterNames: [foo, bar]}}", "{foo: 1, bar: 1}");

        Ran ran = on(
                "drain foo --dry-run -o report",
                Fixtures.cluster("foo"),
                Fixtures.cluster("bar"),
                Fixtures.cluster("baz"),
                web,
                service);

        assertThat(harms(ran.json(), "Deployment web")).isEqualTo(harms);
    }

    static Path path(String file) {
        return Checkout.resource("cases/faults/" + file + ".yaml");
    }

    /** Whether a workload is stranded, and its risks as {@code type@cluster}. */
    static String harms(JsonNode report, String workload) {
        JsonNode row = report.get("impact")
                .valueStream()
                .filter(each -> workload.equals(
                        each.get("kind").asText() + " " + each.get("name").asText()))
                .findFirst()
                .orElseThrow();
        return Stream.concat(
                        row.get("stranded").asBoolean() ? Stream.of("stranded") : Stream.empty(),
                        row.path("risks")
                                .valueStream()
                                .map(risk -> risk.get("type").asText() + "@"
                                        + risk.get("cluster").asText()))
                .collect(joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        no-ready-nodes   | status                                        | 0 | unready-cluster
        removed-cluster  | wait clusters --all --for=healthy --timeout 0 | 1 | gone is gone
        divided-job      | drain oak --dry-run --impact                  | 0 | it is a divided Job
        bare-pods        | drain oak --dry-run --impact                  | 3 | it has finished
        crd-under-stayer | drain oak --dry-run --impact                  | 0 | it stays on oak
        running-batch    | drain oak --dry-run --impact --wait-for-jobs 1h | 0 | it first gets 1h to end
        """)
    void saysWhatStaysAndWhatIsDown(String fleet, String command, int status, String said) {
        Ran ran = fedctl.run(command + " --offline " + path(fleet)).exited(status);

        assertThat(ran.out() + ran.err()).contains(said);
    }
}
