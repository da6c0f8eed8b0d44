package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;
import static io.fedctl.patch.simulator.Template.claim;
import static io.fedctl.patch.simulator.Template.configMap;
import static io.fedctl.patch.simulator.Template.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.patch.move.MoveEvent;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A drain from end to end, and what others do meanwhile. */
class DrainScenariosTest extends DrainScenario {
    @Test
    void endsOnlyOnceASurgedCopyReportsAtItsFinalSize() {
        world.remove(db);
        run("drain a").ok();
        a.fits = 5;

        Fedctl restore = run("restore a --impact");

        restore.ok();
        assertThat(world.binding(web).json().at("/status/aggregatedStatus").findValuesAsText("health"))
                .containsOnly("Healthy");
        assertThat(simulation.ask(fleet -> fleet.verify(restore.report)).holds())
                .isTrue();
    }

    /** The second runs out of time while it waits for that copy. */
    @ParameterizedTest
    @CsvSource({"restore a", "restore a --timeout 10s"})
    void succeedsThoughAShrunkCopyNeverGetsHealthy(String command) {
        world.remove(db);
        run("drain a").ok();
        b.copies.get(web).sicken();

        Fedctl restore = run(command);

        assertThat(restore.ok()).contains("shop/web (b: its status is older than the move)");
        assertThat(restore.moves()).isEqualTo("web moved");
        assertThat(restore.events).last().isInstanceOf(MoveEvent.Finished.class);
    }

    @Test
    void takesBackWhatDoesNotGetHealthyAndStartsNothingNew() {
        Fedctl drain = stuckDrain("drain a --max-moving 1");

        assertThat(drain.failed())
                .contains("Deployment shop/db was not healthy in time, and was taken back: b: 0 of 2 ready")
                .doesNotContain("shop/web");
        assertThat(drain.moves()).isEqualTo("db taken-back");
        assertThat(specs()).isEqualTo(before);
        assertThat(taints(a)).isEqualTo(CORDONED);
    }

    @Test
    void leavesBothCopiesWhenInterruptedAndAnUncordonTakesTheMovesBack() {
        Fedctl drain = stuckDrain("drain a").interrupt();

        assertThat(drain.failed()).contains("interrupted");
        assertThat(drain.moves()).contains("db held");
        assertThat(world.binding(db).tasks().get(0).path("suppressDeletion").asBoolean())
                .isTrue();

        Fedctl uncordon = run("uncordon a");
        assertThat(uncordon.ok()).contains("shop/db: taken back to a=2");
        assertThat(uncordon.moves()).contains("db taken-back");
        assertThat(specs()).isEqualTo(before);
        assertThat(taints(a)).isEmpty();
    }

