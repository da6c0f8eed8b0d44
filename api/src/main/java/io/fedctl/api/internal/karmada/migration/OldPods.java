package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Resource;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The Pods of a workload that must never run twice. Karmada waits only until the old Work is gone, and the Pods then still
 * have their grace period.
 */
record OldPods(Pass pass, Binding binding) {
    /** What selects them; empty if they cannot be watched, or while that is being found out. */
    Optional<Map<String, String>> labels() {
        Optional<Map<String, String>> labels = Optional.empty();
        for (String cluster : Copies.own(binding).clusters()) {
            labels = found(new Probe.WorkOf(binding.key(), cluster))
                    .filter(works -> !works.isEmpty() && pass.state().isReady(cluster) && !binding.preservesResources())
                    .map(works -> new Work(works.get(0)).podLabels())
                    .filter(selector -> !selector.isEmpty()
                            && found(new Probe.PodsOn(binding.id().namespace(), selector, cluster))
                                    .isPresent());
            if (labels.isEmpty()) {
                break;
            }
        }
        return labels;
    }

    /** Why the new copy may not be placed yet. A copy that the scheduler has put back is not stopping, and is taken off again. */
    Optional<Cause> remaining(Move move) {
        return move.progress().sizes().without(binding.placed().clusters()).clusters().stream()
                .flatMap(cluster -> pass
                        .judge(
                                new Probe.PodsOn(
                                        binding.id().namespace(),
                                        move.progress().podLabels(),
                                        cluster),
                                pods -> pods.isEmpty()
                                        ? Optional.empty()
                                        : Optional.of(Cause.Type.STILL_STOPPING.of(cluster)),
                                Optional::empty)
                        .stream())
                .findFirst();
    }

    private Optional<List<Resource>> found(Probe probe) {
        return pass.ask(probe).filter(Probe.Found.class::isInstance).map(answer -> ((Probe.Found) answer).objects());
    }
}
