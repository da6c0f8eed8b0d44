package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.internal.common.Departures;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.scheduler.Scheduler;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Takes off some cordoned clusters every workload that the drain's taint would evict.
 *
 * @param since when a toleration's time starts, if the taint is not there yet
 * @param abandoned the keys of the bindings that may be stranded
 */
public record DrainOperation(Set<String> clusters, Instant since, Set<String> abandoned) implements Operation {
    @Override
    public Step begin(Binding binding, FleetState scene) {
        if (binding.isFinished()) {
            return Step.stay(binding);
        }
        Departures departures = departures(binding, scene);
        if (departures.due().isEmpty()) {
            return departures
                    .all()
                    .findFirst()
                    .map(eviction -> Step.of(Step.Action.WAIT, binding, eviction.why()))
                    .orElseGet(() -> Step.stay(binding));
        }
        Set<String> leaving = departures.due().keySet();
        MovedFrom record = MovedFrom.of(binding)
                .and(MovedFrom.Departure.of(binding, leaving, scene.setting().run()));
        return Move.start(
                binding,
                withHeldCopy(binding, leaving, scene).orElseGet(() -> survivors(binding, leaving)),
                MoveInFlight.starting(binding, false, leaving, record),
                new BindingEditor(binding, scene).annotate(MovedFrom.ANNOTATION, record.text()),
                scene);
    }

    @Override
    public boolean reverses(MoveInFlight move) {
        return move.homeward();
    }

    @Override
    public Optional<Prediction> predict(Binding binding, FleetState scene) {
        List<String> here = binding.assigned().keySet().stream()
                .filter(clusters::contains)
                .sorted()
                .toList();
        if (here.isEmpty() || (binding.tasks().isEmpty() && !binding.isFinished())) {
            return Optional.empty();
        }
        if (MoveInFlight.of(binding).isPresent()) {
            return Optional.of(Move.next(binding, scene, this, false))
                    .filter(step -> step.action() == Step.Action.TAKE_BACK)
                    .map(step -> new Binding(step.binding()).assigned())
                    .filter(back -> !back.isEmpty() && Collections.disjoint(back.keySet(), clusters))
                    .map(back -> prediction(binding, here, back, "its unfinished return is taken back"));
        }
        Set<String> leaving = departures(binding, scene).due().keySet();
        if (leaving.isEmpty()) {
            return Optional.empty();
        }
        return binding.isFinished()
                ? Optional.of(prediction(
                        binding,
                        List.of(),
                        binding.assigned(),
                        "it has finished, so it is left; if Karmada's eviction is on, that runs it again elsewhere"))
                : withHeldCopy(binding, leaving, scene)
                        .map(placement ->
                                prediction(binding, leaving, placement, "goes back to the copy that fedctl holds"));
    }

    @Override
    public boolean leavesBehind(Binding claim, Set<String> placed, String cluster, FleetState scene) {
        return clusters.contains(cluster);
    }

    @Override
    public boolean abandons(Binding binding) {
        return abandoned.contains(binding.key());
    }

    private Departures departures(Binding binding, FleetState scene) {
        return Departures.of(
                binding,
                binding.assigned().keySet(),
                name -> clusters.contains(name)
                        ? scene.cluster(name)
                                .map(member -> member.taintsWhenDrained(since))
                                .orElse(List.of())
                        : List.of(),
                scene.now());
    }

    /**
     * The placement that the scheduler would choose but for a copy that fedctl has held since an earlier move. The hold
     * bars the scheduler, and dropping it first would delete the copy, so one write must do both.
     */
    private static Optional<Map<String, Integer>> withHeldCopy(Binding binding, Set<String> leaving, FleetState scene) {
        Set<String> held = binding.leaving().stream()
                .filter(cluster -> binding.isHeldOn(cluster) && !scene.isDown(cluster))
                .collect(toSet());
        if (held.isEmpty() || binding.whySkipped().isPresent()) {
            return Optional.empty();
        }
        Set<String> barred = Stream.concat(
                        leaving.stream(), binding.tasks().stream().map(EvictionTask::cluster))
                .filter(cluster -> !held.contains(cluster))
                .collect(toSet());
        try {
            Scheduler scheduler = Scheduler.of(binding, scene.setting().version());
            Scheduler.Outcome from = new Scheduler.Outcome(
                    survivors(binding, leaving), scheduler.rules().termIndex(binding.currentTerm()), null);
            return Optional.of(scheduler.schedule(from, barred, scene.clusters()))
                    .filter(outcome -> outcome.failure() == null
                            && !Collections.disjoint(outcome.placement().keySet(), held))
                    .map(Scheduler.Outcome::placement);
        } catch (FedctlException notModelled) {
            return Optional.empty();
        }
    }

    private static Map<String, Integer> survivors(Binding binding, Set<String> leaving) {
        Map<String, Integer> survivors = new HashMap<>(binding.assigned());
        survivors.keySet().removeAll(leaving);
        return survivors;
    }

    private static Prediction prediction(
            Binding binding, Collection<String> from, Map<String, Integer> after, String why) {
        return Predictions.of(binding.id(), binding.assigned(), from, after, null, false, List.of(why), List.of());
    }
}
