package io.fedctl.karmada.diagnosis;

import static java.util.function.Predicate.not;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Consent;
import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.WorkloadPattern;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The drain command that works as printed: it leaves out what the drain's gate would refuse. */
final class DrainAdvice {
    /** What a plain drain would be refused for, and what it would have to skip. */
    private record Obstacles(List<Objection> objections, List<Workload.Id> skip) {}

    private final CachedLister fleet;
    private final FleetState state;
    private final OwnerRules owners;
    private final Map<Set<String>, Obstacles> obstacles = new HashMap<>();

    DrainAdvice(CachedLister fleet, FleetState state) {
        this.fleet = fleet;
        this.state = state;
        this.owners = new OwnerRules(state.reader());
    }

    String command(Collection<String> clusters) {
        List<Workload.Id> skip = obstacles(clusters).skip();
        return Fixes.fedctl(
                "drain", clusters, skip.stream().flatMap(id -> Stream.of("--skip", WorkloadPattern.of(id))));
    }

    /** Whether that command would move a binding. */
    boolean moves(Binding binding, Collection<String> clusters) {
        return binding.isDrainable(state.now())
                && owners.of(binding).skip().isEmpty()
                && !obstacles(clusters).skip().contains(binding.id());
    }

    /** The risks for which it leaves a binding out, to end a sentence; empty if there is none. */
    String risks(Binding binding, Collection<String> clusters) {
        return obstacles(clusters).objections().stream()
                .filter(each -> each.harm() instanceof Objection.AtRisk
                        && each.workloads().contains(binding.id()))
                .map(each -> ", since it would be " + each.harm().word())
                .findFirst()
                .orElse("");
    }

    private Obstacles obstacles(Collection<String> clusters) {
        return obstacles.computeIfAbsent(Set.copyOf(clusters), names -> {
            List<Objection> plain = objections(names, List.of());
            Optional<WaysOn.Way> safe = WaysOn.safe(skip -> skip.isEmpty() ? plain : objections(names, skip));
            return new Obstacles(plain, safe.map(WaysOn.Way::skip).orElse(List.of()));
        });
    }

    private List<Objection> objections(Set<String> clusters, List<Workload.Id> skip) {
        List<Change> changes = clusters.stream()
                .flatMap(name -> state.cluster(name).stream())
                .map(cluster -> DrainOperation.change(cluster.resource(), TaintAttribution.NONE))
                .toList();
        Operation drain =
                new DrainOperation(clusters, Scope.ALL.skipping(skip), state.now(), Duration.ZERO, false, Set.of(), "");
        return Consent.of(Set.of(Gate.STRANDED), Accepted.NOTHING)
                .ofMove(false, false)
                .where(not(state::isReady))
                .objections(HandoverForecast.predict(fleet, changes, drain, HandoverTerms.PLAIN, state.now()));
    }
}
