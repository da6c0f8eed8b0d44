package io.fedctl.cli;

import static io.fedctl.cli.testkit.OnFiles.violations;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code drain -f} takes from a Report, and what it refuses for not being in it. */
class ApprovedDrainTest extends OnFiles {
    @Test
    void recordsItsOptionsAndHandsThemOn() {
        fleet("Delete");
        ObjectNode approved = approve(
                "--only shop --min-ready 10m30s --wait-for-jobs 1h --accept unknown,parted --allow-stranded --delete-claims");
        JsonNode expected = Fixtures.yaml("""
                {method: handover, allowStranded: true, deleteClaims: true, accept: [parted, unknown], only: [shop], minReady: 630s, waitForJobs: 3600s}
                """);
        approved.putArray("command").add("drain");

        JsonNode ran = carryOut(approved, "-o report").exited(0).json();

        assertThat(List.of(approved.get("options"), ran.get("options"), ran.at("/approval/options")))
                .containsOnly(expected);
        assertThat(violations("report", ran)).isEmpty();
    }

    @Test
    void takesNoConsentFromTheCommandLineOfAReportThatHasOptions() {
        fleet("Retain");
        ObjectNode approved = approve("--reason=x");
        approved.withArrayProperty("command").add("--allow-stranded").add("--delete-claims");

        assertThat(carryOut(approved, "-o report").exited(0).json().get("options"))
                .isEqualTo(Fixtures.yaml("{method: handover}"));
    }

    @Test
    void refusesADeletionThatWasNotApprovedAndVerifyReportsIt() {
        fleet("Retain");
        ObjectNode approved = approve("");
        fleet("Delete");

        assertThat(carryOut(approved, "--delete-claims --accept data-loss")
                        .exited(3)
                        .err())
                .contains("StatefulSet shop/web would now be at risk (data-loss)");
        assertThat(carryOut(approved.deepCopy().without("impact"), "--delete-claims")
                        .exited(3)
                        .err())
                .contains("(data-loss)");
        assertThat(carryOut(approved, "--accept-new-impact").exited(3).err()).contains("--delete-claims");
        Path ran = fedctl.file(
                "ran.json",
                carryOut(approved, "--delete-claims --accept-new-impact -o report")
                        .ok());
        assertThat(fedctl.run("verify -f " + ran + " --offline " + home.resolve("fleet.json"))
                        .exited(1)
                        .out())
                .contains("not approved as at risk (data-loss)");
    }

    @Test
    void acceptingARiskDoesNotApproveIt() {
        fleet("Retain");
        ObjectNode approved = approve("");
        fleet(
                "Retain",
                Fixtures.with(
                        Fixtures.binding("api", 1, "{" + EVEN + "}", "foo: 1"),
                        "status: {aggregatedStatus: [{clusterName: foo, applied: true, health: Healthy, status: {readyReplicas: 7}}]}"));

        assertThat(carryOut(approved, "--accept scaled-in-member").exited(3).err())
                .contains("shop/api would now be at risk (scaled-in-member)");
    }

