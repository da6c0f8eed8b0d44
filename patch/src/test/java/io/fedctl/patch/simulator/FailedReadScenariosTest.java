package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.deployment;
import static io.fedctl.patch.simulator.Template.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Invariant 7: what could not be read is not assumed. */
class FailedReadScenariosTest extends DrainScenario {
    @Test
    void anAccountThatSeesNoManifestDeletesNoStatefulSet() {
        given(statefulSet("store", 1, Template.Storage.DELETED).placed(Policy.A_THEN_B));
        world.denied.addAll(List.of(World.Right.WORKS, World.Right.TEMPLATES));

        Fedctl drain = run("drain a --impact");

        drain.refused();
        assertThat(drain.report.impact().predictions().toString()).contains("unverified on a", "Forbidden");
        assertThat(taints(a)).isEmpty();
    }

    @Test
    void throttlingIsNoRefusal() {
        faults.first(3, "(PATCH|DRY-RUN) resourcebindings", Faults.Fault.THROTTLED);

        Fedctl drain = run("drain a");

        drain.ok();
        assertThat(drain.moves()).isEqualTo("db moved, web moved");
    }

    @Test
    void aMemberIsNotReliedOnWhileItsProxyIsThrottled() {
        faults.always("GET proxy/b", Faults.Fault.THROTTLED);

        start("drain a").says("shop/db (b does not answer)").interrupt().failed();

        assertThat(held(db)).containsExactly("a");
    }

    @Test
    void aMemberThatDoesNotAnswerIsNotTakenToHaveNothingToLose() {
        faults.always("GET proxy/b", Faults.Fault.THROTTLED);
        Fedctl drain = start("drain a --only " + db).says("shop/db (b does not answer)");
        a.breakNewPods();
        a.copies.get(db).sicken();
        pass(Duration.ofSeconds(3));

        edit(a, "{spec: {taints: null}}");
        drain.failed();

        assertThat(b.live(db)).get().extracting(copy -> copy.ready).isEqualTo(2);
    }

    @Test
    void aMemberWithoutAProxyIsNotTakenForDown() {
        b.reachedBy(Member.Mode.PUSH_WITHOUT_PROXY);

        run("drain a").ok();

        assertThat(placement(db)).isEqualTo("b=2");
    }

    @ParameterizedTest
    @EnumSource(names = {"UNAUTHORIZED", "FORBIDDEN", "THROTTLED"})
    void onlyItsVersionLetsARollSkipTheWaitForAMember(Faults.Fault fault) {
        faults.always("GET proxy/c", fault);
        Fedctl roll = start("roll c --reason X").says("Ready to hold until");

        pass(Duration.ofSeconds(45));

        assertThat(taints(c)).isEqualTo(DRAINED);
        roll.ok();
    }

    @Test
    void aSingleWriterDoesNotStartWhileItsOldPodsCannotBeListed() {
        Template writer = deployment("writer", 1).placed(Policy.A_THEN_B).purgedDirectly();
        given(writer);
        Fedctl drain = start("drain a --only " + writer);
        until(() -> placement(writer).isEmpty());
        faults.always("GET proxy/a/pods", Faults.Fault.ERROR);

        pass(Duration.ofMinutes(1));
        assertThat(b.copies).doesNotContainKey(writer);

        faults.clear();
        drain.ok();
        assertThat(placement(writer)).isEqualTo("b=1");
    }
}
