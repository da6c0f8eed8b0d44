package io.fedctl.karmada.forecast;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Departures;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Effect;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.scheduler.Scheduler;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Plays each binding's course with a change and without it, and reports what the change itself does. */
final class KarmadaForecast {
    private final Map<String, MemberCluster> before;
    private final Map<String, MemberCluster> after;

    /** The old and new state of the clusters whose change wakes the scheduler. */
    private final List<MemberCluster> waking = new ArrayList<>();

    /** The new state of the clusters that lose a taint or change a label, and so may draw or repel workloads. */
    private final List<MemberCluster> reshaped = new ArrayList<>();

    private final Map<String, List<Taint>> added;
    /** The clusters with a NoExecute taint, before the change or after it. */
    private final Set<String> evicting = new HashSet<>();

    private final List<Resource> policies;
    private final KarmadaVersion version;
    private final Instant now;

    KarmadaForecast(Map<String, MemberCluster> clusters, List<Change> changes, KarmadaVersion version, Instant now) {
        List<Change> ofClusters = KarmadaModel.ofClusters(changes);
        this.policies =
                changes.stream().map(Change::after).filter(PolicyRef::isPolicy).toList();
        this.added = Departures.addedTaints(ofClusters);
        this.version = version;
        this.now = now;
        this.before = new LinkedHashMap<>(new TreeMap<>(clusters));
        this.after = new LinkedHashMap<>(before);
        for (Change change : ofClusters) {
            MemberCluster old = new MemberCluster(change.before(), version);
            MemberCluster fresh = new MemberCluster(change.after(), version);
            before.put(old.name(), old);
            after.put(fresh.name(), fresh);
            boolean relabelled = !old.labels().equals(fresh.labels());
            if (relabelled || !old.taints().equals(fresh.taints())) {
                waking.addAll(List.of(old, fresh));
            }
            if (relabelled || !old.taints().stream().allMatch(taint -> taint.isAmong(fresh.taints()))) {
                reshaped.add(fresh);
            }
        }
        Stream.concat(before.values().stream(), after.values().stream())
                .filter(cluster -> anyEvicts(cluster.taints()))
                .forEach(cluster -> evicting.add(cluster.name()));
    }

    /** The clusters as the change leaves them. */
    Map<String, MemberCluster> clusters() {
        return after;
    }

    KarmadaVersion version() {
        return version;
    }

    boolean isUp(String cluster) {
        return Optional.ofNullable(after.get(cluster))
                .filter(MemberCluster::isReady)
                .isPresent();
    }

    RunningRisks runningRisks(Reader reader) {
        return new RunningRisks(before, after, reader);
    }

    /** Whether the change is about this binding, or about a cluster where it has a copy. */
    boolean touches(Binding binding) {
        return binding.placement().hasAny(added.keySet())
                || !Collections.disjoint(added.keySet(), binding.leaving())
                || policyOf(binding).isPresent();
    }

    /** The clusters that the change may drive a binding off, although it cannot be told where it goes. */
    SortedSet<String> mayEvict(Binding binding) {
        SortedSet<String> clusters = new TreeSet<>();
        for (String cluster : binding.placement().clusters()) {
            List<Taint> taints = added.getOrDefault(cluster, List.of());
            if (binding.placed().has(cluster) ? binding.eviction(taints, now).isPresent() : anyEvicts(taints)) {
                clusters.add(cluster);
            }
        }
        return clusters;
    }

    boolean addsEvictingTaint() {
        return added.values().stream().anyMatch(KarmadaForecast::anyEvicts);
    }

    private static boolean anyEvicts(List<Taint> taints) {
        return taints.stream().anyMatch(taint -> taint.effect().equals(Effect.NO_EXECUTE));
    }