    @Test
    void stopsWhenAColleagueUncordonsAndDoesNotCordonAgain() {
        Fedctl drain = stuckDrain("drain a");
        edit(a, "{spec: {taints: null}}");

        assertThat(drain.failed()).contains("someone has uncordoned cluster a");
        assertThat(taints(a)).isEmpty();
        assertThat(specs()).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {spec: {taints: null}}            | someone has uncordoned cluster c
            {metadata: {labels: {env: 'qa'}}} | no longer matches
            """)
    void readsEachClusterAgainBeforeItsTurn(String change, String error) {
        edit(b, "{metadata: {labels: {env: 'spare'}}}");
        Fedctl drain = stuckDrain("drain a c --selector env=prod");
        edit(c, change);
        b.heal();

        assertThat(drain.failed()).contains(error);
        assertThat(taints(a)).isEqualTo(DRAINED);
        assertThat(taints(c)).doesNotContain(ClusterJson.DRAIN);
    }

    @Test
    void judgesAgainBeforeEachTurn() {
        Template late = deployment("late", 1).placed(Policy.on("c").toleratingCordons());
        Fedctl drain = stuckDrain("drain a c");
        world.add(late);
        until(() -> c.live(late).isPresent());
        b.heal();

        assertThat(drain.failed()).contains("shop/late would be stranded");
        assertThat(taints(c)).isEqualTo(CORDONED);
    }

    @Test
    void judgesTheFirstTurnAgainOnceAllIsCordoned() {
        faults.before("PATCH clusters/a", () -> {
            world.add(pinned);
            edit(pinned, Raw.setting("spec", "clusters", BindingJson.targets("a=1")));
        });

        assertThat(run("drain a").failed()).contains("shop/pinned would be stranded");
        assertThat(specs()).startsWith(before.get(0), before.get(1));
    }

    @Test
    void movesNothingAfterAFailedCordon() {
        faults.always("PATCH clusters/c", Faults.Fault.FORBIDDEN);

        assertThat(run("drain a c").failed()).contains("another cluster could not be cordoned");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void tellsAnAuditorThatItIsForbiddenAndOfNoFallback() {
        faults.always("PATCH|DRY-RUN", Faults.Fault.FORBIDDEN);

        assertThat(run("drain a").failed()).contains("Forbidden").doesNotContain("falling back");
    }

    @Test
    void leavesTheMovesToKarmadaOnlyWhenAskedTo() {
        faults.always("(PATCH|DRY-RUN) resourcebindings", Faults.Fault.FORBIDDEN);

        assertThat(run("drain a").failed()).contains("may not patch bindings", "--method taint");
        assertThat(taints(a)).isEmpty();
        assertThat(run("drain a --method taint").failed())
                .contains("not evicted yet", "nothing was ever evicted, so eviction looks switched off");
        assertThat(taints(a)).isEqualTo(DRAINED);
    }

    @Test
    void keepsAConfigMapWithAPolicyOfItsOwnUntilTheWorkloadsHaveLeft() {
        Template conf = configMap("conf").neededBy(db);
        given(conf);
        Fedctl drain = stuckDrain("drain a").says("ConfigMap shop/conf: ready on");

        assertThat(held(conf)).containsExactly("a");
        drain.interrupt().failed();
        run("uncordon a").ok();
        assertThat(world.binding(conf).scheduled()).containsOnlyKeys("a", "b", "c");
    }

    @Test
    void holdsAClaimUntilItIsToldToDeleteIt() {
        Template data = claim("data").following(db);
        given(data);

        assertThat(run("drain a").refused()).contains("shop/db would be at risk (data-left-behind)");
        assertThat(taints(a)).isEmpty();
        assertThat(run("drain a --accept data-left-behind").ok()).contains("held on cluster a");
        assertThat(held(data)).containsExactly("a");

        run("restore a").refused();
        run("restore a --accept data-left-behind").ok();
        assertThat(held(data)).containsExactly("b");
        assertThat(b.volumes).containsKey(data);
        world.settle();

        run("drain b --delete-claims").ok();
        assertThat(held(data)).isEmpty();
        assertThat(b.volumes).isEmpty();
        assertThat(a.volumes).containsKey(data);
    }

    @Test
    void doesNotRelyOnAReplacementWhoseWorkIsBeingDeleted() {
        Template pair = deployment("pair", 1).placed(Policy.on("a", "b"));
        given(pair);
        Copy doomed = b.copies.get(pair);
        doomed.terminating = true;

        Fedctl drain = start("drain a").says("b: its earlier copy is still being deleted");
        doomed.wake();

        drain.ok();
        assertThat(drain.results()).isEqualTo("a drained");
    }

    @Test
    void leavesAnotherProducersTaskAlone() {
        JsonNode patch = json(
                "{spec: {gracefulEvictionTasks: [{fromCluster: 'c', producer: 'failover', suppressDeletion: true}]}}");
        edit(web, patch);

        assertThat(run("drain c").failed()).contains("never ends: failover holds it");
        assertThat(world.binding(web).tasks()).containsExactly(patch.at("/spec/gracefulEvictionTasks/0"));
    }

    @Test
    void survivesALostAnswerAndARivalWrite() {
        faults.first(1, "PATCH resourcebindings/shop/db", Faults.Fault.ANSWER_LOST);
        faults.before("PATCH " + web.path(), () -> edit(web, json("{metadata: {labels: {theirs: 'kept'}}}")));

        Fedctl drain = run("drain a");

        drain.ok();
        assertThat(drain.moves()).isEqualTo("db moved, web moved");
        assertThat(world.binding(web).json().at("/metadata/labels/theirs").asText())
                .isEqualTo("kept");
    }

    @Test
    void noticesAWatchThatHasDiedInSilence() {
        faults.first(1, "WATCH", Faults.Fault.SILENCE);

        run("drain a --timeout 40s").ok();

        assertThat(taints(a)).isEqualTo(DRAINED);
    }

    @Test
    void goesOnOnlyWithTheHooksAndTheWaitsThatItBeganWith() {
        stuckDrain("drain a --min-ready 1h --before-release").interrupt().failed();
        b.heal();

        assertThat(run("drain a").refused()).contains("had --before-release");
        Fedctl second = start("drain a --before-release").says("it must stay ready for 1h");
        pass(Duration.ofMinutes(10));
        assertThat(held(db)).containsExactly("a");
        assertThat(second.interrupt().failed()).contains("interrupted");
    }

    @Test
    void anUncordonKeepsBothCopiesOnceTheHookHasRun() {
        scripts.failing.add("before-release");
        start("drain a --only shop/deployment/db --before-release")
                .says("--before-release failed")
                .interrupt()
                .failed();
        scripts.failing.clear();

        assertThat(run("uncordon a").failed()).contains("both copies stay", "fedctl restore a --before-release CMD");
        assertThat(placement(db)).isEqualTo("b=2");
        assertThat(held(db)).containsExactly("a");

        run("restore a --before-release").ok();
        assertThat(placement(db)).isEqualTo("a=2");
    }

    @Test
    void goesBackWhenAHookKeepsFailing() {
        scripts.failing.add("before-release drain");

        assertThat(run("drain a --only shop/deployment/db --before-move --before-release")
                        .failed())
                .contains("was taken back: --before-release failed: it broke");
        assertThat(scripts.calls)
                .startsWith("before-move drain db a>b", "before-release drain db a>b", "before-release drain db a>b")
                .endsWith("before-release rollback db b>a");
        assertThat(specs()).isEqualTo(before);
    }

    @Test
    void clustersThatAreDownGoAtOnceSoThatOneStuckWorkloadKeepsNoOtherDown() {
        world.join("d");
        given(deployment("api", 1).placed(Policy.tiers("'c'", "'d'")));
        Stream.of(a, c).forEach(Member::stop);
        world.settle();

        Fedctl drain = stuckDrain("drain a c --max-moving 1").says("shop/api: ready on d=1");

        assertThat(drain.interrupt().failed()).doesNotContain("goes back within");
        assertThat(simulation.problems()).doesNotContain("fedctl restore");
    }
}
