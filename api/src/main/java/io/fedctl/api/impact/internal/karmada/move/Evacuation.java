package io.fedctl.api.impact.internal.karmada.move;

import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.karmada.objects.Binding;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Takes off some cordoned clusters every workload that the drain's taint would evict.
 *
 * @param since when a toleration's time starts, if the taint is not there yet
 * @param abandoned the keys of the bindings that may be stranded
 */
public record Evacuation(Set<String> clusters, Instant since, Set<String> abandoned) implements Errand {
    @Override
    public Step begin(Binding binding, Scene scene) {
        Departures departures = Departures.of(
                binding,
                binding.assigned().keySet(),
                name -> clusters.contains(name)
                        ? scene.cluster(name)
                                .map(member -> member.taintsWhenDrained(since))
                                .orElse(List.of())
                        : List.of(),
                scene.now());
        if (departures.due().isEmpty()) {
            return departures
                    .all()
                    .findFirst()
                    .map(eviction -> Step.of(Step.Action.WAIT, binding, eviction.why()))
                    .orElseGet(() -> Step.stay(binding));
        }
        Set<String> leaving = departures.due().keySet();
        Map<String, Integer> survivors = new HashMap<>(binding.assigned());
        survivors.keySet().removeAll(leaving);
        MovedFrom record = MovedFrom.of(binding)
                .and(MovedFrom.Departure.of(binding, leaving, scene.setting().run()));
        return Move.start(
                binding,
                survivors,
                MoveInFlight.starting(binding, false, leaving, record),
                new BindingEditor(binding, scene).annotate(MovedFrom.ANNOTATION, record.text()),
                scene);
    }

    @Override
    public boolean reverses(MoveInFlight move) {
        return move.homeward();
    }

    @Override
    public boolean abandons(Binding binding) {
        return abandoned.contains(binding.key());
    }
}
