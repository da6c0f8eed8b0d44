package io.fedctl.karmada.forecast;

import static java.util.Comparator.comparingInt;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** What {@code --traffic} cannot do for a workload. A partial run switches nothing, and a move that breaks first waits for the switch. */
final class TrafficRisks {
    private final FleetState state;
    private final MoveForecast moves;
    private final Manifests manifests;
    private final Map<String, List<Binding>> services;
    private final boolean switches;
    private final boolean guarded;

    /** By namespace, the workload of the lowest order that moves only at the switch. */
    private final Map<String, Binding> firstAtTheSwitch = new HashMap<>();

    TrafficRisks(Operation operation, FleetState state, MoveForecast moves, HandoverTerms terms, List<Prediction> all) {
        this.state = state;
        this.moves = moves;
        this.manifests = new Manifests(state.reader(), true);
        this.services = state.bindings().stream()
                .filter(each -> each.groupKind().equals("Service"))
                .collect(groupingBy(each -> each.id().namespace()));
        this.switches = terms.roll() || operation.whyPartial(state).isEmpty();
        this.guarded = terms.beforeRelease();
        all.forEach(prediction -> state.binding(Binding.key(prediction.workload()))
                .filter(binding -> moves(binding, prediction) && breaksFirst(binding, prediction))
                .ifPresent(binding -> firstAtTheSwitch.merge(
                        binding.id().namespace(), binding, BinaryOperator.minBy(comparingInt(this::orderOf)))));
    }

    Prediction assess(Binding binding, Prediction prediction) {
        if (!moves(binding, prediction)) {
            return prediction;
        }
        if (switches) {
            return prediction.amended(
                    prediction.stranded(),
                    breaksFirst(binding, prediction)
                            ? List.of("it must stop first, so it moves when the traffic is switched")
                            : List.of(),
                    lateArrivals(binding, prediction));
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

    /** An owner's order wins, so what follows a workload that moves at the switch is not there when the traffic comes. */
    private List<Risk> lateArrivals(Binding binding, Prediction prediction) {
        return Stream.ofNullable(firstAtTheSwitch.get(binding.id().namespace()))
                .filter(first -> orderOf(first) < orderOf(binding))
                .flatMap(first -> prediction.entered().stream()
                        .map(cluster -> new Risk(
                                Risk.Type.DOWNTIME,
                                cluster,
                                "its fedctl.io/order starts it there only after " + first.id()
                                        + ", which moves when the traffic is switched")))
                .toList();
    }

    private static boolean moves(Binding binding, Prediction prediction) {
        return binding.role().runsPods() && prediction.verdict() != Verdict.STAYS;
    }

    private boolean breaksFirst(Binding binding, Prediction prediction) {
        return prediction.has(Risk.Type.DOWNTIME) || moves.isPaced(binding);
    }

    private int orderOf(Binding binding) {
        return moves.policies().rulesOf(binding).order();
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
