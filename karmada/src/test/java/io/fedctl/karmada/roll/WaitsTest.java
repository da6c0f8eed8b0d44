package io.fedctl.karmada.roll;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.Samples;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.model.TaskDialect;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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
        Soak soak = Soak.of(
                "a", Duration.ofMinutes(1), Soak.unhealthy("a", state(unhealthyBefore ? "0:sick" : "0:up", "Push")));

        assertThat(last(looks, "Push", soak, false)).isEqualTo(expected);
    }

    /** Each look is {@code SECOND:GENERATION:READY:REPLICAS} of the copy in the member. The binding stays at 2 replicas. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            an override rolls it out       | 0:1:2:2 30:2:1:3          | Holding
            and that ends in time          | 0:1:2:2 30:2:1:3 60:2:2:2 | Passed
            and that never ends            | 0:1:2:2 60:2:1:3          | Lacking
            an autoscaler adds replicas    | 0:1:2:2 30:2:2:5          | Holding
            an autoscaler takes one away   | 0:1:2:2 60:2:1:1          | Passed
            an override takes all away     | 0:1:2:2 60:2:0:0          | Passed
            it grows, with no generation   | 0:0:2:2 30:0:2:5 40:0:1:2 | Holding
            a Pod fails                    | 0:1:2:2 30:1:1:2          | Failed
            a Pod goes, with no generation | 0:0:2:2 30:0:1:1          | Failed
            it is wiped and made anew      | 0:5:2:2 30:1:0:2          | Failed
            """)
    void aChangeInTheMemberIsItsOwners(String what, String looks, String expected) {
        Soak soak = Soak.of("a", Duration.ofMinutes(1), List.of());
        Observation last = null;
        for (String look : looks.split(" ", -1)) {
            String[] parts = look.split(":", -1);
            // The Works can be read, and show no override.
            FleetState state = state(parts[0] + ":up", "Push").reading(type -> List.of());
            Resource reported = Samples.resource(
                    """
                    {apiVersion: v1, kind: Status, metadata: {name: web}, status: {aggregatedStatus: [{clusterName: a, applied: true,
                     health: %s, status: {generation: %s, readyReplicas: %s, replicas: %s}}]}}""".formatted(parts[2].equals(parts[3]) ? "Healthy" : "Unhealthy", parts[1], parts[2], parts[3]));
            FleetState changed = state.withBindings(state.bindings().stream()
                    .map(binding -> new Binding(binding.resource().with(reported.at("status"), "status")))
                    .toList());
            soak = soak.after(changed);
            last = soak.observation(changed);
        }

        assertThat(last.getClass().getSimpleName()).as(what).isEqualTo(expected);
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
        assertThat(last(looks, mode, ReadyWait.of("a"), answers)).isEqualTo(expected);
    }

    private static String last(String looks, String mode, ClusterWait first, boolean answers) {
        ClusterWait wait = first;
        String last = "";
        for (String look : looks.split(" ", -1)) {
            FleetState state = state(look, mode);
            state.readingBy(probe -> answers && probe instanceof Probe.Member
                    ? Answer.found(List.of(state.cluster("a").orElseThrow().resource()))
                    : Reader.NONE.read(probe));
            wait = wait.after(state);
            last = wait.observation(state).getClass().getSimpleName();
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
