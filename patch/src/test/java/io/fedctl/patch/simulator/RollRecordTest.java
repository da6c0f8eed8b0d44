package io.fedctl.patch.simulator;

import static io.fedctl.api.Samples.taints;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.RollLog;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.move.RollNotification;
import io.fedctl.patch.move.RollNotifier;
import io.fedctl.patch.move.RollOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a roll is held to, and what it tells: its approval, its notifications and its Report. */
class RollRecordTest extends RollScenario {
    private final List<RollNotification> heard = new ArrayList<>();

    @Test
    void anApprovedRollTakesItsStepsWithItsOptionsUnderTwoDrivers() {
        Report plan = run("roll c a b --reason CHG-1 --soak 1m --dry-run").report;
        scripts.failing.add("command a");
        approved(plan, "").failed();
        scripts.failing.clear();

        assertThat(run("roll a b c --reason CHG-1").refused())
                .contains("carries out an approved Report", "fedctl roll --reason CHG-1 -f REPORT");
        Fedctl second = approved(plan, "");

        assertThat(second.ok()).contains("b soaking (step 3 of 3) the soak to end");
        assertThat(scripts.calls).containsExactly("command c", "command a", "command a", "command b");
        assertThat(second.report.approval().id()).isEqualTo(plan.id());
        assertThat(approved(plan, "").results()).isEqualTo("c unchanged, a unchanged, b unchanged");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --soak 1m | --soak 2m           | not approved with this --soak
            ''        | --max-unavailable 2 | not approved with this --max-unavailable
            ''        | --delete-claims     | not approved with this --delete-claims
            ''        | --skip shop         | not approved with this --skip
            --check   | ''                  | was approved with --check
            """)
    void anApprovedRollTakesNoOtherOptions(String agreed, String given, String error) {
        Fedctl roll = approved(run(ROLL + " --dry-run " + agreed).report, given).join();

        assertThat(roll.output()).contains(error);
        assertThat(writesOf(roll)).isEmpty();
    }

    @Test
    void aStepThatHasBecomeWorseIsNotBegunUntilItIsApprovedAgain() {
        Report plan = run(ROLL + " --dry-run --accept restarts-work").report;
        scripts.held.add("command a");
        Fedctl roll = approved(plan, "--accept restarts-work");
        until(() -> scripts.calls.contains("command a"));
        given(Template.job("import").placed(Policy.tiers("'c'", "'b'").divided()));
        letCommandsEnd();

        assertThat(roll.failed()).contains("at step 3 (c), the impact is worse than the approved one");
        assertThat(taints(c)).isEmpty();
        assertThat(approved(run(ROLL + " --dry-run").report, "--accept restarts-work")
                        .results())
                .isEqualTo("c rolled");
    }

    @Test
    void anApprovedStepIsSplitWhenAFailedClusterLeavesNoRoomForIt() {
        Stream.of(b, c).forEach(member -> edit(member, "{metadata: {labels: {wave: '2'}}}"));
        edit(a, "{metadata: {labels: {wave: '1'}}}");
        String flags = "--stage-by wave --max-unavailable 2 --max-failed 1";
        Report plan = run(ROLL + " --dry-run " + flags).report;
        assertThat(plan.steps()).extracting(Report.Step::clusters).containsExactly(List.of("a"), List.of("b", "c"));
        scripts.failing.add("command a");

        assertThat(approved(plan, flags).results()).isEqualTo("a drained, b rolled, c rolled");
    }

    @Test
    void thePlanHasTheWayHomeWithItsRisks() {
        Template store = Template.statefulSet("store", 1, Template.Storage.KEPT).placed(Policy.A_THEN_B.divided());
        given(store);

        Report.Step step = run("roll a --reason CHG-1 --dry-run --accept data-left-behind")
                .report
                .steps()
                .get(0);

        assertThat(step.restore().predictions())
                .extracting(each -> each.workload().name() + " " + each.finalPlacement() + " "
                        + each.risks().stream()
                                .map(risk -> risk.type() + "@" + risk.cluster())
                                .toList())
                .containsExactlyInAnyOrder("store a=1 [data-left-behind@b]", "db a=1 []", "web a=1, b=2 []");
    }

    @Test
    void theReportTellsOfEveryDriverWithNoHistory() {
        Fedctl first = heldAt(a, "");
        pass(Duration.ofMinutes(1));
        first.kill();
        letCommandsEnd();
        heldAt(b, "").interrupt().join();
        letCommandsEnd();

        RollLog log = run(ROLL).report.roll();

        assertThat(log.sessions())
                .extracting(RollLog.Session::ending)
                .containsExactly(RollLog.Ending.LOST, RollLog.Ending.INTERRUPTED, RollLog.Ending.FINISHED);
        List<RollLog.Span> cutOff =
                log.spans().stream().filter(span -> !span.finished()).toList();
        assertThat(cutOff)
                .extracting(span -> span.cluster() + " " + span.phase() + " " + span.term())
                .containsExactly("a maintaining 1", "b maintaining 2");
        assertThat(cutOff.get(0).length()).isBetween(Duration.ofSeconds(54), Duration.ofSeconds(61));
        assertThat(run(ROLL).report.roll().spans()).isEqualTo(log.spans());
    }

    @Test
    void whatALaterDriverBringsHomeHasNotMoved() {
        stoppedAt(a, "");

        assertThat(run(ROLL).moves()).isEmpty();
    }

    @Test
    void theReportHasTheCopiesOfEveryDriverAndThePlanForesawThem() {
        given(Template.statefulSet("store", 1, Template.Storage.KEPT).placed(Policy.A_THEN_B.divided()));
        String roll = "roll a --reason CHG-1 --copy-data";
        Report.Step step = run(roll + " --dry-run").report.steps().get(0);
        scripts.failing.add("command a");
        run(roll).failed();
        scripts.failing.clear();

        assertThat(run(roll).report.copies())
                .extracting(copy -> copy.from() + ">" + copy.to())
                .containsExactly("a>b", "b>a");
        assertThat(List.of(step.impact(), step.restore()))
                .allMatch(impact ->
                        impact.where(each -> each.has(Risk.Type.PAUSE)).size() == 1);
    }

    @Test
    void theNotifierHearsEachPhaseInOrderAndThenTheEnd() {
        notifying(process -> heard::add).ok();

        assertThat(heard)
                .extracting(event -> event.cluster()
                        .map(each -> each.phase().toString())
                        .orElse(event.type().toString()))
                .containsExactly(
                        "started",
                        "draining",
                        "maintaining",
                        "awaiting-ready",
                        "checking",
                        "restoring",
                        "soaking",
                        "done",
                        "finished");
    }

    @Test
    void aNotifierThatHangsHoldsNothingUpAndStillHearsTheEnd() {
        long began = world.time.now();
        run("roll a --reason CHG-0").ok();
        long undisturbed = world.time.now() - began;

        Fedctl roll = notifying(process -> event -> {
            heard.add(event);
            process.process.await(Timeline.NEVER, new Cancellation(), () -> false);
        });

        assertThat(roll.ok()).contains("a notification failed", "may not have been sent");
        assertThat(world.time.now() - began).isLessThan(2 * undisturbed + 15 * Timeline.SECOND);
        assertThat(heard).last().extracting(RollNotification::type).isEqualTo(RollNotification.Type.FINISHED);
    }

    private Fedctl approved(Report plan, String flags) {
        return simulation.start(
                "roll a b c " + flags,
                fedctl -> fedctl.client()
                        .roll(
                                plan,
                                options(fedctl).withEvents(fedctl::tell),
                                cluster -> scripts.command(fedctl.process, cluster))
                        .parallel(1)
                        .apply());
    }

    private Fedctl notifying(Function<Fedctl, RollNotifier> notifier) {
        return simulation.start(
                "roll b",
                fedctl -> fedctl.client()
                        .clusters("b")
                        .roll(
                                options(fedctl).withNotify(notifier.apply(fedctl)),
                                cluster -> scripts.command(fedctl.process, cluster))
                        .reason("CHG-1")
                        .apply());
    }

    private RollOptions options(Fedctl fedctl) {
        return new Requests(fedctl.run.command, fedctl.process, scripts).rollOptions();
    }
}
