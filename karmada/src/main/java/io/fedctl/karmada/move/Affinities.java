package io.fedctl.karmada.move;

import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import java.util.List;

/** The ordered alternatives of a policy's {@code clusterAffinities}. The scheduler only ever goes on to a later one. */
final class Affinities {
    private Affinities() {}

    /** The term that its clusters belong to. The status may name an earlier one, if a switch was cut off. */
    static String inForce(Binding binding, FleetState state) {
        String named = binding.currentTerm();
        return named.isEmpty()
                ? named
                : terms(binding).stream()
                        .skip(indexOf(binding, named))
                        .filter(term -> binding.placed().clusters().stream()
                                .flatMap(name -> state.cluster(name).stream())
                                .allMatch(term::selects))
                        .findFirst()
                        .map(PlacementRules.Term::name)
                        .orElse(named);
    }

    static int indexOf(Binding binding, String name) {
        return Math.max(
                0,
                terms(binding).stream().map(PlacementRules.Term::name).toList().indexOf(name));
    }

    static boolean selects(Binding binding, String name, MemberCluster cluster) {
        return terms(binding).get(indexOf(binding, name)).selects(cluster);
    }

    /** The clusters that the scheduler could jump to while a binding is between two terms. */
    static List<String> between(Binding binding, String one, String other, FleetState state) {
        int from = indexOf(binding, one);
        int to = indexOf(binding, other);
        List<PlacementRules.Term> earlier = terms(binding).subList(Math.min(from, to), Math.max(from, to));
        return state.clusters().stream()
                .filter(cluster -> earlier.stream().anyMatch(term -> term.selects(cluster)))
                .map(MemberCluster::name)
                .toList();
    }

    static List<PlacementRules.Term> terms(Binding binding) {
        return PlacementRules.termsIn(binding.rules());
    }
}