    /** What becomes of a binding's own placement. Empty if the change neither touches it nor makes a difference. */
    Optional<Prediction> predict(Binding binding) {
        Optional<Resource> policy = policyOf(binding);
        if (binding.onlyFollows() || (!policies.isEmpty() && policy.isEmpty())) {
            return Optional.empty();
        }
        if (policy.filter(PolicyRef::isLazy).isPresent()) {
            return Optional.of(staying(binding, LazyPolicies.NO_EFFECT_YET));
        }
        Binding changed = policy.map(each -> binding.withTolerations(each.tolerations(Karmada.TOLERATIONS)))
                .orElse(binding);
        EvictionSimulation with = new EvictionSimulation(changed, after, evicting, version, now);
        EvictionSimulation without = new EvictionSimulation(binding, before, evicting, version, now);
        boolean evicts = with.departures().clusters().stream()
                .anyMatch(cluster -> evicts(cluster, changed, with.departures(), without.departures()));
        Optional<Prediction> prediction;
        try {
            Prediction played = with.play(waking, policy.isPresent());
            prediction = evicts ? Optional.of(played) : difference(played, without);
        } catch (FedctlException notModelled) {
            prediction = evicts || mayMove(changed, policy.isPresent())
                    ? Optional.of(Prediction.inPlace(binding, Verdict.UNKNOWN, notModelled.getMessage()))
                    : Optional.empty();
        }
        if (prediction.isEmpty() && !touches(binding)) {
            return prediction;
        }
        Supplier<String> why = () -> whyItStays(binding, with.departures(), without.departures());
        return Optional.of(withOldCopies(binding, prediction.orElseGet(() -> staying(binding, why.get()))));
    }

    /** Whether it is this change that drives the binding off a cluster, or does so no later than something else. */
    private boolean evicts(String cluster, Binding binding, Departures with, Departures without) {
        Optional<Instant> anyway = without.from(cluster).map(eviction -> eviction.isDue(now) ? now : eviction.at());
        return anyway.isEmpty()
                || (anyway.get().isAfter(now)
                        && with.from(cluster).orElseThrow().at().isBefore(anyway.get()))
                || binding.eviction(added.getOrDefault(cluster, List.of()), now)
                        .filter(eviction -> !eviction.at().isAfter(anyway.get()))
                        .isPresent();
    }

    /** For a binding that the change does not evict: how its fate differs from the one that it faces anyway. */
    private static Optional<Prediction> difference(Prediction with, EvictionSimulation without) {
        if (with.verdict() == Verdict.STAYS) {
            return Optional.empty();
        }
        Prediction anyway = without.play(List.of(), false);
        if (with.finalPlacement().equals(anyway.finalPlacement()) && with.stranded() == anyway.stranded()) {
            return Optional.empty();
        }
        if (!with.isEvicted() || without.departures().isEmpty()) {
            return Optional.of(with);
        }
        String why = "its eviction from " + Words.some(without.departures().clusters())
                + " is pending anyway, and now ends differently: " + with.why();
        boolean stranded = with.stranded() && !anyway.stranded();
        Placement end = with.finalPlacement();
        return Optional.of(new Prediction(
                with.workload(),
                Verdict.MOVES,
                List.of(),
                with.before(),
                end,
                null,
                stranded,
                why,
                List.of(),
                List.of()));
    }

    /** Whether a change that does not evict a binding which cannot be modelled may still move it. */
    private boolean mayMove(Binding binding, boolean policyChanged) {
        if (policyChanged || reshaped.isEmpty()) {
            return policyChanged;
        }
        UnaryOperator<MemberCluster> old = cluster -> requireNonNull(before.get(cluster.name()));
        Function<Scheduler, Boolean> choosesAnew = scheduler -> scheduler.reruns(binding.placed(), after)
                && reshaped.stream()
                        .anyMatch(each -> isCandidate(scheduler, binding, each)
                                != isCandidate(scheduler, binding, old.apply(each)));
        return Scheduler.ask(binding, version, choosesAnew)
                .orElseGet(() -> reshaped.stream()
                        .anyMatch(each -> !binding.placed().has(each.name())
                                || !each.labels().equals(old.apply(each).labels())));
    }

