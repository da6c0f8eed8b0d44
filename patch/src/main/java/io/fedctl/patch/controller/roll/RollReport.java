package io.fedctl.patch.controller.roll;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.roll.Cordons;
import io.fedctl.karmada.roll.PlannedStep;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.history.History;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers what a roll does into its one Report. */
final class RollReport {
    private final RunContext context;
    private final RunOptions options;
    private final String user;
    private final Map<String, Resource> members = new LinkedHashMap<>();
    private final Set<String> rolled = new HashSet<>();
    private final NavigableMap<Integer, Report.Step> steps = new TreeMap<>();
    private final Map<Workload.Id, Report.Move> moves = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private Roll roll;
    private String id;
    private Instant started;
    private Optional<Refusal> refusal = Optional.empty();
    private Optional<StepFailure> failure = Optional.empty();

    RollReport(RunContext context, RunOptions options, Roll roll, Collection<String> names) {
        this.context = context;
        this.options = options;
        this.user =
                options.oversight().userOn(context.fleet());
        this.roll = roll;
        this.started = context.clock().instant();
        this.id = History.idAt(started);
        names.forEach(name -> members.put(name, roll.cluster(name)));
    }

    String user() {
        return user;
    }

    synchronized void keptIn(RollJournal journal) {
        id = journal.id();
        started = journal.started();
    }

    /** The roll as it was last seen. */
    synchronized Roll roll() {
        return roll;
    }

    synchronized void saw(Roll latest) {
        roll = latest;
        members.replaceAll(latest.fleet()::getOrDefault);
    }

    synchronized void saw(Resource cluster) {
        saw(new Roll(
                roll.reason(),
                Stream.concat(roll.fleet().values().stream(), Stream.of(cluster))
                        .toList()));
    }

    /** Notes steps in place of all that were planned from their first number on. */
    synchronized void planned(List<PlannedStep> planned, int firstNumber) {
        steps.tailMap(firstNumber, true).clear();
        IntStream.range(0, planned.size()).forEach(index -> judged(planned.get(index), firstNumber + index));
    }

    /** Notes one step, and takes its clusters out of the others. */
    synchronized void judged(PlannedStep step, int number) {
        steps.values()
                .removeIf(other -> other.number() > number && step.clusters().containsAll(other.clusters()));
        steps.put(number, new Report.Step(number, step.clusters(), step.domain(), step.impact(), step.whyRefused()));
        warnings.addAll(step.impact().warnings());
    }

    synchronized List<Report.Step> steps() {
        return List.copyOf(steps.values());
    }

    /** Adds a drain or a restore. */
    synchronized void add(Report part) {
        warnings.addAll(part.warnings());
        addMoves(part);
    }

    /** Of a workload that went out and came home, no move is left. */
    synchronized void addMoves(Report part) {
        for (Report.Move move : part.moves()) {
            Report.Move net = new Report.Move(
                    move.workload(),
                    moves.getOrDefault(move.workload(), move).before(),
                    move.after(),
                    move.outcome(),
                    move.why());
            moves.put(move.workload(), net);
            if (net.outcome() == Report.Move.Outcome.MOVED && net.before().equals(net.after())) {
                moves.remove(move.workload());
            }
        }
    }

    /** What the scheduler brings home by itself, such as a duplicated workload, is among no restore's moves. */
    synchronized void settleMoves() {
        if (!moves.isEmpty()) {
            Binding.all(context.fleet())
                    .forEach(binding -> moves.computeIfPresent(
                            binding.id(),
                            (id, move) -> move.outcome() == Report.Move.Outcome.MOVED
                                            && move.before().equals(binding.placed())
                                    ? null
                                    : move));
        }
    }

    synchronized void warn(String warning) {
        warnings.add(warning);
    }

    synchronized void rolled(String cluster) {
        rolled.add(cluster);
    }

    synchronized void drop(String cluster, String why) {
        members.remove(cluster);
        warnings.add("cluster " + cluster + " " + why + ", and is not rolled");
    }

    synchronized void refuse(Refusal why) {
        refusal = Optional.of(why);
        }

synchronized Optional<Refusal> refusal() { return refusal; }

    synchronized void fail(StepFailure why) {
        failure = Optional.of(why);
    }

    /** What this process did. A cluster that an earlier one rolled is unchanged. */
    synchronized Report asDone() {
        return report(name -> rolled.contains(name) ? Result.ROLLED : Result.UNCHANGED, "not begun");
    }

