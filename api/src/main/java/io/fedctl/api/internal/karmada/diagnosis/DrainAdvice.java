package io.fedctl.api.internal.karmada.diagnosis;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.impact.internal.gate.Refusal;
import io.fedctl.api.internal.karmada.forecast.HandoverForecast;
import io.fedctl.api.internal.karmada.migration.DrainOperation;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.CachedLister;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.WorkloadPattern;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The drain command that works as printed: it leaves out what the drain's gate would refuse. */
final class DrainAdvice {
    private final CachedLister fleet;
    private final FleetState state;
    private final Map<Set<String>, List<Workload.Id>> blocking = new HashMap<>();

    DrainAdvice(CachedLister fleet, FleetState state) {
        this.fleet = fleet;
        this.state = state;
    }

    String command(Collection<String> clusters) {
        return Fixes.fedctl(
                "drain",
                Stream.concat(
                                clusters.stream(),
                                blocking(clusters).stream().flatMap(id -> Stream.of("--skip", WorkloadPattern.of(id))))
                        .toList());
    }

    /** Whether that command would move a binding. */
    boolean moves(Binding binding, Collection<String> clusters) {
        return binding.isDrainable(state.now()) && !blocking(clusters).contains(binding.id());
    }

    private List<Workload.Id> blocking(Collection<String> clusters) {
        return blocking.computeIfAbsent(Set.copyOf(clusters), names -> {
            List<Change> changes = names.stream()
                    .flatMap(name -> state.cluster(name).stream())
                    .map(cluster -> DrainOperation.change(cluster.resource(), Stamp.NONE))
                    .toList();
            Impact impact =
                    HandoverForecast.predict(fleet, changes, DrainOperation.of(names, state.now()), false, state.now());
            return Consent.of(Set.of(Gate.STRANDED), Accepted.NOTHING)
                    .refusing(Risk.Type.DATA_LOSS)
                    .refusing(Risk.Type.SCALED_IN_MEMBER)
                    .judge(impact)
                    .map(Refusal::blocking)
                    .orElse(List.of());
        });
    }
}