    private static boolean isCandidate(Scheduler scheduler, Binding binding, MemberCluster cluster) {
        return scheduler.rules().terms().stream().anyMatch(term -> scheduler.tierOf(term, cluster) >= 0)
                && scheduler.rejection(cluster, binding.placed().has(cluster.name())) == null;
    }

    /** A workload in mid-eviction still runs on its old cluster, so a change that empties that cluster concerns it. */
    private Prediction withOldCopies(Binding binding, Prediction prediction) {
        List<String> notes = new ArrayList<>();
        Map<String, Integer> emptied = new TreeMap<>();
        for (EvictionTask task : binding.tasks()) {
            if (!added.containsKey(task.cluster()) || !task.keepsCopy()) {
                continue;
            }
            if (task.isHeld() && !task.isFedctls()) {
                notes.add(new Cause.EndlessTask(task.cluster(), task.producer()).text());
            } else if (task.isFedctls() && binding.role().holdsData()) {
                notes.add("fedctl holds it on " + task.cluster());
            } else {
                notes.add("it is in mid-eviction, and its old copy still runs on " + task.cluster());
                binding.eviction(added.getOrDefault(task.cluster(), List.of()), now)
                        .ifPresent(eviction -> emptied.put(task.cluster(), task.replicas()));
            }
        }
        if (emptied.isEmpty() || prediction.verdict() == Verdict.UNKNOWN) {
            return prediction.amended(prediction.stranded(), notes, List.of());
        }
        boolean unplaced = prediction.finalPlacement().isEmpty()
                || prediction.finalPlacement().total() < binding.replicas();
        boolean stranded = unplaced && !canBePlaced(binding);
        Placement running = prediction.before();
        if (unplaced) {
            running = running.without(emptied.keySet()).with(emptied.keySet(), Placement.of(emptied)::on);
            notes.add(binding.schedulingFailure()
                    .map(why -> "the scheduler says: " + why)
                    .orElse("it is not placed again yet"));
        }
        Set<String> from = new TreeSet<>(emptied.keySet());
        from.addAll(prediction.evictedFrom());
        List<String> why = List.of(prediction.why());
        return Prediction.of(
                        binding.id(),
                        running,
                        from,
                        prediction.after(),
                        prediction.later(),
                        false,
                        why,
                        prediction.remedy())
                .amended(stranded || prediction.stranded(), notes, List.of());
    }

    private boolean canBePlaced(Binding binding) {
        Function<Scheduler, Scheduler.Outcome> run = scheduler -> scheduler.schedule(
                scheduler.at(binding.placed(), binding.currentTerm()), binding.leaving(), after.values());
        return binding.whySkipped().isEmpty()
                && Quotas.lastRefusal(binding).isEmpty()
                && Scheduler.ask(binding, version, run)
                        .filter(outcome -> outcome.failure() == null)
                        .isPresent();
    }

    private String whyItStays(Binding binding, Departures with, Departures without) {
        if (!with.isEmpty()) {
            return "its eviction from " + Words.some(with.clusters())
                    + " is pending anyway, and this change does not alter where it goes";
        }
        if (!without.isEmpty()) {
            return "this calls off its eviction from " + Words.some(without.clusters());
        }
        if (policies.isEmpty() && !binding.placed().hasAny(added.keySet())) {
            return "";
        }
        return binding.whyNeverEvicted()
                .orElseGet(() -> Departures.whyItStays(Departures.reaching(binding, added), Effect.NO_EXECUTE));
    }

    private Optional<Resource> policyOf(Binding binding) {
        return policies.isEmpty()
                ? Optional.empty()
                : policies.stream()
                        .filter(policy -> PolicyRef.claims(policy, binding))
                        .findFirst();
    }

    private static Prediction staying(Binding binding, String why) {
        return Prediction.inPlace(binding.id(), binding.placed(), Verdict.STAYS, why);
    }
}