    /** What all the roll's drivers did, for the history. */
    synchronized Report asWhole(boolean ended) {
        return report(
                name -> Optional.ofNullable(roll.records().get(name))
                                .filter(record -> record.header().run().equals(id))
                                .isPresent()
                        ? Result.ROLLED
                        : Result.UNCHANGED,
                ended ? "not begun" : "the run has not ended: it is under way, or was killed");
    }

    /** What it would do. */
    synchronized Report asPlanned() {
        return report(
                members.keySet().stream()
                        .sorted(comparing(this::placeOf))
                        .map(name -> entry(
                                name,
                                roll.phase(name) == RollPhase.DONE ? Result.UNCHANGED : Result.ROLLED,
                                Transition.NONE,
                                ""))
                        .toList(),
                name -> roll.phase(name) != RollPhase.DONE);
    }

    synchronized List<Resource> finished() {
        return members.values().stream()
                .filter(cluster -> roll.phase(cluster.name()) == RollPhase.DONE)
                .toList();
    }

    private Report report(Function<String, Result> ofFinished, String ofTheRest) {
        List<String> names =
                members.keySet().stream().sorted(comparing(this::placeOf)).toList();
        String culprit = failure.map(StepFailure::cluster)
                .filter(members::containsKey)
                .or(() -> names.stream()
                        .filter(name -> roll.phase(name) != RollPhase.DONE)
                        .findFirst())
                .orElse(names.isEmpty() ? "" : names.get(names.size() - 1));
        return report(
                names.stream()
                        .map(name -> {
                            Optional<String> error = failure.filter(unused -> name.equals(culprit))
                                    .map(StepFailure::getMessage);
                            if (roll.phase(name) == RollPhase.DONE) {
                                return entry(name, ofFinished.apply(name), Transition.NONE, error.orElse(""));
                            }
                            return roll.phase(name).isUnderWay() && (refusal.isEmpty() || failure.isPresent())
                                    ? underWay(
                                            name,
                                            error.orElse(
                                                    failure.isPresent()
                                                            ? "cluster " + name + " was " + roll.phase(name)
                                                                    + " when the roll stopped"
                                                            : ofTheRest))
                                    : entry(
                                            name,
                                            error.isPresent() ? Result.FAILED : Result.SKIPPED,
                                            Transition.NONE,
                                            error.orElse(ofTheRest));
                        })
                        .toList(),
                rolled::contains);
    }

    /** Its change is the roll's own taints, which {@code undo} may remove unless a colleague wants them too. */
    private Report.Entry underWay(String name, String error) {
        Resource cluster = requireNonNull(members.get(name));
        if (!Karmada.CORDON.isOn(cluster)) {
            return entry(name, Result.FAILED, Transition.NONE, error);
        }
        Transition own = Cordons.colleagues(cluster, roll.reason()).isPresent()
                ? Transition.NONE
                : Transition.between(
                        Karmada.CORDON.off().apply(cluster).after(), cluster, Platforms.KARMADA.policies());
        return entry(name, Cluster.DRAIN.isAmong(cluster.taints()) ? Result.DRAINED : Result.CORDONED, own, error);
    }

    private Report.Entry entry(String name, Result result, Transition transition, String error) {
        return new Report.Entry(
                RollStore.ref(name),
                requireNonNull(members.get(name)).uid(),
                result,
                transition,
                MissingNode.getInstance(),
                error);
    }

    private Report report(List<Report.Entry> entries, Predicate<String> maintained) {
        Stream<String> kept = members.values().stream()
                .filter(cluster -> maintained.test(cluster.name()))
                .flatMap(cluster -> Cordons.colleagues(cluster, roll.reason()).stream()
                        .map(who -> "cluster " + cluster.name()
                                + " is maintained but stays cordoned, and is not refilled, because " + who
                                + " has cordoned it. Once they are done, run: fedctl restore "
                                + Words.shell(List.of(cluster.name()))));
        return new Report(
                id,
                started.truncatedTo(ChronoUnit.SECONDS),
                user,
                context.fleet().origin(),
                options.dryRun(),
                options.command(),
                options.reason(),
                entries,
                null,
                Stream.concat(warnings.stream(), kept).toList(),
                refusal.map(Refusal::message).orElse(""),
                List.copyOf(moves.values()),
                null,
                options.terms(),
                steps());
    }

    private int placeOf(String name) {
        return roll.phase(name) != RollPhase.PENDING
                ? Optional.ofNullable(roll.records().get(name))
                        .map(RollRecord::step)
                        .orElse(0)
                : steps.values().stream()
                        .filter(step -> step.clusters().contains(name))
                        .mapToInt(Report.Step::number)
                        .max()
                        .orElse(Integer.MAX_VALUE);
    }
}
