package io.fedctl.api.internal.karmada.diagnosis;

import io.fedctl.api.impact.internal.common.Placements;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.migration.MovedFrom;
import io.fedctl.api.internal.karmada.migration.Readiness;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what is wrong with one binding. A dependency has only the problems that its workloads do not account for. */
record WorkloadProblems(Binding binding, Survey survey) {
    List<Problem> find() {
        if (binding.resource().isTerminating()) {
            return List.of();
        }
        Optional<Problem> unplaced = unplaced();
        // Waiting is no way to mend a move that has nowhere to go.
        Stream<Problem> inMotion = inMotion().filter(each -> unplaced.isEmpty() || each.type() != Problem.Type.MOVING);
        return Stream.of(
                        unplaced.or(this::unhealthy).stream(),
                        onUnreadyCluster().stream(),
                        onFallback().stream(),
                        inMotion,
                        preserved())
                .flatMap(problems -> problems)
                .toList();
    }

    private Optional<Problem> unplaced() {
        Optional<String> failure = binding.schedulingFailure();
        if (!Readiness.isUnplaced(binding)
                && (failure.isEmpty() || !binding.requirers().isEmpty())) {
            return Optional.empty();
        }
        String state = binding.assigned().isEmpty()
                ? "it is placed nowhere"
                : "it has only " + Placements.describe(binding.assigned());
        String cause = ask(query -> Optional.ofNullable(query.next().failure()))
                .or(() -> failure.map(message -> "the scheduler says: " + message))
                .orElse("the scheduler has not answered");
        List<MemberCluster> wanted = ask(query -> Optional.of(survey.clusters().stream()
                        .filter(cluster -> query.termOf(cluster) >= 0)
                        .toList()))
                .filter(clusters -> !clusters.isEmpty())
                .orElse(survey.clusters());
        return Optional.of(problem(
                Problem.Type.UNPLACED,
                names(wanted),
                state + ": " + cause
                        + (binding.leaving().isEmpty()
                                ? ""
                                : "; its old copy is still on " + Words.some(binding.leaving())),
                wayOnto(wanted).orElse(why())));
    }

    /** During a move, the problem of that move says what is not ready yet. */
    private Optional<Problem> unhealthy() {
        SortedMap<String, String> troubles = new TreeMap<>();
        binding.placement().keySet().stream()
                .filter(survey::isUp)
                .forEach(cluster ->
                        binding.troubleOn(cluster).ifPresent(why -> troubles.put(cluster, cluster + ": " + why)));
        return troubles.isEmpty() || isUnderWay()
                ? Optional.empty()
                : Optional.of(problem(Problem.Type.UNHEALTHY, troubles.keySet(), Words.some(troubles.values()), why()));
    }

    private Optional<Problem> onUnreadyCluster() {
        List<String> down = binding.assigned().keySet().stream()
                .filter(cluster -> !survey.isUp(cluster))
                .sorted()
                .toList();
        if (down.isEmpty()) {
            return Optional.empty();
        }
        boolean movable = survey.isDrainable(binding)
                && down.stream().allMatch(name -> survey.scene().cluster(name).isPresent());
        return Optional.of(problem(
                Problem.Type.ON_UNREADY_CLUSTER,
                down,
                "it is placed " + (down.size() == binding.assigned().size() ? "only" : "partly") + " on "
                        + Words.some(down) + ", which " + (down.size() == 1 ? "is" : "are") + " not Ready"
                        + (movable ? "" : "; a drain would not move it"),
                movable ? Fixes.fedctl("drain", down) : why()));
    }

    /** Not while it is still on its way there, when that move is the problem. */
    private Optional<Problem> onFallback() {
        if (binding.currentTerm().isEmpty() || binding.assigned().isEmpty() || isUnderWay()) {
            return Optional.empty();
        }
        return ask(query -> {
            List<MemberCluster> primaries =
                    survey.clusters().stream().filter(query::isPrimary).toList();
            if (query.term() == 0 || primaries.isEmpty()) {
                return Optional.empty();
            }
            boolean allDown = primaries.stream().noneMatch(MemberCluster::isReady);
            return Optional.of(problem(
                    Problem.Type.ON_FALLBACK,
                    Stream.concat(names(primaries).stream(), binding.assigned().keySet().stream())
                            .toList(),
                    "it is on its fallback affinity " + Words.quote(binding.currentTerm())
                            + ", and Karmada never returns to " + Words.some(names(primaries))
                            + (allDown ? ", which must be Ready first" : ""),
                    wayOnto(primaries)
                            .orElse(allDown ? Fixes.restore(primaries.get(0).name()) : why())));
        });
    }

