package io.fedctl.patch.internal.migration;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Holds;
import io.fedctl.api.internal.karmada.migration.Holds.Hold;
import io.fedctl.api.internal.karmada.migration.Move;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.migration.Operation;
import io.fedctl.api.internal.karmada.migration.Step;
import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.internal.ActiveRun;
import io.fedctl.patch.run.internal.Parallel;
import io.fedctl.patch.run.internal.WriteResult;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Runs an operation: looks, asks {@link Move} for each binding's next step, writes those that are due, and looks again.
 * A write that loses a race is not repeated, but decided anew.
 */
final class MigrationController {
    /** Every move causes a dozen events, and a look reads every binding, so events are left to gather. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);

    private record Due(Binding binding, Step step) {}

    private final RunContext context;
    private final ActiveRun run;
    private final FleetCache live;
    private final MoveLog log;
    private final MoveOptions limits;
    private final Operation operation;
    private final Works works;
    private final Map<String, String> problems = new LinkedHashMap<>();
    private final Set<String> reversed = new HashSet<>();
    private final Set<Hold> everNeeded = new HashSet<>();
    private List<Due> waiting = List.of();
    private boolean stopped;
    private boolean recorded;

    MigrationController(
            RunContext context, ActiveRun run, FleetCache live, MoveLog log, MoveOptions limits, Operation operation) {
        this.context = context;
        this.run = run;
        this.live = live;
        this.log = log;
        this.limits = limits;
        this.operation = operation;
        this.works = new Works(context);
    }

    /**
     * Returns when nothing is left to do or to wait for, or at the deadline.
     *
     * @param objection why the operation no longer makes sense; checked at every look
     * @return what went wrong, each with its cause first; empty if nothing did
     */
    List<String> run(Deadline deadline, Function<FleetState, Optional<String>> objection) {
        try {
            while (true) {
                FleetState scene = live.now();
                Optional<String> over = objection.apply(scene);
                if (over.isPresent()) {
                    return List.of(over.get());
                }
                boolean wrote = look(scene);
                if (!wrote && waiting.isEmpty()) {
                    return List.copyOf(problems.values());
                }
                context.cancellation().sleep(wrote ? Duration.ZERO : BETWEEN_LOOKS);
                if (deadline.hasPassed() || (!wrote && !live.watch().awaitChange(deadline))) {
                    return Stream.concat(
                                    problems.values().stream(),
                                    Stream.of("timed out"
                                            + (waiting.isEmpty() ? "" : " waiting for " + Words.some(lines()))
                                            + live.watch()
                                                    .whyStale()
                                                    .map(why -> ". This may be out of date: " + why)
                                                    .orElse("")))
                            .toList();
                }
            }
        } finally {
            log.close(live.now());
            log.publish();
            waitFor(List.of());
        }
    }

    /** Takes every step that is due, and says whether there was one. */
    private boolean look(FleetState scene) {
        for (Binding binding : log.close(scene)) {
            Action again = operation.begin(binding, scene).action();
            if ((again == Action.START || again == Action.WAIT) && !reversed.remove(binding.key())) {
                String why = log.reason(binding);
                stop(
                        binding,
                        why.isEmpty()
                                ? "was taken back by someone else"
                                : "was not healthy in time, and was taken back: " + why);
            }
        }
        List<Due> steps = steps(scene);
        if (live.contradicts(steps.stream().map(Due::step).toList(), scene)) {
            return true;
        }
        Holds holds = new Holds(scene, works);
        Set<Hold> needed =
                steps.stream().flatMap(due -> due.step().holds().stream()).collect(toSet());
        everNeeded.addAll(needed);
        List<Due> writes = new ArrayList<>(missingHolds(needed, holds, scene));
        List<Due> all = new ArrayList<>(steps);
        scene.bindings().stream()
                .filter(binding -> !binding.tasks().isEmpty() && !problems.containsKey(binding.key()))
                .map(binding -> new Due(
                        binding,
                        holds.tidy(
                                binding,
                                hold -> !needed.contains(hold)
                                        && (isMine(binding, hold) || isExpendable(binding, hold, scene)),
                                hold -> isExpendable(binding, hold, scene))))
                .forEach(all::add);
        Set<String> written = writes.stream().map(due -> due.binding().key()).collect(toCollection(HashSet::new));
        all.stream()
                .filter(due -> due.step().action() != Action.WAIT && due.step().action() != Action.STAY)
                .filter(due -> due.step().holds().stream().allMatch(holds::isInPlace)
                        && written.add(due.binding().key()))
                .forEach(writes::add);
        waitFor(all.stream().filter(due -> due.step().action() == Action.WAIT).toList());
        write(writes);
        return !writes.isEmpty();
    }

