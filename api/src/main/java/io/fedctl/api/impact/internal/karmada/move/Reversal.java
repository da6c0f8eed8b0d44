package io.fedctl.api.impact.internal.karmada.move;

import io.fedctl.api.impact.internal.karmada.objects.Binding;
import java.util.Map;
import java.util.Set;

/** Takes back the moves that are emptying some clusters. What has already left stays away. */
public record Reversal(Set<String> clusters) implements Errand {
    /** An object that is still held there for workloads which are now staying belongs there again. */
    @Override
    public Step begin(Binding binding, Scene scene) {
        boolean held = clusters.stream()
                .anyMatch(cluster -> binding.taskOn(cluster)
                        .filter(task -> task.isFedctls() && task.keepsCopy())
                        .isPresent());
        Step home = held && !binding.isClaim()
                ? new Homecoming(clusters, Map.of()).begin(binding, scene)
                : Step.stay(binding);
        return home.action() == Step.Action.START ? home : Step.stay(binding);
    }

    @Override
    public boolean reverses(MoveInFlight move) {
        return !move.homeward();
    }
}
