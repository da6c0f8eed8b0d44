package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.DUPLICATED;
import static io.fedctl.karmada.move.Bench.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Probe;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Karmada calls much Healthy that does not run. */
class CustomKindsTest {
    private final Bench bench = new Bench();

    @ParameterizedTest
    @CsvSource({"FAILED, false", "RESTARTING, false", "RUNNING, true"})
    void aListedKindIsJudgedByItsOwnState(String state, boolean released) {
        bench.accepting(Risk.Type.UNVERIFIED)
                .add("it", "FlinkDeployment", 0, BACKUP, "{a: 0}")
                .reports("it", "a", flink("RUNNING"));

        arrives().reports("it", "b", flink(state)).settle(DRAIN).settle(DRAIN);

        assertThat(bench.where("it")).isEqualTo(released ? "b" : "b held a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # old Pods | new Pods   | seconds | released
            True True  | True True  | 0       | true
            True True  | True False | 60      | false
            True True  |            | 60      | false
            True True  | True       | 0       | false
            True True  | True       | 60      | true
                       |            | 0       | true
            True       | forbidden  | 60      | false
            True       | throttled  | 60      | false
            """)
    void anyOtherIsJudgedByThePodsThatItOwns(String old, String fresh, int seconds, boolean released) {
        bench.members = probe -> {
            if (!(probe instanceof Probe.InMember asked) || asked.kind().equals("PersistentVolumeClaim")) {
                return Answer.absent();
            }
            return asked.kind().equals("Pod")
                    ? pods(asked.cluster().equals("a") ? old : fresh)
                    : found("{metadata: {name: set, ownerReferences: [{kind: Widget, name: it}]}}");
        };
        bench.add("it", "Widget", 0, BACKUP, "{a: 0}");

        arrives().reports("it", "b", 0, 0).settle(DRAIN).later(seconds).run(DRAIN);

        assertThat(bench.where("it")).isEqualTo(released ? "b" : "b held a");
    }

    @ParameterizedTest
    @CsvSource({"True, true", "False, false"})
    void itsReadyConditionDoesWhereItsPodsCannotBeRead(String condition, boolean released) {
        bench.accepting(Risk.Type.UNKNOWN_KIND).add("it", "Widget", 0, BACKUP, "{a: 0}");

        arrives()
                .reports(
                        "it",
                        "b",
                        "health: Healthy, status: {conditions: [{type: Ready, status: '" + condition + "'}]}")
                .settle(DRAIN);

        assertThat(bench.where("it")).isEqualTo(released ? "b" : "b held a");
    }

    @Test
    void keepsTheFieldsOfAPlacementThatItDoesNotKnow() {
        bench.web(4, DUPLICATED, "{a: 4, b: 4}")
                .set(
                        "web",
                        "[{name: a, replicas: 4, components: [{name: x}]}, {name: b, replicas: 4, components: [{name: z}]}]",
                        "spec",
                        "clusters")
                .run(DRAIN);

        assertThat(bench.get("web").resource().at("spec", "clusters"))
                .hasToString("[{\"name\":\"b\",\"replicas\":4,\"components\":[{\"name\":\"z\"}]}]");
    }

    private Bench arrives() {
        return bench.run(DRAIN).place("it", "{b: 0}").set("it", "s", "status", "schedulerObservingAffinityName");
    }

    private static String flink(String state) {
        return "health: Healthy, status: {jobManagerDeploymentStatus: READY, lifecycleState: STABLE, jobStatus: {state: "
                + state + "}}";
    }

    private static Answer<List<Resource>> pods(String readiness) {
        if (readiness == null || readiness.endsWith("den") || readiness.endsWith("led")) {
            return readiness == null
                    ? Answer.absent()
                    : readiness.equals("forbidden") ? Bench.FORBIDDEN : Bench.failed("429");
        }
        return Answer.found(Stream.of(readiness.split(" +"))
                .map(ready -> Samples.resource(
                        "{metadata: {ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: set}]}, status: {conditions: [{type: Ready, status: '"
                                + ready + "'}]}}"))
                .toList());
    }
}