    /** The steps of the moves in flight, and as many starts as there is room for: what others need goes first. */
    private List<Due> steps(FleetState scene) {
        Map<Boolean, List<Binding>> inFlight = scene.bindings().stream()
                .filter(binding -> !problems.containsKey(binding.key()))
                .collect(partitioningBy(binding -> MoveInFlight.of(binding).isPresent()));
        List<Due> steps = new ArrayList<>();
        for (Binding binding : inFlight.getOrDefault(true, List.of())) {
            next(binding, scene).ifPresent(step -> {
                log.follow(binding, step.action() != Action.TAKE_BACK);
                boolean blind = step.action() == Action.RELEASE
                        && live.watch().whyStale().isPresent();
                steps.add(new Due(
                        binding, blind ? Step.of(Action.WAIT, binding, "the control plane cannot be read") : step));
            });
        }
        int room = limits.maxMoving() - steps.size();
        List<Binding> resting = new ArrayList<>(inFlight.getOrDefault(false, List.of()));
        resting.sort(comparing(binding -> !binding.isPassive()));
        for (int i = 0; i < resting.size() && room > 0; i++) {
            Optional<Step> step = next(resting.get(i), scene);
            if (step.isPresent() && !stopped) {
                steps.add(new Due(resting.get(i), step.get()));
                room -= step.get().action() == Action.START ? 1 : 0;
            }
        }
        return steps;
    }

    /** A binding's next step; empty if it has none, or one that cannot be taken, which is then a problem. */
    private Optional<Step> next(Binding binding, FleetState scene) {
        boolean overdue =
                !limits.moveTimeout().isZero() && log.age(binding, scene.now()).compareTo(limits.moveTimeout()) >= 0;
        Step step = Move.next(binding, scene, operation, overdue);
        if (step.action() == Action.GIVE_UP) {
            log.fail(binding, step.why());
            problems.put(binding.key(), binding.id() + " " + operation.setback() + ": " + step.why());
        } else if (step.holds().stream()
                .anyMatch(hold -> problems.containsKey(hold.binding())
                        && scene.binding(hold.binding())
                                .flatMap(each -> each.taskOn(hold.cluster()))
                                .isEmpty())) {
            log.fail(binding, "what it depends on could not be held");
            stop(binding, "is not moved: what it depends on could not be held");
        } else if (step.action() != Action.STAY) {
            return Optional.of(step);
        }
        return Optional.empty();
    }

    private static List<Due> missingHolds(Set<Hold> needed, Holds holds, FleetState scene) {
        return needed.stream()
                .filter(hold -> !holds.isInPlace(hold))
                .collect(groupingBy(Hold::binding, mapping(Hold::cluster, toList())))
                .entrySet()
                .stream()
                .map(each -> {
                    Binding dependency = scene.binding(each.getKey()).orElseThrow();
                    return new Due(
                            dependency,
                            new Step(Action.TIDY, holds.holding(dependency, each.getValue()), Set.of(), ""));
                })
                .toList();
    }

    /** Another run may have just held a dependency elsewhere, for a move that it is about to start. */
    private boolean isMine(Binding binding, Hold hold) {
        return operation.clusters().contains(hold.cluster())
                || everNeeded.contains(hold)
                || !binding.onlyFollows()
                || binding.requirers().stream().anyMatch(requirer -> log.knows(requirer.key()));
    }

    private boolean isExpendable(Binding binding, Hold hold, FleetState scene) {
        return limits.deleteClaims()
                && binding.isClaim()
                && operation.leavesBehind(binding, binding.placement().keySet(), hold.cluster(), scene);
    }

    private void write(List<Due> writes) {
        List<WriteResult> results = Parallel.map(
                writes,
                RunOptions.DEFAULTS.parallel(),
                due -> new BindingWriter(context)
                        .write(due.binding(), due.step().binding()));
        for (int i = 0; i < writes.size(); i++) {
            settle(writes.get(i), results.get(i));
        }
        if (!recorded && !writes.isEmpty()) {
            log.publish();
            run.record();
            recorded = true;
        }
    }

    private void settle(Due due, WriteResult result) {
        Binding binding = due.binding();
        if (result instanceof WriteResult.Overtaken overtaken) {
            live.saw(binding.ref(), overtaken.fresh());
        } else if (result instanceof WriteResult.GivenUp givenUp) {
            if (!context.cancellation().isCancelled() && exists(binding)) {
                log.fail(binding, givenUp.error());
                stop(binding, "could not be written: " + givenUp.error());
            }
        } else {
            Resource stored = result instanceof WriteResult.Stored answer
                    ? answer.object()
                    : ((WriteResult.Confirmed) result).object();
            live.saw(binding.ref(), stored);
            log.explain(binding, due.step().why());
            switch (due.step().action()) {
                case START -> log.follow(new Binding(stored), true);
                case TAKE_BACK -> {
                    if (due.step().why().isEmpty()) {
                        reversed.add(binding.key());
                    }
                }
                case TIDY -> {
                    if (!due.step().why().isEmpty()) {
                        run.warn(binding.id() + " " + due.step().why());
                    }
                }
                default -> {}
            }
        }
    }

    private boolean exists(Binding binding) {
        try {
            context.fleet().get(binding.ref());
            return true;
        } catch (ApiException e) {
            return e.kind() != ApiException.Kind.NOT_FOUND;
        }
    }

    /** Lets the moves in flight end, and starts no more. */
    private void stop(Binding binding, String what) {
        problems.put(binding.key(), binding.id() + " " + what);
        stopped = true;
    }

    private void waitFor(List<Due> steps) {
        boolean quiet = steps.isEmpty() && waiting.isEmpty();
        waiting = steps;
        if (!quiet) {
            context.listener().waiting(lines());
        }
    }

    private List<String> lines() {
        return waiting.stream()
                .map(due -> due.binding().id() + " (" + due.step().why() + ")")
                .toList();
    }
}
