package io.fedctl.karmada.diagnosis;

import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.move.MovedFrom;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which of a Karmada fleet's workloads do not run as they are placed, at one moment. */
public record HealthCheck(FleetState state) {

    /** Those of which it is known, anywhere in the fleet. */
    public List<String> notRunning() {
        return state.bindings().stream()
                .flatMap(binding -> describe(binding, cluster -> state.isReady(cluster), false))
                .toList();
    }

    /** Those on a cluster, and those that belong there; for the whole fleet, also those that belong nowhere, or on a cluster that is gone. */
    public List<String> on(String cluster, boolean wholeFleet) {
        return state.bindings().stream()
                .flatMap(binding -> {
                    boolean belongs = binding.leaving().contains(cluster)
                            || MovedFrom.of(binding).left().contains(cluster)
                            || (Health.isUnplaced(binding) && (wholeFleet || mayGoTo(binding, cluster)))
                            || (wholeFleet
                                    && binding.placed().clusters().stream()
                                            .anyMatch(
                                                    name -> state.cluster(name).isEmpty()));
                    return belongs || binding.placement().has(cluster)
                            ? describe(binding, belongs ? any -> true : cluster::equals, true)
                            : Stream.empty();
                })
                .toList();
    }

    private boolean mayGoTo(Binding binding, String name) {
        return state.cluster(name)
                .filter(cluster ->
                        PlacementRules.termsIn(binding.rules()).stream().anyMatch(term -> term.selects(cluster)))
                .isPresent();
    }

    private Stream<String> describe(Binding binding, Predicate<String> on, boolean strict) {
        return Health.trouble(binding, on, state, strict).map(why -> binding.id() + " (" + why.text() + ")").stream();
    }
}
