package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whoever goes on with a roll does what the first driver would have done. */
class ResumeScenariosTest extends RollScenario {
    /** What the first release had stored on a, b and c when it was killed in the check of b. */
    private static final String RECORD = """
            {version: 1, reason: 'CHG-1', run: '20251225T101500Z-3f9a', term: 1, operator: 'alice', selector: 'env=prod',
             driver: '5f0c', flags: ['--soak', '10m'], since: '2025-12-25T10:30:00Z', %s}""";

    @ParameterizedTest
    @ValueSource(strings = {"--check", "--before-move", "--before-release"})
    void aMissingCommandIsRefused(String flag) {
        stoppedAt(a, flag);

        List<Fedctl> refused = List.of(run(ROLL), run(ROLL + " --dry-run"), run(ROLL + " --no-command " + flag));

        assertThat(refused.get(0).refused()).contains("was begun with " + flag);
        assertThat(refused.get(1).refused()).contains("was begun with " + flag);
        assertThat(refused.get(2).refused()).contains("was begun with a COMMAND");
        assertThat(refused).flatMap(this::writesOf).isEmpty();
    }

    @Test
    void aStoredSkipWhoseWorkloadIsGoneHoldsNothingUp() {
        Template pinned = deployment("pinned", 1).placed(Policy.on("c"));
        given(pinned);
        stoppedAt(a, "--skip " + pinned);
        world.remove(pinned);

        assertRolled(run(ROLL));
    }

    @Test
    void aRollOfTheFirstReleaseFinishesWithItsSoak() {
        givenARollOfTheFirstRelease();
        long began = world.time.now();

        Fedctl roll = run(ROLL);

        assertThat(roll.ok())
                .contains(
                        "watching for a renewal",
                        "b soaking (step 2 of 3) the soak to end",
                        "c soaking (step 3 of 3) the soak to end");
        assertThat(roll.results()).isEqualTo("a unchanged, b rolled, c rolled");
        assertThat(world.time.now() - began).isGreaterThan(20 * Timeline.MINUTE);
        assertThat(scripts.calls).containsExactly("command c");
    }

    @Test
    void aRollOfTheFirstReleaseIsAborted() {
        givenARollOfTheFirstRelease();

        assertThat(run("abort-roll --reason CHG-1").ok()).contains("watching for a renewal");

        assertThat(simulation.problems())
                .contains("type=left-drained, subject=Cluster b")
                .doesNotContain("rolling");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whatKarmadaEvictedComesHomeWithNoHistory(boolean aborted) {
        world.karmada.evicts = true;
        stoppedAt(a, "--method taint");
        assertThat(placement(web)).doesNotContain("a");

        if (aborted) {
            run("abort-roll --reason CHG-1").ok();
            run("restore a").ok();
        } else {
            Fedctl resumed = run(ROLL + " --method taint");
            assertRolled(resumed);
            assertVerified(resumed);
            assertThat(Raw.annotation(a.cluster().json(), "fedctl.io/evicted")).isEmpty();
        }

        assertThat(specs()).isEqualTo(before);
    }

    /** That release noted evictions only in its history, and with no digest of the policy. So only the policy's own division comes back. */
    @Test
    void whatKarmadaEvictedForTheFirstReleaseComesHomeByTheHistory(@TempDir Path home) {
        simulation.keepHistoryIn(home);
        world.karmada.evicts = true;
        edit(web, Raw.setting("spec", "clusters", BindingJson.targets("a=1 b=1 c=1")));
        world.settle();
        scripts.failing.add("command a");
        run("roll a --reason CHG-1 --method taint").failed();
        scripts.failing.clear();
        edit(a, "{metadata: {annotations: {'fedctl.io/evicted': null}}}");

        run("roll a --reason CHG-1 --method taint").ok();

        assertThat(placement(web)).isEqualTo("a=1 b=1 c=1");
    }

    private void givenARollOfTheFirstRelease() {
        store(
                a,
                "phase: 'done', step: 1, steps: 3, earlier: ['CHG-0'], lease: {holder: 'alice (process 7 on jump)',"
                        + " renewals: 540, renewed: '2025-12-25T11:00:00Z'}");
        store(b, "phase: 'checking', step: 2, steps: 3, unhealthy: ['shop/old-deployment']");
        store(c, "phase: 'pending'");
        ObjectNode drained = json("""
                {spec: {taints: [{key: 'fedctl.io/drain', effect: 'NoExecute'},
                                 {key: 'cluster.karmada.io/unschedulable', effect: 'NoSchedule'}]}}""");
        String note = "value: '', by: 'alice', at: '2025-12-25T10:29:00Z', reason: 'CHG-1', plan: 'fedctl roll'";
        drained.withObject("/metadata/annotations")
                .put("fedctl.io/taint-notes", json("""
                {version: 1, notes: [{key: 'cluster.karmada.io/unschedulable', effect: 'NoSchedule', %s,
                                      also: [{by: 'bob', at: '2025-12-25T10:40:00Z'}]},
                                     {key: 'fedctl.io/drain', effect: 'NoExecute', %s}]}""", note, note).toString());
        world.server.patch(b.path(), drained, Author.OWNER);
        world.oracle.rolls.assumeMaintained("a", "b");
    }

    private void store(Member member, String fields) {
        ObjectNode patch = Raw.object();
        patch.withObject("/metadata/annotations")
                .put("fedctl.io/roll", json(RECORD, fields).toString());
        world.server.patch(member.path(), patch, Author.OWNER);
    }
}
