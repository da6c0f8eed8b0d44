package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Hands a workload's {@link StateLabels} to its next copy. Karmada does that only behind the feature gate
 * {@code StatefulFailoverInjection}, which no API shows. So it is tried on the running copy first, with a label that means nothing.
 */
record PreservedState(MoveContext pass, Binding binding, Move move) {
    private static final String TEST_LABEL = "fedctl.io/state-test";
    private static final Duration TEST_TAKES = Duration.ofSeconds(15);

    /** Why the copies may not be deleted yet; empty if there is no state, or it will be handed on. */
    Optional<Step> obstacle(Set<String> left, BindingEditor editor) {
        if (StateLabels.rulesOf(binding).isEmpty() || left.isEmpty() || move.isGoingBack()) {
            return Optional.empty();
        }
        Optional<Cause> unreadable = left.stream()
                .flatMap(cluster -> StateLabels.of(binding, cluster).failure().stream())
                .findFirst();
        if (unreadable.isPresent() || pass.request().allows(Risk.Type.RESTARTS_WORK)) {
            return unreadable.map(Step.Blocked::new);
        }
        if (move.goal().placement().clusters().size() > 1
                || binding.placed().clusters().size() > 1) {
            return Optional.of(new Step.Blocked(
                    new Cause.StateOnSeveralClusters()));
        }
        return binding.placed().clusters().stream().findFirst().flatMap(cluster -> test(cluster, editor));
    }

    /**
     * Puts the labels into a write that deletes the copies on some clusters, if any. On the way back, a copy that never ran
     * has no state of its own, so the first labels stand.
     */
    void handOn(Set<String> left, BindingEditor editor) {
        Map<String, String> labels = left.stream()
                .filter(cluster -> !move.isGoingBack()
                        || new Copy(binding, cluster)
                                .shortfall(binding.replicasOn(cluster))
                                .isEmpty())
                .map(cluster -> StateLabels.of(binding, cluster).labels())
                .filter(not(Map::isEmpty))
                .findFirst()
                .orElseGet(this::carried);
        if (!left.isEmpty()) {
            left.forEach(cluster ->
                    editor.preserve(cluster, labels, Copies.own(binding).clusters()));
        } else if (!labels.isEmpty() && !editor.preserves(labels, move.goal().placement())) {
            editor.carry(labels);
        }
    }

    /** Objects to a new copy that was made without them. */
    Optional<Cause> missingFrom(String cluster) {
        if (carried().isEmpty() || pass.request().allows(Risk.Type.RESTARTS_WORK)) {
            return Optional.empty();
        }
        return pass.workOf(binding, cluster)
                .match(
                        work -> carried().entrySet().stream()
                                .filter(not(work.manifest().labels().entrySet()::contains))
                                .findFirst()
                                .map(label -> new Cause.StateMissing(cluster, label.getKey())),
                        () -> Optional.of(new Cause.NotApplied(cluster)),
                        failure -> unverified(cluster, failure).flatMap(Step::cause));
    }

    /** Those that a task of fedctl's has. */
    private Map<String, String> carried() {
        return binding.tasks().stream()
                .filter(EvictionTask::isFedctls)
                .map(task -> Json.stringMap(task.json().path(BindingEditor.PRESERVED_STATE)))
                .filter(labels -> !labels.isEmpty() && !labels.containsKey(TEST_LABEL))
                .findFirst()
                .orElse(Map.of());
    }

    private Optional<Step> test(String cluster, BindingEditor editor) {
        Supplier<Optional<Step>> notYet = () -> Optional.of(
                binding.taskOn(BindingEditor.NO_CLUSTER).isEmpty()
                        ? Step.write(editor.carry(Map.of(TEST_LABEL, "1")))
                        : pass.timer("state", move.id()).hasLasted(pass.patience(TEST_TAKES))
                                ? new Step.Blocked(new Cause.StateGateOff())
                                : new Step.Wait(new Cause.TestingState()));
        return pass.workOf(binding, cluster)
                .match(
                        work -> work.manifest().labels().containsKey(TEST_LABEL) ? Optional.empty() : notYet.get(),
                        notYet,
                        failure -> unverified(cluster, failure));
    }

    private Optional<Step> unverified(String cluster, ReadFailure failure) {
        return pass.unverified(
                cluster, "only its Work shows whether its statePreservation labels are handed on", failure);
    }
}
