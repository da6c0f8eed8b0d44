package io.fedctl.api.internal.karmada.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.migration.MovedFrom.Departure;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.EvictionTask;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.PlacementRules;
import io.fedctl.api.internal.karmada.scheduler.Scheduler;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the placement that a binding comes back to: exactly the earlier one if that still fits, and otherwise what the
 * scheduler would make of it today.
 *
 * @param restored the clusters that are being restored
 */
record HomeFinder(Binding binding, Set<String> restored, FleetState scene) {
    RestoreTarget by(MovedFrom record) {
        List<Departure> departures = record.departures();
        Departure own = departures.stream()
                .filter(each -> !Collections.disjoint(each.left(), restored))
                .findFirst()
                .orElseThrow();
        List<String> wanted =
                own.left().stream().filter(restored::contains).sorted().toList();
        if (binding.isFinished()) {
            return new RestoreTarget.Unwanted("it has finished, and would run again");
        }
        if (binding.whySkipped().isPresent()) {
            return new RestoreTarget.Blocked(binding.whySkipped().get());
        }
        if (wanted.stream().allMatch(cluster -> obstacle(cluster, 0).isPresent())) {
            return new RestoreTarget.Blocked(obstacle(wanted.get(0), 0).orElseThrow());
        }
        // An earlier placement counts too, once every cluster that it left then is back.
        Departure home = departures.stream()
                .filter(each -> each.equals(own)
                        || (restored.containsAll(each.left())
                                && !Collections.disjoint(each.clusters().keySet(), wanted)))
                .findFirst()
                .orElseThrow();
        Map<String, Integer> open = new HashMap<>(home.clusters());
        open.entrySet()
                .removeIf(each -> obstacle(each.getKey(), each.getValue()).isPresent());
        if (home.stillFits(binding) && open.equals(home.clusters())) {
            return new RestoreTarget.Open(
                    open,
                    home.affinity(),
                    record,
                    record.before(home),
                    "returns to where it was before run " + home.run());
        }
        try {
            return anew(record, home, open, wanted);
        } catch (FedctlException notModelled) {
            return new RestoreTarget.Blocked("its earlier placement no longer fits, and " + notModelled.getMessage());
        }
    }

    private RestoreTarget anew(MovedFrom record, Departure home, Map<String, Integer> open, List<String> wanted) {
        Scheduler scheduler = Scheduler.of(binding, scene.setting().version());
        Set<String> barred = scene.clusters().stream()
                .map(MemberCluster::name)
                .filter(name -> !open.containsKey(name)
                        && obstacle(name, Integer.MAX_VALUE).isPresent())
                .collect(toSet());
        Scheduler.Outcome outcome = scheduler.schedule(
                new Scheduler.Outcome(open, scheduler.rules().termIndex(home.affinity()), null),
                barred,
                scene.clusters());
        if (outcome.failure() != null) {
            return new RestoreTarget.Blocked(outcome.failure());
        }
        if (Collections.disjoint(outcome.placement().keySet(), wanted)) {
            return new RestoreTarget.Unwanted("the scheduler no longer places it on " + Words.some(wanted));
        }
        String affinity = scheduler.rules().terms().get(outcome.term()).name();
        String why = outcome.placement().equals(home.clusters())
                ? "returns to where it was before its eviction"
                : "comes back to " + Words.some(wanted) + ", and is divided anew";
        return new RestoreTarget.Open(
                outcome.placement(),
                affinity,
                record,
                record.back(restored),
                affinity.equals(binding.currentTerm()) ? why : "returns to affinity " + Words.quote(affinity));
    }

    /** Why this many replicas cannot be on a cluster. Where the workload is already, only growth can be hindered. */
    private Optional<String> obstacle(String name, int replicas) {
        MemberCluster cluster = scene.cluster(name).orElse(null);
        if (cluster == null || cluster.isTerminating()) {
            return Optional.of(name + " is gone");
        }
        if (binding.assigned().containsKey(name)) {
            return replicas > binding.assigned().get(name) ? scene.whyDown(name) : Optional.empty();
        }
        List<Toleration> tolerations = PlacementRules.tolerationsIn(binding.rules());
        return scene.whyDown(name)
                .or(() -> binding.taskOn(name)
                        .filter(task -> !task.isFedctls()
                                && !(restored.contains(name) && task.producer().equals(EvictionTask.TAINT_MANAGER)))
                        .map(task -> task.producer() + " holds an eviction task on " + name))
                .or(() -> cluster.taints().stream()
                        .filter(taint -> tolerations.stream().noneMatch(each -> each.tolerates(taint))
                                || binding.eviction(List.of(taint), scene.now()).isPresent())
                        .map(taint -> name + " has the taint " + taint + ", which it does not tolerate for good")
                        .findFirst());
    }
}
