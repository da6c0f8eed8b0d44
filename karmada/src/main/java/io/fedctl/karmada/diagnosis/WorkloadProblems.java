package io.fedctl.karmada.diagnosis;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Phase;
import io.fedctl.karmada.move.RetentionRules;
import io.fedctl.karmada.move.SuggestedRestore;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what is wrong with one binding. A dependency has only the problems that its workloads do not account for. */
record WorkloadProblems(Binding binding, FleetState state, RetentionRules retention, DrainAdvice drains) {
    List<Problem> find() {
        if (binding.resource().isTerminating()) {
            return List.of();
        }
        CopyProblems copy = new CopyProblems(binding, state);
        Optional<Problem> stopped = copy.stopped();
        if (stopped.isPresent()) {
            return List.of(stopped.get());
        }
        Optional<Problem> unplaced = unplaced();
        // Waiting is no way to mend a move that has nowhere to go.
        Stream<Problem> inMotion = inMotion().filter(each -> unplaced.isEmpty() || each.type() != Problem.Type.MOVING);
        return Stream.of(
                        unplaced.or(this::unhealthy).stream(),
                        onUnreadyCluster().stream(),
                        onFallback().stream(),
                        unreadable().stream(),
                        inMotion,
                        copy.leftOver(),
                        preserved())
                .flatMap(problems -> problems)
                .toList();
    }

    private Optional<Problem> unplaced() {
        Optional<String> failure = binding.schedulingFailure();
        if (!Health.isUnplaced(binding)
                && (failure.isEmpty() || !binding.requirers().isEmpty() || Health.waitsWhereHeld(binding))) {
            return Optional.empty();
        }
        String placed = binding.placed().isEmpty() ? "it is placed nowhere" : "it has only " + binding.placed();
        String cause = ask(query -> Optional.ofNullable(query.next().failure()))
                .or(() -> failure.map(message -> "the scheduler says: " + message))
                .orElse("the scheduler has not answered");
        List<MemberCluster> wanted = ask(query -> Optional.of(state.clusters().stream()
                        .filter(cluster -> query.termOf(cluster) >= 0)
                        .toList()))
                .filter(clusters -> !clusters.isEmpty())
                .orElse(List.copyOf(state.clusters()));
        return Optional.of(problem(
                Problem.Type.UNPLACED,
                names(wanted),
                placed + ": " + cause
                        + (binding.leaving().isEmpty()
                                ? ""
                                : "; its old copy is still on " + Words.some(binding.leaving())),
                wayOnto(wanted).orElse(why())));
    }

    /** During a move, the problem of that move says what is not ready yet. */
    private Optional<Problem> unhealthy() {
        SortedMap<String, String> troubles = new TreeMap<>();
        binding.placement().clusters().stream()
                .filter(state::isReady)
                .forEach(cluster -> Readiness.of(new Copy(binding, cluster), state.reader())
                        .trouble()
                        .ifPresent(why -> troubles.put(cluster, why.text())));
        return troubles.isEmpty() || isUnderWay()
                ? Optional.empty()
                : Optional.of(problem(Problem.Type.UNHEALTHY, troubles.keySet(), Words.some(troubles.values()), why()));
    }

    private Optional<Problem> onUnreadyCluster() {
        List<String> down = List.copyOf(
                binding.placed().where(cluster -> !state.isReady(cluster)).clusters());
        if (down.isEmpty() || binding.isFinished()) {
            return Optional.empty();
        }
        boolean movable =
                down.stream().allMatch(name -> state.cluster(name).isPresent()) && drains.moves(binding, down);
        return Optional.of(problem(
                Problem.Type.ON_UNREADY_CLUSTER,
                down,
                "it is placed " + (down.size() == binding.placed().size() ? "only" : "partly") + " on "
                        + Words.some(down) + ", which " + (down.size() == 1 ? "is" : "are") + " not Ready"
                        + (movable ? "" : "; a drain would not move it" + drains.risks(binding, down)),
                movable ? drains.command(down) : why()));
    }

    /** Not while it is still on its way there, when that move is the problem. */
    private Optional<Problem> onFallback() {
        if (binding.currentTerm().isEmpty() || binding.placed().isEmpty() || isUnderWay()) {
            return Optional.empty();
        }
        return ask(query -> {
            List<MemberCluster> primaries = state.clusters().stream()
                    .filter(cluster -> query.isPrimary(cluster)
                            && OperationRecord.of(cluster.resource())
                                    .filter(OperationRecord::permanent)
                                    .isEmpty())
                    .toList();
            if (query.term() == 0 || primaries.isEmpty()) {
                return Optional.empty();
            }
            boolean allDown = primaries.stream().noneMatch(MemberCluster::isReady);
            return Optional.of(problem(
                    Problem.Type.ON_FALLBACK,
                    Stream.concat(names(primaries).stream(), binding.placed().clusters().stream())
                            .toList(),
                    "it is on its fallback affinity " + Words.quote(binding.currentTerm())
                            + ", and Karmada never returns to " + Words.some(names(primaries))
                            + (allDown ? ", which must be Ready first" : ""),
                    wayOnto(primaries)
                            .orElse(allDown ? Fixes.awaitReady(primaries.get(0).name()) : why())));
        });
    }

