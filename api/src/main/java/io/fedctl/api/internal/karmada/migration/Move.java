package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.internal.karmada.migration.Step.Action;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.PlacementRules;
import io.fedctl.api.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** The state machine of one move: start, wait, then release or take back. All its state is on the binding. */
public final class Move {
    private Move() {}

    /**
     * The next step for a binding.
     *
     * @param overdue whether its move has been in flight for too long
     */
    public static Step next(Binding binding, FleetState scene, Operation operation, boolean overdue) {
        if (binding.resource().isTerminating()) {
            return Step.stay(binding);
        }
        Optional<MoveInFlight> inFlight = MoveInFlight.of(binding);
        Step step = inFlight.isEmpty()
                ? operation.begin(binding, scene)
                : advance(binding, inFlight.get(), scene, operation, overdue);
        return step.action() != Action.STAY && MovedFrom.isFromLaterRelease(binding)
                ? Step.of(Action.GIVE_UP, binding, "a later fedctl has moved it; upgrade to go on")
                : step;
    }

    private static Step advance(
            Binding binding, MoveInFlight move, FleetState scene, Operation operation, boolean overdue) {
        if (!operation.follows(binding, move, scene)) {
            return Step.stay(binding);
        }
        boolean ours = move.isAbout(operation.clusters());
        if (ours && operation.reverses(move)) {
            return takeBack(binding, move, scene, "");
        }
        Optional<String> missing = Readiness.missing(binding, move, scene);
        if (missing.isEmpty() || (ours && operation.abandons(binding))) {
            return release(binding, move, scene, missing.orElse(""));
        }
        return overdue
                ? takeBack(binding, move, scene, missing.get())
                : new Step(
                        Action.WAIT,
                        binding.resource(),
                        Holds.before(binding, binding.leaving(), scene),
                        missing.get());
    }

    /**
     * Puts a binding on other clusters, and holds its copy on each that it leaves.
     *
     * @param editor with whatever else the start changes
     */
    static Step start(
            Binding binding,
            Map<String, Integer> placement,
            MoveInFlight move,
            BindingEditor editor,
            FleetState scene) {
        // A copy that is being deleted is still called Healthy, and would pass for the replacement.
        List<String> fading = binding.fading().stream()
                .filter(cluster -> move.homeward()
                        ? placement.containsKey(cluster)
                        : !scene.isDown(cluster) && !scene.isCordoned(cluster))
                .toList();
        if (!fading.isEmpty()) {
            return Step.of(
                    Action.WAIT, binding, "its earlier copy on " + Words.some(fading) + " is still being deleted");
        }
        SortedSet<String> left = without(binding.assigned().keySet(), placement.keySet());
        placement.keySet().forEach(editor::letGo);
        left.forEach(
                isDirect(binding)
                        ? editor::bar
                        : cluster -> editor.hold(cluster, binding.assigned().getOrDefault(cluster, 0)));
        return new Step(
                Action.START,
                editor.place(placement)
                        .annotate(MoveInFlight.ANNOTATION, move.text())
                        .edited(),
                Holds.before(binding, left, scene),
                "");
    }

    private static Step release(Binding binding, MoveInFlight move, FleetState scene, String despite) {
        BindingEditor editor = new BindingEditor(binding, scene)
                .annotate(MoveInFlight.ANNOTATION, "")
                .annotate(MovedFrom.ANNOTATION, move.ifReleased());
        if (!Holds.outlastTheMoveOf(binding)) {
            without(move.before().keySet(), binding.assigned().keySet()).stream()
                    .filter(cluster -> binding.taskOn(cluster).isPresent())
                    .forEach(cluster -> Holds.letGo(binding, cluster, editor, scene));
        }
        return new Step(Action.RELEASE, editor.edited(), Set.of(), despite);
    }

    private static Step takeBack(Binding binding, MoveInFlight move, FleetState scene, String why) {
        Optional<String> down = without(
                        move.before().keySet(), binding.assigned().keySet())
                .stream()
                .flatMap(
                        cluster -> scene.whyDown(cluster).or(() -> whyUnwanted(binding, move, cluster, scene)).stream())
                .findFirst();
        if (down.isPresent()) {
            return Step.of(
                    Action.GIVE_UP,
                    binding,
                    (why.isEmpty() ? "" : why + "; ") + "it is not taken back, because " + down.get());
        }
        Map<String, Integer> before = new HashMap<>(move.before());
        binding.tasks().stream().filter(task -> !task.isFedctls()).forEach(task -> before.remove(task.cluster()));
        SortedSet<String> gained = without(binding.assigned().keySet(), before.keySet());
        BindingEditor editor = new BindingEditor(binding, scene)
                .affinity(move.affinity())
                .place(before)
                .annotate(MoveInFlight.ANNOTATION, "")
                .annotate(MovedFrom.ANNOTATION, move.ifTakenBack());
        before.keySet().forEach(editor::letGo);
        if (Holds.outlastTheMoveOf(binding)) {
            gained.forEach(cluster -> editor.hold(cluster, 0));
        } else if (isDirect(binding)) {
            gained.forEach(editor::purge);
        }
        return new Step(Action.TAKE_BACK, editor.edited(), Holds.before(binding, Set.of(), scene), why);
    }

    /** Without its hold, a copy that the policy no longer selects would be deleted by the scheduler's next run. */
    private static Optional<String> whyUnwanted(Binding binding, MoveInFlight move, String cluster, FleetState scene) {
        List<PlacementRules.Term> terms = PlacementRules.termsIn(binding.rules());
        PlacementRules.Term term = terms.stream()
                .filter(each -> each.name().equals(move.affinity()))
                .findFirst()
                .orElse(terms.get(0));
        return scene.cluster(cluster).filter(term::selects).isPresent()
                ? Optional.empty()
                : Optional.of("its policy no longer selects " + cluster);
    }

    /** Whether two copies must never run at once. */
    static boolean isDirect(Binding binding) {
        return binding.purgesDirectly() && !Holds.outlastTheMoveOf(binding);
    }

    static SortedSet<String> without(Set<String> clusters, Set<String> others) {
        return clusters.stream().filter(cluster -> !others.contains(cluster)).collect(toCollection(TreeSet::new));
    }
}