    private Stream<Problem> inMotion() {
        Optional<MoveInFlight> move = MoveInFlight.of(binding);
        List<EvictionTask> tasks = binding.tasks().stream()
                .filter(task -> binding.leaving().contains(task.cluster()))
                .toList();
        if (move.isEmpty()) {
            return tasks.stream()
                    .filter(task -> !followsAMoveOff(task.cluster()))
                    .map(this::ofTask);
        }
        Set<String> clusters = new TreeSet<>(move.get().clusters());
        boolean held = tasks.stream().anyMatch(task -> task.isFedctls() && task.isHeld());
        String verb = move.get().homeward() ? "restore" : "drain";
        Problem own = problem(
                held ? Problem.Type.HELD : Problem.Type.MOVING,
                Stream.concat(clusters.stream(), binding.whereabouts().stream()).toList(),
                "a " + verb + " of " + Words.some(clusters) + " is moving it, or was interrupted"
                        + (held ? ", and holds its old copy" : "") + awaited(),
                Fixes.fedctl(verb, clusters));
        return Stream.concat(
                Stream.of(own), tasks.stream().filter(task -> !task.isFedctls()).map(this::ofTask));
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
            return problem(Problem.Type.HELD, List.of(cluster), task.whyItNeverEnds(), why());
        }
        boolean drained = survey.scene()
                .cluster(cluster)
                .filter(MemberCluster::isCordoned)
                .isPresent();
        if (!binding.isClaim()) {
            return problem(
                    Problem.Type.HELD,
                    List.of(cluster),
                    "fedctl holds its old copy on " + cluster + " for the workloads that may use it",
                    drained ? Fixes.drain(cluster) : Fixes.restore(cluster));
        }
        boolean away = drained
                || survey.requiring(binding).stream()
                        .anyMatch(each -> MovedFrom.of(each).left().contains(cluster));
        return problem(
                Problem.Type.LEFT_BEHIND,
                List.of(cluster),
                "the claim stays on " + cluster + " with its data, and its workload has left",
                away ? Fixes.restore(cluster) : why());
    }

    private Stream<Problem> preserved() {
        return !binding.preservesResources()
                ? Stream.empty()
                : MovedFrom.of(binding).left().stream()
                        .filter(cluster -> !binding.whereabouts().contains(cluster))
                        .map(cluster -> problem(
                                Problem.Type.LEFT_BEHIND,
                                List.of(cluster),
                                "its old copy was left running on " + cluster
                                        + ", unmanaged (preserveResourcesOnDeletion)",
                                Fixes.restore(cluster)));
    }

    /** A task that is held for good, as a claim's is, is no move. */
    private boolean isUnderWay() {
        return MoveInFlight.of(binding).isPresent()
                || binding.tasks().stream().anyMatch(task -> !task.isHeld() || followsAMoveOff(task.cluster()));
    }

    private boolean followsAMoveOff(String cluster) {
        return survey.requiring(binding).stream()
                .anyMatch(workload -> workload.leaving().contains(cluster)
                        || MoveInFlight.of(workload).isPresent());
    }

    private String awaited() {
        return Readiness.trouble(binding, cluster -> true, survey.scene(), true)
                .map(why -> "; the replacement is not ready (" + why + ")")
                .orElse("");
    }

    private Optional<String> wayOnto(List<MemberCluster> clusters) {
        return ask(query ->
                clusters.stream().flatMap(each -> query.wayOnto(each).stream()).findFirst());
    }

    private <T> Optional<T> ask(Function<SchedulingQuery, Optional<T>> question) {
        return SchedulingQuery.ask(binding, survey, question);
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
