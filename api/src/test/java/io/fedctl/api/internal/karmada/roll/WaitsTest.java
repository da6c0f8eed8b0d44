package io.fedctl.api.internal.karmada.roll;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Resource;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a maintained cluster counts as Ready, and when a soak passes. */
class WaitsTest {
    /** Each look is {@code SECOND:STATE}, where the state is up, down, sick, or scaled and short of replicas. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0:up 59:up                  | false | Holding
            0:up 60:up                  | false | Passed
            0:sick 100:up 159:up        | false | Holding
            0:down 100:sick             | false | Lacking
            0:up 30:sick                | false | Failed
            0:up 30:down                | false | Failed
            0:up 30:scaled              | false | Holding
            0:up 60:scaled              | false | Lacking
            0:up 30:scaled 70:up        | false | Passed
            0:sick 60:sick              | true  | Passed
            """)
    void aSoakDemandsUnbrokenHealth(String looks, boolean unhealthyBefore, String expected) {
        Soak soak = new Soak(
                "a", Duration.ofMinutes(1), Soak.unhealthy("a", state(unhealthyBefore ? "0:sick" : "0:up", "Push")));

        assertThat(last(looks, "Push", soak::look)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0:up                     | Push | true  | Passed
            0:down                   | Push | true  | Lacking
            0:up 49:up               | Push | false | Holding
            0:up 50:up               | Push | false | Passed
            0:up 49:up               | Pull | true  | Holding
            0:up 30:down 40:up 89:up | Pull | true  | Holding
            0:up 30:down 40:up 90:up | Pull | true  | Passed
            """)
    void readyIsBelievedOnceTheMemberAnswersOrItsLagIsOver(
            String looks, String mode, boolean answers, String expected) {
        ReadyWait wait = new ReadyWait("a");

        assertThat(last(looks, mode, state -> wait.look(state, () -> answers))).isEqualTo(expected);
    }

    private static String last(String looks, String mode, Function<FleetState, Observation> wait) {
        String last = "";
        for (String look : looks.split(" ", -1)) {
            last = wait.apply(state(look, mode)).getClass().getSimpleName();
        }
        return last;
    }

    private static FleetState state(String look, String mode) {
        String[] parts = look.split(":", -1);
        Resource cluster = Samples.resource("""
                {apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: a}, spec: {syncMode: %s},
                 status: {conditions: [{type: Ready, status: '%s'}]}}""".formatted(mode, parts[1].equals("down") ? "False" : "True"));
        Resource binding =
                Samples.resource("""
                {apiVersion: work.karmada.io/v1alpha2, kind: ResourceBinding, metadata: {name: web, namespace: shop, generation: %d},
                 spec: {resource: {apiVersion: apps/v1, kind: Deployment, name: web}, replicas: 2, clusters: [{name: a, replicas: 2}]},
                 status: {aggregatedStatus: [{clusterName: a, applied: true, health: Healthy, status: {readyReplicas: %d}}]}}""".formatted(parts[1].equals("scaled") ? 2 : 1, parts[1].equals("up") ? 2 : 1));
        return new FleetState(
                List.of(new Binding(binding)),
                List.of(cluster),
                KarmadaVersion.ASSUMED,
                TaskDialect.CURRENT,
                Instant.ofEpochSecond(Long.parseLong(parts[0])));
    }
}
