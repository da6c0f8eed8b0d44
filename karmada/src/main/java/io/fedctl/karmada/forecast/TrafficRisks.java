package io.fedctl.karmada.forecast;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.Operation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code --traffic} cannot do for a workload. A partial run switches nothing, and a move that breaks first waits for the switch. */
final class TrafficRisks {
    private final FleetState state;
    private final MoveForecast moves;
    private final Manifests manifests;
    private final Map<String, List<Binding>> services;
    private final boolean switches;
    private final boolean guarded;

    TrafficRisks(Operation operation, FleetState state, MoveForecast moves, HandoverTerms terms) {
        this.state = state;
        this.moves = moves;
        this.manifests = new Manifests(state.reader(), true);
        this.services = state.bindings().stream()
                .filter(each -> each.groupKind().equals("Service"))
                .collect(groupingBy(each -> each.id().namespace()));
        this.switches = terms.roll() || operation.whyPartial(state).isEmpty();
        this.guarded = terms.beforeRelease();
    }

    Prediction assess(Binding binding, Prediction prediction) {
        if (!binding.role().runsPods() || prediction.verdict() == Verdict.STAYS) {
            return prediction;
        }
        if (switches) {
            boolean breaksFirst = prediction.has(Risk.Type.DOWNTIME) || moves.isPaced(binding);
            return prediction.amended(
                    prediction.stranded(),
                    breaksFirst ? List.of("it must stop first, so it moves when the traffic is switched") : List.of(),
                    List.of());
        }
        Placement lost = prediction.verdict() == Verdict.UNKNOWN
                ? prediction.before()
                : prediction.before().surplusOver(prediction.finalPlacement());
        return prediction.withRisks(Stream.concat(lost.clusters().stream(), prediction.evictedFrom().stream())
                .distinct()
                .filter(cluster -> !guarded && hasTraffic(cluster))
                .flatMap(
                        cluster -> serviceOf(binding, cluster).stream()
                                .map(
                                        service -> new Risk(
                                                Risk.Type.UNDER_TRAFFIC,
                                                cluster,
                                                service.id()
                                                        + " leads to it, and a run that leaves workloads out switches no cluster; --before-release can take its traffic off")))
                .toList());
    }

    private boolean hasTraffic(String cluster) {
        return state.cluster(cluster)
                .filter(member -> member.isReady()
                        && TrafficState.of(member.resource())
                                .filter(traffic -> traffic.isSettled(false))
                                .isEmpty())
                .isPresent();
    }

    /** Where a selector or the Pods' labels cannot be seen, the Service may lead there. */
    private Optional<Binding> serviceOf(Binding workload, String cluster) {
        Optional<Map<String, String>> labels =
                labelsAt(workload, cluster, ServiceProviders.POD_LABELS).filter(not(Map::isEmpty));
        return services.getOrDefault(workload.id().namespace(), List.of()).stream()
                .filter(service -> service.whereabouts().contains(cluster))
                .filter(service -> labelsAt(service, cluster, "spec", "selector")
                        .map(selector -> !selector.isEmpty()
                                && labels.map(own -> own.entrySet().containsAll(selector.entrySet()))
                                        .orElse(true))
                        .orElse(true))
                .findFirst();
    }

    private Optional<Map<String, String>> labelsAt(Binding binding, String cluster, String... path) {
        return manifests
                .of(binding, cluster)
                .match(
                        manifest -> Optional.of(Json.stringMap(manifest.at(path))),
                        Optional::empty,
                        failure -> Optional.empty());
    }
}
