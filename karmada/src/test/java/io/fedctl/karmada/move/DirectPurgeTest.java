package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.BACKUP;
import static io.fedctl.karmada.move.Bench.DRAIN;
import static io.fedctl.karmada.move.Bench.found;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DirectPurgeTest {
    private static final String DIRECT = BACKUP + ", failover: {%s: {purgeMode: Directly}}";
    private static final String OWN_POD =
            "{metadata: {name: p, labels: {pod-template-hash: h}, ownerReferences: [{kind: ReplicaSet, name: web-h}]}}";
    private static final String STOPPING = "nowhere barred a barred b barred c";

    private final Bench bench = new Bench();
    private Answer<List<Resource>> pods = found(OWN_POD);

    DirectPurgeTest() {
        bench.members = probe -> probe instanceof Probe.InMember
                ? pods
                : probe instanceof Probe.Member ? Answer.absent() : Bench.FORBIDDEN;
    }

    @ParameterizedTest
    @ValueSource(strings = {"cluster", "application"})
    void placesWhatIsPurgedDirectlyOnlyOnceItsOldPodsAreGone(String failover) {
        assertThat(bench.web(1, DIRECT.formatted(failover), "{a: 1}").run(DRAIN).where("web"))
                .isEqualTo(STOPPING);
        assertThat(bench.why("web")).isEqualTo("a: its old Pods are still there");

        pods = Answer.absent();

        assertThat(bench.run(DRAIN).where("web")).isEqualTo("nowhere barred a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{metadata: {name: p, ownerReferences: [{kind: Job, name: migrate}]}}",
                "{metadata: {name: p, labels: {pod-template-hash: h}, ownerReferences: [{kind: ReplicaSet, name: web-api-h}]}}",
                "{metadata: {name: p}}",
                "{metadata: {name: p, labels: {pod-template-hash: h}, ownerReferences: [{kind: ReplicaSet, name: web-h}]}, status: {phase: Failed}}"
            })
    void waitsForNoPodThatHasEndedOrIsAnotherOwners(String pod) {
        pods = found(pod);

        assertThat(bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo("nowhere barred a");
    }

    @Test
    void takesAFailedReadNeitherForLeaveToStopNorForPodsThatAreGone() {
        pods = Bench.failed("503");
        assertThat(bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo("a=1");

        pods = found(OWN_POD);
        bench.run(DRAIN);
        for (Answer<List<Resource>> failure : List.of(Bench.failed("503"), Bench.FORBIDDEN)) {
            pods = failure;
            assertThat(bench.run(DRAIN).where("web")).isEqualTo(STOPPING);
        }
    }

    @Test
    void takesACopyOffAgainThatTheSchedulerHasPutBackWhileItWasStopping() {
        bench.web(1, DIRECT.formatted("cluster"), "{a: 1}").run(DRAIN).place("web", "{a: 1}");

        assertThat(bench.run(DRAIN).where("web")).startsWith("nowhere barred a");
    }

    @Test
    void doesNotStopWhatIsPurgedDirectlyOnceItHasNowhereToGo() {
        bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                .taint("b", Cluster.CORDON.toString())
                .run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("a=1");
        assertThat(bench.why("web")).startsWith("cannot move, and was taken back: no cluster");
    }

    @Test
    void leavesItWhereItsPodsCannotBeRead() {
        pods = Bench.FORBIDDEN;

        assertThat(bench.web(1, DIRECT.formatted("cluster"), "{a: 1}")
                        .run(DRAIN)
                        .where("web"))
                .isEqualTo("a=1");
        assertThat(bench.why("web")).contains("unverified on a", "forbidden", "--accept unverified");
    }

    @Test
    void saysThatTwoMayOverlapOnceThatIsAccepted() {
        pods = Bench.FORBIDDEN;

        bench.accepting(Risk.Type.UNVERIFIED)
                .web(1, DIRECT.formatted("cluster"), "{a: 1}")
                .run(DRAIN);

        assertThat(bench.where("web")).isEqualTo("nowhere barred a");
        assertThat(bench.remarks).containsExactly(new Cause.MayOverlap(Set.of("a")));
    }
}