    private Optional<Problem> unreadable() {
        return Phase.of(binding) instanceof Phase.Unreadable unreadable
                ? Optional.of(problem(
                        Problem.Type.UNREADABLE_NOTES,
                        List.of(),
                        unreadable.why().text(),
                        why()))
                : Optional.empty();
    }

    private Stream<Problem> inMotion() {
        List<EvictionTask> tasks = binding.tasks().stream()
                .filter(task -> binding.leaving().contains(task.cluster()))
                .toList();
        if (!(Phase.of(binding) instanceof Phase.Moving moving)) {
            return tasks.stream()
                    .filter(task -> !followsAMoveOff(task.cluster())
                            && retention.whyStaying(binding, task.cluster()).isEmpty())
                    .map(this::ofTask);
        }
        return Stream.concat(
                Stream.of(ofMove(moving.move(), tasks.stream().anyMatch(EvictionTask::isFedctls))),
                tasks.stream().filter(task -> !task.isFedctls()).map(this::ofTask));
    }

    /** The cordon says which way a move should end, whichever way it was going. */
    private Problem ofMove(Move move, boolean held) {
        String cluster = move.clusters().first();
        Optional<OperationRecord> record =
                state.cluster(cluster).flatMap(member -> OperationRecord.of(member.resource()));
        String doing = record.map(
                        each -> each.looksAlive(state.now()) ? "is moving it" : "was interrupted while moving it")
                .orElse("is moving it, or was interrupted");
        return problem(
                held ? Problem.Type.HELD : Problem.Type.MOVING,
                Stream.concat(move.clusters().stream(), binding.whereabouts().stream())
                        .toList(),
                "a " + move.direction() + " of " + Words.some(move.clusters()) + " " + doing
                        + (move.isGoingBack() ? ", and is taking it back" : "")
                        + (held ? ", and holds its old copy" : "") + awaited(),
                record.map(each -> Fixes.goingOn(each, cluster, state.now()))
                        .orElseGet(() -> isClosed(cluster)
                                ? drains.command(move.clusters())
                                : SuggestedRestore.of(move.clusters(), state).toString()));
    }

    private Problem ofTask(EvictionTask task) {
        String cluster = task.cluster();
        if (!task.isHeld()) {
            return problem(
                    Problem.Type.MOVING,
                    binding.whereabouts(),
                    "it is leaving " + cluster + ", where Karmada deletes the old copy after 10 minutes at the latest"
                            + awaited(),
                    Fixes.fedctl("wait clusters", List.of(cluster, "--for=drained")));
        }
        if (!task.isFedctls()) {
            return problem(
                    Problem.Type.HELD,
                    List.of(cluster),
                    new Cause.EndlessTask(task.cluster(), task.producer()).text(),
                    why());
        }
        return problem(
                Problem.Type.HELD,
                List.of(cluster),
                "fedctl holds its old copy on " + cluster + ", which nothing there needs any more",
                isClosed(cluster) ? drains.command(List.of(cluster)) : Fixes.restore(cluster, state));
    }

    private boolean isClosed(String cluster) {
        return state.isCordoned(cluster) || !state.isReady(cluster);
    }

    private Stream<Problem> preserved() {
        if (!binding.preservesResources()) {
            return Stream.empty();
        }
        return MovedFrom.of(binding).left().stream()
                .filter(cluster -> !binding.whereabouts().contains(cluster))
                .map(cluster -> problem(
                        Problem.Type.LEFT_BEHIND,
                        List.of(cluster),
                        "its old copy was left running on " + cluster + ", unmanaged (preserveResourcesOnDeletion)",
                        state.isReady(cluster) ? Fixes.restore(cluster, state) : Fixes.awaitReady(cluster)));
    }

    /** A task that is held for good, as a claim's is, is no move. */
    private boolean isUnderWay() {
        return Phase.of(binding) instanceof Phase.Moving
                || binding.tasks().stream().anyMatch(task -> !task.isHeld() || followsAMoveOff(task.cluster()));
    }

    private boolean followsAMoveOff(String cluster) {
        return state.requirersOf(binding)
                .anyMatch(workload -> (workload.leaving().contains(cluster) && !workload.servesOthers())
                        || Phase.of(workload) instanceof Phase.Moving);
    }

    private String awaited() {
        return Health.trouble(binding, cluster -> true, state, true)
                .map(why -> "; the replacement is not ready (" + why.text() + ")")
                .orElse("");
    }

    private Optional<String> wayOnto(List<MemberCluster> clusters) {
        return ask(query -> clusters.stream()
                .filter(MemberCluster::isReady)
                .flatMap(each -> query.wayOnto(each).stream())
                .findFirst());
    }

    private <T> Optional<T> ask(Function<SchedulingQuery, Optional<T>> question) {
        return SchedulingQuery.ask(binding, state, question);
    }

    private String why() {
        return Fixes.why(binding.id());
    }

    private Problem problem(Problem.Type type, Collection<String> clusters, String why, String fix) {
        return new Problem(type, binding.id(), List.copyOf(new TreeSet<>(clusters)), why, fix);
    }

    private static List<String> names(List<MemberCluster> clusters) {
        return clusters.stream().map(MemberCluster::name).toList();
    }
}
