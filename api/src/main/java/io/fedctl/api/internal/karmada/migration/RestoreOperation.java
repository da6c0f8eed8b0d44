package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Brings back what has left some clusters.
 *
 * @param remembered by binding key, the placements that the history has from before Karmada's own evictions
 */
public record RestoreOperation(Set<String> clusters, Map<String, Map<String, Integer>> remembered)
        implements Operation {
    @Override
    public Step begin(Binding binding, FleetState scene) {
        Optional<RestoreTarget> found = RestoreTarget.of(binding, this, scene);
        if (found.isEmpty()) {
            return Step.stay(binding);
        }
        if (found.get() instanceof RestoreTarget.Blocked blocked) {
            return Step.of(Step.Action.GIVE_UP, binding, blocked.why());
        }
        BindingEditor editor = new BindingEditor(binding, scene);
        if (found.get() instanceof RestoreTarget.Unwanted unwanted) {
            return new Step(
                    Step.Action.TIDY,
                    editor.annotate(
                                    MovedFrom.ANNOTATION,
                                    MovedFrom.of(binding).back(clusters).text())
                            .edited(),
                    Set.of(),
                    "does not return: " + unwanted.why());
        }
        RestoreTarget.Open way = (RestoreTarget.Open) found.get();
        Map<String, Integer> next = Pacing.next(binding, way.goal());
        MovedFrom underWay = new MovedFrom(way.record().departures(), true);
        next.keySet().stream().filter(clusters::contains).forEach(editor::cancel);
        Set<String> filled =
                way.goal().keySet().stream().filter(clusters::contains).collect(toSet());
        return Move.start(
                binding,
                next,
                MoveInFlight.starting(binding, true, filled, next.equals(way.goal()) ? way.recordAtHome() : underWay),
                editor.affinity(way.affinity()).annotate(MovedFrom.ANNOTATION, underWay.text()),
                scene);
    }

    @Override
    public boolean reverses(MoveInFlight move) {
        return !move.homeward();
    }

    /** A claim that is home leaves behind what it has elsewhere, except where it is still to return to. */
    @Override
    public boolean leavesBehind(Binding claim, Set<String> placed, String cluster, FleetState scene) {
        return !clusters.contains(cluster)
                && !scene.isCordoned(cluster)
                && !Collections.disjoint(placed, clusters)
                && Stream.concat(Stream.of(claim), scene.workloadsOf(claim))
                        .flatMap(each -> MovedFrom.of(each).departures().stream())
                        .noneMatch(home -> home.clusters().containsKey(cluster));
    }

    @Override
    public String setback() {
        return "cannot return";
    }

    @Override
    public Optional<Prediction> predict(Binding binding, FleetState scene) {
        return RestoreTarget.of(binding, this, scene)
                .filter(RestoreTarget.Open.class::isInstance)
                .map(RestoreTarget.Open.class::cast)
                .map(way -> Predictions.of(
                        binding.id(),
                        binding.assigned(),
                        List.of(),
                        way.goal(),
                        null,
                        false,
                        List.of(way.why()),
                        List.of()));
    }

    /** Whether a binding has left one of the clusters and would come back to it, or is on its way back. */
    public boolean isAway(Binding binding, FleetState scene) {
        return MoveInFlight.of(binding)
                        .filter(move -> move.homeward() && move.isAbout(clusters))
                        .isPresent()
                || (RestoreTarget.of(binding, this, scene)
                                .filter(way -> !(way instanceof RestoreTarget.Unwanted))
                                .isPresent()
                        && !binding.assigned().keySet().containsAll(clusters));
    }
}
