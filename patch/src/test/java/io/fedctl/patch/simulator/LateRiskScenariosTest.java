package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Template.job;
import static io.fedctl.patch.simulator.Template.statefulSet;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Risks that arise only after the gate has let a drain through. */
class LateRiskScenariosTest extends Scenario {
    @Test
    void aStatefulSetThatComesToDeleteItsVolumesKeepsItsOldCopy() {
        Template store = statefulSet("store", 1, Template.Storage.KEPT).placed(Policy.A_THEN_B);
        given(store);
        Fedctl drain = start("drain a --accept data-left-behind --min-ready 20s");
        until(() -> b.live(store).isPresent());

        store.storage = Template.Storage.DELETED;

        assertThat(drain.failed()).contains("deletes its volumes on a");
        assertThat(a.live(store)).isPresent();
    }

    @Test
    void finishedWorkStaysWhenAColleagueTaintsTheDrainedCluster() {
        Template report = job("report").placed(Policy.A_THEN_B);
        world.karmada.evicts = true;
        given(report);
        a.copies.get(report).finish();
        world.settle();
        run("drain a").ok();

        edit(a, """
                {spec: {taints: [{key: 'cluster.karmada.io/unschedulable', effect: 'NoSchedule'},
                                 {key: 'not-ready', effect: 'NoExecute'}]}}""");
        world.settle();

        assertThat(placement(report)).isEqualTo("a=1");
        assertThat(b.copies).doesNotContainKey(report);
    }
}
