package io.fedctl.karmada.diagnosis;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Explanation.Reason;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Affinity;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Requirer;
import io.fedctl.karmada.move.MovePolicy;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.RetentionRules;
import io.fedctl.karmada.scheduler.Scheduler;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says of each cluster why one binding is or is not there, in the order in which the scheduler asks. */
record Reasons(Binding binding, FleetState state, DrainAdvice drains) {
    String summary() {
        if (binding.onlyFollows()) {
            return "It has no policy of its own, and follows " + needing(requirer -> true) + ".";
        }
        String how = Scheduler.ask(binding, state.version(), Reasons::strategy)
                .orElse("It is placed by means that are not modelled");
        return how
                + (binding.currentTerm().isEmpty() ? "" : ", under the affinity " + Words.quote(binding.currentTerm()))
                + "."
                + binding.schedulingFailure()
                        .map(why -> " The scheduler's last run failed: " + why)
                        .orElse("");
    }

    Reason on(String name) {
        MemberCluster cluster = state.cluster(name).orElse(null);
        if (cluster == null) {
            return reason(name, "its binding names this cluster, which no longer exists", "");
        }
        if (binding.placement().has(name)) {
            return present(cluster);
        }
        if (binding.taskOn(name).isPresent()) {
            return barred(cluster, binding.taskOn(name).get());
        }
        if (binding.onlyFollows()) {
            return reason(name, "no workload that needs it is placed there", "");
        }
        if (binding.whySkipped().isPresent()) {
            return reason(name, binding.whySkipped().get(), "");
        }
        try {
            return absent(cluster, new SchedulingQuery(binding, state));
        } catch (FedctlException notModelled) {
            return reason(name, "unknown: " + notModelled.getMessage(), "");
        }
    }

    private Reason present(MemberCluster cluster) {
        String name = cluster.name();
        StringJoiner why = new StringJoiner("; ");
        why.add(
                binding.placed().has(name)
                        ? chosen(cluster)
                        : "it is needed by "
                                + needing(requirer -> requirer.clusters().contains(name)));
        Optional<Eviction> eviction =
                binding.placed().has(name) ? binding.eviction(cluster.taints(), state.now()) : Optional.empty();
        eviction.ifPresent(each -> why.add((each.isDue(state.now())
                        ? "its eviction is due"
                        : "it is evicted at " + each.at().truncatedTo(ChronoUnit.SECONDS))
                + ", as it " + each.why()));
        if (!cluster.isReady()) {
            why.add("the cluster is not Ready");
            if (drains.moves(binding, List.of(name))) {
                return reason(name, why.toString(), "moving it off", drains.command(List.of(name)));
            }
            String policy = binding.isDrainable(state.now())
                    ? "a policy that gives it somewhere else to go"
                    : "a policy that does not tolerate " + Cluster.DRAIN;
            return reason(name, why.toString(), policy + ", and a drain");
        }
        MovePolicy.whyNeverMoved(binding)
                .filter(cause -> cluster.isCordoned())
                .ifPresent(cause -> why.add("no drain moves it, because " + cause.text()));
        Copy copy = new Copy(binding, name);
        Optional<Cause> trouble =
                copy.whyDown(state).or(() -> Readiness.of(copy, state.reader()).trouble());
        trouble.ifPresent(
                each -> why.add("its copy is not healthy: " + each.text().replace(name + ": ", "")));
        if (eviction.isPresent()) {
            Taint evicting = eviction.get().taint();
            return reason(name, why.toString(), "a toleration", tolerate(List.of(evicting)));
        }
        return trouble.isPresent()
                ? reason(name, why.toString(), "", Fixes.describe(binding.id(), name))
                : reason(name, why.toString(), "");
    }

    private String chosen(MemberCluster cluster) {
        return SchedulingQuery.ask(binding, state, query -> Optional.of(chosen(cluster, query)))
                .orElse("its scheduler chose the cluster");
    }

    private static String chosen(MemberCluster cluster, SchedulingQuery query) {
        List<Taint> untolerated = query.scheduler().untolerated(cluster);
        List<Taint> closing = untolerated.stream()
                .filter(taint -> taint.effect().equals(Effect.NO_SCHEDULE))
                .toList();
        List<Taint> tolerated =
                cluster.taints().stream().filter(not(untolerated::contains)).toList();
        return (query.termOf(cluster) == query.term()
                        ? "the cluster is in its " + affinity(query, query.term())
                        : "the cluster has left its affinity since the scheduler chose it")
                + (tolerated.isEmpty() ? "" : "; it tolerates " + Words.some(tolerated))
                + (closing.isEmpty() ? "" : "; " + Words.some(closing) + " does not evict what is already placed");
    }

