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
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
        return Fixes.fedctl(
                "drain",
                Stream.concat(
                                clusters.stream(),
                                obstacles(clusters).skip().stream()
                                        .flatMap(id -> Stream.of("--skip", WorkloadPattern.of(id))))
                        .toList());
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
            List<Change> changes = names.stream()
                    .flatMap(name -> state.cluster(name).stream())
                    .map(cluster -> DrainOperation.change(cluster.resource(), TaintAttribution.NONE))
                    .toList();
            Consent consent = Consent.of(Set.of(Gate.STRANDED), Accepted.NOTHING)
                    .ofMove(false, false)
                    .where(not(state::isReady));
            Function<List<Workload.Id>, List<Objection>> judge = skip -> consent.objections(HandoverForecast.predict(
                    fleet,
                    changes,
                    new DrainOperation(
                            names, Scope.ALL.skipping(skip), state.now(), Duration.ZERO, false, Set.of(), ""),
                    HandoverTerms.PLAIN,
                    state.now()));
            List<Objection> plain = judge.apply(List.of());
            return new Obstacles(
                    plain,
                    WaysOn.safe(skip -> skip.isEmpty() ? plain : judge.apply(skip))
                            .map(WaysOn.Way::skip)
                            .orElse(List.of()));
        });
    }
}
