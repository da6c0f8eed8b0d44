package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.health.Readiness;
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
record PreservedState(ActiveMove active) {
    private static final String TEST_LABEL = "fedctl.io/state-test";
    private static final Duration TEST_TAKES = Duration.ofSeconds(15);

    /** Why the copies may not be deleted yet; empty if there is no state, or it will be handed on. */
    Optional<Step> obstacle(MoveContext context, Set<String> left) {
        Binding binding = active.binding();
        if (StateLabels.rulesOf(binding).isEmpty() || active.move().isGoingBack()) {
            return Optional.empty();
        }
        Optional<Cause> unreadable = left.stream()
                .flatMap(cluster -> StateLabels.of(binding, cluster).failure().stream())
                .findFirst();
        if (unreadable.isPresent() || context.request().allows(Risk.Type.RESTARTS_WORK)) {
            return unreadable.map(Step.Blocked::new);
        }
        if (active.move().goal().placement().size() > 1 || binding.placed().size() > 1) {
            return Optional.of(new Step.Blocked(new Cause.StateOnSeveralClusters()));
        }
        return binding.placed().clusters().stream().findFirst().flatMap(cluster -> test(context, cluster));
    }

    /**
     * Puts the labels into a write that deletes the copies on some clusters, if any. On the way back, a copy that never ran
     * has no state of its own, so the first labels stand.
     */
    void handOn(Set<String> left, BindingEditor editor) {
        Map<String, String> labels = left.stream()
                .map(active::copyOn)
                .filter(copy -> !active.move().isGoingBack()
                        || Readiness.of(copy).shortfall(copy.size()).isEmpty())
                .map(copy -> StateLabels.of(copy.binding(), copy.cluster()).labels())
                .filter(not(Map::isEmpty))
                .findFirst()
                .orElseGet(this::carried);
        if (!left.isEmpty()) {
            left.forEach(
                    cluster -> editor.preserve(cluster, labels, active.copies().clusters()));
        } else if (!labels.isEmpty()
                && !editor.preserves(labels, active.move().goal().placement())) {
            editor.carry(labels);
        }
    }

    /** Objects to a new copy that was made without them. */
    Optional<Cause> missingFrom(MoveContext context, String cluster) {
        if (carried().isEmpty() || context.request().allows(Risk.Type.RESTARTS_WORK)) {
            return Optional.empty();
        }
        return context.workOf(active.binding(), cluster)
                .match(
                        work -> carried().entrySet().stream()
                                .filter(not(work.manifest().labels().entrySet()::contains))
                                .findFirst()
                                .map(label -> new Cause.StateMissing(cluster, label.getKey())),
                        () -> Optional.of(new Cause.NotApplied(cluster)),
                        failure -> unverified(context, cluster, failure).flatMap(Step::cause));
    }

    /** Those that a task of fedctl's has. */
    private Map<String, String> carried() {
        return active.binding().tasks().stream()
                .filter(EvictionTask::isFedctls)
                .map(task -> Json.stringMap(task.json().path(BindingEditor.PRESERVED_STATE)))
                .filter(labels -> !labels.isEmpty() && !labels.containsKey(TEST_LABEL))
                .findFirst()
                .orElse(Map.of());
    }

    private Step untested(MoveContext context) {
        if (active.binding().taskOn(BindingEditor.NO_CLUSTER).isEmpty()) {
            return Step.write(active.editor().carry(Map.of(TEST_LABEL, "1")));
        }
        return context.timer("state", active.move().id()).hasLasted(context.patience(TEST_TAKES))
                ? new Step.Blocked(new Cause.StateGateOff())
                : new Step.Wait(new Cause.TestingState());
    }

    private Optional<Step> test(MoveContext context, String cluster) {
        Supplier<Optional<Step>> notYet = () -> Optional.of(untested(context));
        return context.workOf(active.binding(), cluster)
                .match(
                        work -> work.manifest().labels().containsKey(TEST_LABEL) ? Optional.empty() : notYet.get(),
                        notYet,
                        failure -> unverified(context, cluster, failure));
    }

    private Optional<Step> unverified(MoveContext context, String cluster, ReadFailure failure) {
        return context.unverified(
                cluster, "only its Work shows whether its statePreservation labels are handed on", failure);
    }
}