    private Reason barred(MemberCluster cluster, EvictionTask task) {
        String name = cluster.name();
        if (task.isHeld() && !task.isFedctls()) {
            return reason(
                    name,
                    new Cause.EndlessTask(task.cluster(), task.producer()).text(),
                    "removing that task from the binding's spec.gracefulEvictionTasks");
        }
        if (task.isFedctls() && binding.isClaim()) {
            return reason(
                    name,
                    "its workload has left, and fedctl holds the claim there with its data",
                    "bringing the workload back; or, to delete the data, --delete-claims on a drain or a restore");
        }
        Optional<Cause> staying = new RetentionRules(state).whyStaying(binding, name);
        if (staying.isPresent()) {
            return reason(
                    name,
                    "fedctl holds its old copy there, because " + staying.get().text(),
                    "");
        }
        List<Taint> taints = Scheduler.ask(binding, state.version(), scheduler -> scheduler.untolerated(cluster))
                .orElse(List.of());
        String why = "an eviction task of " + task.producer() + " bars the cluster"
                + (task.keepsCopy() ? ", and keeps its old copy there meanwhile" : "")
                + (taints.isEmpty() ? "" : "; it does not tolerate " + Words.some(taints));
        String change = cluster.isReady() ? "taking the move back" : "the cluster's recovery, and then a restore";
        return cluster.isReady() && task.isReversible()
                ? reason(name, why, change, Fixes.opening(name, taints, true, state))
                : reason(name, why, change);
    }

    private Reason absent(MemberCluster cluster, SchedulingQuery query) {
        String name = cluster.name();
        Scheduler scheduler = query.scheduler();
        int term = query.termOf(cluster);
        if (term < 0) {
            Affinity affinity =
                    scheduler.rules().terms().get(query.term()).tiers().get(0);
            return reason(
                    name,
                    "the cluster is outside its " + affinity(query, query.term()) + ": " + affinity.mismatch(cluster),
                    "an affinity in its policy that takes the cluster in");
        }
        StringJoiner why = new StringJoiner("; ");
        if (term != query.term()) {
            why.add(
                    term < query.term()
                            ? "the cluster is in its earlier " + affinity(query, term)
                                    + ", but Karmada never returns to a primary"
                            : "the cluster is in its fallback " + affinity(query, term)
                                    + ", which is tried only when the earlier ones fail");
        }
        if (MovedFrom.of(binding).left().contains(name)) {
            why.add("a drain moved it off");
        }
        if (!cluster.isReady()) {
            why.add("the cluster is not Ready");
        }
        List<Taint> taints = scheduler.untolerated(cluster);
        String rejection = scheduler.rejection(cluster, false);
        if (rejection != null) {
            why.add(
                    taints.isEmpty() || !rejection.contains(taints.get(0).toString())
                            ? "the cluster " + rejection
                            : "it does not tolerate " + Words.some(taints));
        }
        if (why.length() == 0) {
            return passedOver(cluster, query);
        }
        Optional<String> way = query.wayOnto(cluster);
        boolean returns = term < query.term() || MovedFrom.of(binding).left().contains(name);
        if (!cluster.isReady()) {
            return reason(name, why.toString(), "the cluster's recovery" + (returns ? ", and then a restore" : ""));
        }
        if (returns && way.isPresent()) {
            return reason(name, why.toString(), "a restore", way.get());
        }
        if (!taints.isEmpty()) {
            String change = "removing the taint, or a toleration"
                    + (way.isPresent() ? "" : ", though neither alone would place it there");
            return reason(name, why.toString(), change, Fixes.opening(name, taints, false, state), tolerate(taints));
        }
        return reason(name, why.toString(), remedyFor(rejection, cluster, scheduler));
    }