    @Test
    void neverTakesACommand() {
        fleet("Retain");
        ObjectNode approved = approve("--before-move ./snapshot --before-release ./shift");

        assertThat(approved.get("options"))
                .isEqualTo(Fixtures.yaml("{method: handover, beforeMove: true, beforeRelease: true}"));
        assertThat(carryOut(approved, "--accept-new-impact").exited(3).err())
                .contains("pass --before-move CMD --before-release CMD");
        assertThat(carryOut(approved, "--before-move true").exited(3).err()).contains("pass --before-release CMD");
        carryOut(approved, "--before-move true --before-release true").exited(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--only other", "--skip shop", "--min-ready 0", "--wait-for-jobs 1m", "--permanent"})
    void doesNotGoWithOtherPatternsOrWaits(String flag) {
        fleet("Retain");
        ObjectNode approved = approve("--only shop --min-ready 1m");

        assertThat(carryOut(approved, flag).failed()).contains("not approved with this " + flag.split(" ", -1)[0]);
        carryOut(approved, "--only shop --min-ready 60s").exited(0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"skip: shop", "only: [1]", "deleteClaims: 'no'", "accept: [stranded]", "method: other"})
    void refusesOptionsThatItCannotRead(String options) {
        fleet("Retain");

        assertThat(carryOut(Fixtures.with(approve(""), "options: {" + options + "}"), "")
                        .failed())
                .contains("damaged");
    }

    @Test
    void aReportOfAnEarlierReleaseBringsOnlyItsLeaveToStrand() {
        fleet("Retain", Fixtures.binding("pinned", 1, "{clusterAffinity: {clusterNames: [foo]}}", "foo: 1"));
        ObjectNode approved = approve("--allow-stranded --delete-claims").without("options");

        assertThat(carryOut(approved, "-o report").exited(0).json().get("options"))
                .isEqualTo(Fixtures.yaml("{method: handover, allowStranded: true}"));
    }

    @Test
    void aReportOfAnEarlierReleaseApprovesTheClaimsThatItShowsLeaving() {
        fleet(
                "Retain",
                Fixtures.with(
                        Fixtures.binding("data", 0, "{}", "{foo: 0, bar: 0}"),
                        "spec: {resource: {apiVersion: v1, kind: PersistentVolumeClaim}}"));
        ObjectNode approved = approve("--method taint --delete-claims --accept data-left-behind")
                .without("options");
        approved.get("impact")
                .forEach(row -> ((ObjectNode) row)
                        .withArrayProperty("risks")
                        .removeIf(risk -> risk.get("type").asText().equals("data-loss")));

        String consent = "--method taint --delete-claims --accept data-left-behind";
        assertThat(carryOut(approved, "--method taint").exited(3).err())
                .contains("pass --delete-claims --accept data-left-behind");
        carryOut(approved, consent).exited(0);
        approved.putArray("command").add("drain");
        assertThat(carryOut(approved, consent).exited(3).err()).contains("(data-loss)");
    }

    @Test
    void checksItsSteeringBeforeItReadsAnything() {
        assertThat(on("drain foo --method taint --skip shop").failed()).contains("does not go with --only, --skip");
        assertThat(on("restore foo --min-ready soon").failed()).contains("--min-ready", "invalid duration");
        assertThat(on("restore foo --before-release=").failed()).contains("--before-release is empty");
        assertThat(on("restore foo --permanent").failed()).contains("--permanent");
    }

    @Test
    void verifyCountsAHeldCopyWhereThePredictionKeepsIt() {
        String service = "spec: {resource: {apiVersion: v1, kind: Service}}";
        String both = "{clusterTolerations: [{operator: Exists}]}";
        fleet("Retain", Fixtures.with(Fixtures.binding("front", 0, both, "{foo: 0, bar: 0}"), service));
        ObjectNode approved = approve("");
        approved.withArrayProperty("impact")
                .removeIf(row -> !row.get("name").asText().equals("front"));
        String verify = "verify -f " + fedctl.file("ran.json", approved.toString()) + " --offline "
                + home.resolve("fleet.json");
        ObjectNode moved = Fixtures.with(
                Fixtures.with(Fixtures.binding("front", 0, both, "bar: 0"), service),
                "status: {aggregatedStatus: [{clusterName: bar, applied: true, health: Healthy}]}");

        fleet("Retain", moved);
        assertThat(fedctl.run(verify).exited(1).out()).contains("not placed as predicted");
        fleet(
                "Retain",
                Fixtures.with(
                        moved,
                        "spec: {gracefulEvictionTasks: [{fromCluster: foo, producer: fedctl, suppressDeletion: true}]}"));
        assertThat(fedctl.run(verify).ok()).contains("Verified");
    }

    private void fleet(String whenDeleted, JsonNode... more) {
        List<JsonNode> objects = new ArrayList<>(List.of(more));
        Stream.of("foo", "bar")
                .forEach(name ->
                        objects.add(Fixtures.with(DataRisksTest.cluster(name), "metadata: {uid: " + name + "}")));
        objects.add(DataRisksTest.database(PRIMARY, "foo: 2"));
        objects.add(Fixtures.with(
                DataRisksTest.template("{whenDeleted: " + whenDeleted + "}"),
                "metadata: {annotations: {fedctl.io/data: discard}}"));
        fedctl.file("fleet.json", Fixtures.list(objects));
    }

    private ObjectNode approve(String flags) {
        return (ObjectNode) drain("foo -o report " + flags).exited(0).json();
    }

    private Ran carryOut(ObjectNode approved, String flags) {
        return drain("-f " + fedctl.file("approved.json", approved.toString()) + " " + flags);
    }

    private Ran drain(String arguments) {
        return fedctl.run("drain " + arguments.strip() + " --dry-run --offline " + home.resolve("fleet.json"));
    }
}
