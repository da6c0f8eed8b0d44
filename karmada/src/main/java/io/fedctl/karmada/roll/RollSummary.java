package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a roll's Report says of each cluster.
 *
 * @param roll as it was last seen
 * @param rolled the clusters that this process has finished
 */
public record RollSummary(
        Roll roll,
        RollSteps steps,
        Set<String> rolled,
        Optional<RollReconciler.Failure> failure,
        Optional<String> pause) {
    /** That of a process which has not driven the roll. */
    public static RollSummary of(Roll roll, RollSteps steps) {
        return new RollSummary(roll, steps, Set.of(), Optional.empty(), Optional.empty());
    }

    /** What this process did. A cluster that an earlier one rolled is unchanged. */
    public List<Report.Entry> done() {
        return entries(rolled::contains, notBegun());
    }

    /** What all the drivers of a run did, for the history. */
    public List<Report.Entry> whole(String run, boolean ended) {
        return entries(
                name -> roll.recordOf(name)
                        .filter(record -> record.header().run().equals(run))
                        .isPresent(),
                ended ? notBegun() : "the run has not ended: it is under way, or was killed");
    }

    /** What it would do. */
    public List<Report.Entry> planned() {
        return names().stream()
                .map(name -> entry(cluster(name), isDone(name) ? Result.UNCHANGED : Result.ROLLED, ""))
                .toList();
    }

    /** Those of its steps, and one for each cluster that it maintains, or would, and must leave cordoned. */
    public List<String> warnings(boolean planned) {
        Stream<String> kept = steps.members().keySet().stream()
                .filter(name -> planned ? !isDone(name) : rolled.contains(name))
                .flatMap(name -> Cordons.colleagues(cluster(name), roll.reason()).stream()
                        .map(who -> "cluster " + name
                                + " is maintained but stays cordoned, and is not refilled, because " + who
                                + " has cordoned it. Once they are done, run: " + roll.restoreCommand(List.of(name))));
        return Stream.concat(steps.warnings().stream(), kept).toList();
    }

    public List<Resource> clusters(boolean onlyDone) {
        return steps.members().keySet().stream()
                .filter(name -> !onlyDone || isDone(name))
                .map(this::cluster)
                .toList();
    }

    /** A roll that has yet to begin has none, although its reason may have been used for other clusters. */
    public RollTimeline timeline() {
        return new RollTimeline(
                roll.header().isPresent() || steps.isFinished(roll) ? roll : new Roll(roll.reason(), List.of()));
    }

    /** Why it has not finished; empty if it has. */
    public Optional<String> whyUnfinished() {
        return failure.map(RollReconciler.Failure::message)
                .or(() -> pause)
                .or(() -> roll.failed().isEmpty()
                        ? Optional.empty()
                        : Optional.of("it went on without " + Words.some(roll.failed())));
    }

    private String notBegun() {
        return pause.isPresent() ? "the roll is paused" : "not begun";
    }

    /** The words that follow the cause of a failure. */
    public String whereItStopped() {
        List<String> closed = roll.where(RollPhase::isUnderWay).stream()
                .filter(name -> Karmada.CORDON.isOn(roll.cluster(name)))
                .toList();
        return ". The roll stopped" + (roll.header().isPresent() ? " " + roll.progress() : "")
                + (closed.isEmpty()
                        ? ""
                        : "; " + Words.some(closed) + (closed.size() == 1 ? " stays" : " stay") + " out of service");
    }

    private List<Report.Entry> entries(Predicate<String> isRolled, String ofTheRest) {
        List<String> names = names();
        String culprit = failure.map(RollReconciler.Failure::cluster)
                .filter(names::contains)
                .or(() -> names.stream().filter(not(this::isDone)).findFirst())
                .orElse(names.isEmpty() ? "" : names.get(names.size() - 1));
        Optional<String> why = failure.map(RollReconciler.Failure::message);
        return names.stream()
                .map(name -> entryOf(name, isRolled, name.equals(culprit) ? why : Optional.empty(), ofTheRest))
                .toList();
    }

    private Report.Entry entryOf(String name, Predicate<String> isRolled, Optional<String> error, String ofTheRest) {
        if (isDone(name)) {
            return entry(cluster(name), isRolled.test(name) ? Result.ROLLED : Result.UNCHANGED, error.orElse(""));
        }
        if (roll.phase(name).isUnderWay() && (steps.refusal().isEmpty() || failure.isPresent())) {
            String stopped = "cluster " + name + " was " + roll.phase(name) + " when the roll stopped";
            return underWay(
                    cluster(name),
                    error.or(() -> roll.failureOf(name)).orElse(failure.isPresent() ? stopped : ofTheRest));
        }
        return entry(cluster(name), error.isPresent() ? Result.FAILED : Result.SKIPPED, error.orElse(ofTheRest));
    }

    /** Its change is the roll's own taints, which {@code undo} may remove unless a colleague wants them too. */
    private Report.Entry underWay(Resource cluster, String error) {
        if (!Karmada.CORDON.isOn(cluster)) {
            return entry(cluster, Result.FAILED, error);
        }
        Transition own = Cordons.colleagues(cluster, roll.reason()).isPresent()
                ? Transition.NONE
                : Transition.between(
                        Karmada.CORDON.off().apply(cluster).after(), cluster, Platforms.KARMADA.policies());
        return entry(cluster, Cluster.DRAIN.isAmong(cluster.taints()) ? Result.DRAINED : Result.CORDONED, own, error);
    }

    /** That of a cluster whose taints are as they were. */
    public static Report.Entry entry(Resource cluster, Result result, String error) {
        return entry(cluster, result, Transition.NONE, error);
    }

    private static Report.Entry entry(Resource cluster, Result result, Transition transition, String error) {
        return new Report.Entry(
                Ref.of(Cluster.TYPE, cluster), cluster.uid(), result, transition, MissingNode.getInstance(), error);
    }

    private Resource cluster(String name) {
        return requireNonNull(roll.fleet().getOrDefault(name, steps.members().get(name)));
    }

    private boolean isDone(String name) {
        return roll.phase(name) == RollPhase.DONE;
    }

    private List<String> names() {
        return steps.members().keySet().stream()
                .sorted(comparing(this::placeOf)
                        .thenComparing(steps.request().rules().names()::indexOf))
                .toList();
    }

    private int placeOf(String name) {
        return roll.phase(name) != RollPhase.PENDING
                ? roll.stepOf(name)
                : steps.all().stream()
                        .filter(step -> step.clusters().contains(name))
                        .mapToInt(Report.Step::number)
                        .max()
                        .orElse(Integer.MAX_VALUE);
    }
}