    /** The cluster passes every filter, and gets nothing all the same. */
    private Reason passedOver(MemberCluster cluster, SchedulingQuery query) {
        String name = cluster.name();
        Scheduler scheduler = query.scheduler();
        PlacementRules rules = scheduler.rules();
        PlacementRules.Strategy strategy = rules.strategy();
        boolean divided = scheduler.demand().hasReplicas() && strategy != PlacementRules.Strategy.DUPLICATED;
        boolean weighted = strategy == PlacementRules.Strategy.STATIC_WEIGHT;
        if (divided && binding.replicas() == 0) {
            return reason(name, "it is scaled to zero", "more replicas");
        }
        if (divided && !weighted && cluster.capacity().freeReplicas(binding.request()) == 0) {
            return reason(name, "the cluster has no room for a replica", "more room there, or smaller requests");
        }
        String failure =
                Health.isUnplaced(binding) || binding.schedulingFailure().isPresent()
                        ? query.next().failure()
                        : null;
        if (failure != null) {
            return reason(name, "the cluster fits, but " + failure, "more clusters or room, or a looser policy");
        }
        if (query.afresh().placement().has(name)) {
            if (divided && !Health.isUnplaced(binding)) {
                String why = "the cluster fits now, but Karmada does not move replicas that are placed";
                return reason(name, why, "a WorkloadRebalancer, which divides them anew");
            }
            return rules.spread().isEmpty() || binding.placed().isEmpty()
                    ? reason(name, "the cluster fits, and the scheduler has not acted on that yet", "")
                    : spread(name, rules);
        }
        if (scheduler.tierOf(rules.terms().get(query.term()), cluster) > 0) {
            return reason(
                    name, "the cluster takes only what overflows from the others", "more replicas than those hold");
        }
        if (divided
                && weighted
                && !rules.weights().isEmpty()
                && rules.weights().stream()
                        .noneMatch(each -> each.weight() > 0 && each.clusters().matches(cluster))) {
            return reason(
                    name, "its staticWeightList gives the cluster no weight", "a weight for the cluster in its policy");
        }
        if (!rules.spread().isEmpty() && !weighted) {
            return spread(name, rules);
        }
        return reason(
                name,
                strategy == PlacementRules.Strategy.AGGREGATED
                        ? "its replicas are packed onto as few clusters as hold them"
                        : "the cluster's share of " + Words.count(binding.replicas(), "replica") + " rounds to none",
                "more replicas");
    }

    private Reason spread(String name, PlacementRules rules) {
        String limits = rules.spread().entrySet().stream()
                .map(each -> Words.count(
                        Math.max(each.getValue().minGroups(), each.getValue().maxGroups()), each.getKey()))
                .collect(joining(" and "));
        return reason(
                name,
                "the cluster fits, but its spread constraints stop at " + limits + ", and others rank higher",
                "a higher maxGroups in its policy");
    }

    private static String remedyFor(@Nullable String rejection, MemberCluster cluster, Scheduler scheduler) {
        if (rejection == null || cluster.isTerminating()) {
            return "";
        }
        return cluster.serves(scheduler.demand().api())
                ? "setting that field in the cluster's spec"
                : "installing that API in the cluster";
    }

    private String tolerate(List<Taint> taints) {
        return Fixes.fedctl(
                "tolerate", PolicyRef.of(binding).arguments(), taints.stream().map(Taint::toString));
    }

    private String needing(Predicate<Requirer> wanted) {
        return Words.some(binding.requirers().stream()
                .filter(wanted)
                .map(requirer -> state.binding(requirer.key())
                        .map(each -> each.id().toString())
                        .orElse(requirer.key()))
                .toList());
    }

    private Reason reason(String cluster, String why, String change, String... commands) {
        boolean placed = binding.placement().has(cluster);
        return new Reason(cluster, placed, binding.replicasOn(cluster), why, change, List.of(commands));
    }

    private static String affinity(SchedulingQuery query, int term) {
        String name = query.scheduler().rules().terms().get(term).name();
        return name.isEmpty() ? "affinity" : "affinity " + Words.quote(name);
    }

    private static String strategy(Scheduler scheduler) {
        if (!scheduler.demand().hasReplicas()) {
            return "It is copied to each chosen cluster";
        }
        return "It has " + Words.count(scheduler.demand().replicas(), "replica")
                + switch (scheduler.rules().strategy()) {
                    case DUPLICATED -> " on each chosen cluster";
                    case STATIC_WEIGHT -> ", divided by weight";
                    case DYNAMIC_WEIGHT -> ", divided by free room";
                    case AGGREGATED -> ", packed onto few clusters";
                };
    }
}
