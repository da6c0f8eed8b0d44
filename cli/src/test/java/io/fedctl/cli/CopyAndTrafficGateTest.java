package io.fedctl.cli;

import static io.fedctl.cli.testkit.Fixtures.cluster;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the gate makes of {@code --copy-data} and {@code --traffic}, and what a Report keeps of them. */
class CopyAndTrafficGateTest extends OnFiles {
    private static final String REPORT = " --dry-run -o report";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # more of the template                                                    | flags                     | status | harms                              | says
            spec: {}                                                                  |                           | 3      | data-left-behind@foo               | --copy-data moves a Deployment
            spec: {}                                                                  | --copy-data               | 0      | pause@foo                          | copy to bar of its volumes (data)
            spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}       | --copy-data               | 0      | pause@foo                          | maxPause
            metadata: {annotations: {fedctl.io/data: copy}}                           | --copy-data               | 0      | pause@foo                          | fedctl.io/data
            metadata: {annotations: {fedctl.io/data: copy}}                           | --accept data-left-behind | 3      | owner-rule@foo                     | only if --copy-data
            metadata: {annotations: {fedctl.io/data: kopy}}                           | --copy-data               | 3      | owner-rule@foo pause@foo           | invalid
            metadata: {annotations: {fedctl.io/data: discard}}                        | --copy-data               | 0      | ''                                 | discard
            metadata: {labels: {resourcetemplate.karmada.io/retain-replicas: 'true'}} | --copy-data               | 3      | data-left-behind@foo               | cannot be copied: its label
            spec: {template: {spec: {containers: [{volumeDevices: [{name: d}]}]}}, persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}} \
                                                                                      | --copy-data --delete-claims | 3    | data-loss@foo data-left-behind@foo | block volume
            """)
    void passesOnlyDataThatCanBeCopied(String template, String flags, int status, String harms, String says) {
        String snapshot = on("snapshot", cluster("foo"), bar(), database(""), statefulSet(template))
                .ok();

        Ran ran = fedctl.run("drain foo " + Objects.toString(flags, "") + REPORT + " --offline "
                + fedctl.file("snapshot.json", snapshot));

        assertThat(RisksTest.harms(ran.exited(status).json(), "StatefulSet web"))
                .isEqualTo(harms);
        assertThat(ran.out() + ran.err()).contains(says);
        assertThat(violations("report", ran.json())).isEmpty();
    }

    @Test
    void aCopyTakesThePlaceOfDirectlysDowntimeAndNeedsASourceThatIsUp() {
        ObjectNode direct = database("spec: {failover: {cluster: {purgeMode: Directly}}}");
        ObjectNode template = statefulSet("metadata: {annotations: {fedctl.io/data: copy}}");
        String drain = "drain foo --copy-data" + REPORT;

        assertThat(RisksTest.harms(
                        on(drain, cluster("foo"), bar(), direct, template)
                                .exited(0)
                                .json(),
                        "StatefulSet web"))
                .isEqualTo("pause@foo");
        assertThat(on(drain, down("foo"), bar(), database(""), template)
                        .exited(3)
                        .out())
                .contains("cannot be copied: foo is not Ready");
        on(drain + " --accept data-left-behind", down("foo"), bar(), database(""), template)
                .ok();
    }

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            drain foo --traffic ./nope.sh,                           --traffic runs ./nope.sh
            restore foo --copy-data --mover '/no/where --fast',      --mover runs /no/where
            roll foo --reason R --traffic bin/nope,                  --traffic runs bin/nope
            """)
    void onlyARealRunRefusesAScriptThatIsNotThere(String line, String error) {
        assertThat(fedctl.run(line).failed()).contains(error, "not an executable file");
        assertThat(on(line, cluster("foo"), bar()).err()).doesNotContain("executable");
    }

    @Test
    void aRollJudgesEachStepWithTheCopy() {
        JsonNode[] fleet = {cluster("foo"), bar(), database(""), statefulSet("")};

        on("roll foo --reason R" + REPORT, fleet).exited(3);
        assertThat(on("roll foo --reason R --copy-data" + REPORT, fleet)
                        .exited(0)
                        .json()
                        .at("/steps/0/impact/0/risks/0/type")
                        .asText())
                .isEqualTo("pause");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # command                                                     | the Service selects | status
            drain foo --traffic true --only shop                          | web                 | 3
            drain foo --traffic true --only shop                          | other               | 0
            drain foo --traffic true --only shop --before-release true    | web                 | 0
            drain foo --traffic true --only shop --accept under-traffic   | web                 | 0
            drain foo --only shop                                         | web                 | 0
            drain foo --traffic true                                      | web                 | 0
            roll foo --reason R --traffic true --only shop                | web                 | 0
            """)
    void aPartialDrainDeletesNothingUnderTraffic(String command, String selects, int status) {
        Ran ran = on(
                command + " --dry-run",
                cluster("foo"),
                bar(),
                web(2, PRIMARY, "foo: 2", ""),
                Fixtures.with(
                        Fixtures.binding("front", 0, "{}", "{foo: 0, bar: 0}"),
                        "spec: {resource: {apiVersion: v1, kind: Service}}"),
                Fixtures.yaml(
                        "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}, spec: {template: {metadata: {labels: {app: web}}}}}"),
                Fixtures.yaml(
                        "{apiVersion: v1, kind: Service, metadata: {name: front, namespace: shop}, spec: {selector: {app: "
                                + selects + "}}}"));

        assertThat(ran.exited(status).err().contains("Deployment shop/web would be at risk (under-traffic)"))
                .isEqualTo(status == 3);
    }

    @Test
    void saysThatAMoveWhichBreaksFirstHappensAtTheSwitch() {
        JsonNode[] fleet = {
            cluster("foo"), bar(), web(2, PRIMARY, "foo: 2", "spec: {failover: {cluster: {purgeMode: Directly}}}")
        };

        assertThat(on("drain foo --traffic true" + REPORT, fleet).ok()).contains("when the traffic is switched");
        assertThat(on("drain foo" + REPORT, fleet).ok()).doesNotContain("when the traffic is switched");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            drain foo --copy-data --mover true --mover-image m | does not go with --mover-image
            drain foo --copy-data --method taint               | --method taint
            drain foo --traffic true --method taint            | --method taint
            restore foo --mover-image m                        | only with --copy-data
            roll foo --reason R --max-pause 1m                 | only with --copy-data
            drain foo --traffic-wait 1s                        | only with --traffic
            drain foo --copy-data --mover-image 'a b'          | not named as an image is
            drain foo --traffic CMD                            | placeholder
            """)
    void refusesFlagsThatDoNotGoTogether(String command, String error) {
        assertThat(on(command + " --dry-run", cluster("foo"), bar(), database(""))
                        .failed())
                .contains(error);
    }

    @Test
    void anApprovalBindsTheImageAndNeedsItsCommandsAgain() {
        JsonNode[] fleet = {cluster("foo"), bar(), database(""), statefulSet("")};
        fedctl.with("FEDCTL_MOVER_IMAGE", "mover:1");
        String approved = on("drain foo --copy-data --traffic 'echo hunter2' --traffic-wait 5s" + REPORT, fleet)
                .ok();
        String drain = "drain -f " + fedctl.file("approved.json", approved) + REPORT;
        fedctl.with("FEDCTL_MOVER_IMAGE", "mover:2");

        assertThat(approved).doesNotContain("hunter2");
        assertThat(on(drain, fleet).exited(3).err()).contains("so pass --traffic CMD");
        assertThat(on(drain + " --traffic true --mover-image mover:2", fleet).failed())
                .contains("not approved with this --mover-image");
        assertThat(on(drain + " --traffic true --copy-data", fleet)
                        .exited(0)
                        .json()
                        .get("options"))
                .isEqualTo(
                        Fixtures.yaml(
                                "{method: handover, copyData: true, moverImage: 'mover:1', maxPause: 300s, traffic: true, trafficWait: 5s}"));
    }

    private static ObjectNode bar() {
        return Fixtures.with(
                cluster("bar"),
                "status: {apiEnablements: [{groupVersion: apps/v1, resources: [{kind: Deployment}, {kind: StatefulSet}]}]}");
    }

    private static ObjectNode database(String fields) {
        return Fixtures.with(web(1, PRIMARY, "foo: 1", fields), "spec: {resource: {kind: StatefulSet}}");
    }

    private static ObjectNode statefulSet(String fields) {
        return Fixtures.with(
                Fixtures.yaml(
                        "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: web, namespace: shop}, spec: {volumeClaimTemplates: [{metadata: {name: data}}]}}"),
                "{" + fields + "}");
    }
}
