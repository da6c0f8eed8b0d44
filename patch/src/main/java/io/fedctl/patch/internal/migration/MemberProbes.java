package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.MoveInFlight;
import io.fedctl.api.internal.karmada.migration.Probes;
import io.fedctl.api.internal.karmada.migration.Readiness;
import io.fedctl.api.internal.karmada.migration.Step;
import io.fedctl.api.internal.karmada.model.BatchStatus;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.internal.Parallel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Looks past a binding's status, at the members and the Works, before a step relies on it. */
final class MemberProbes {
    private static final Duration SILENCE_LASTS = Duration.ofSeconds(10);
    private static final Duration UNREADINESS_LASTS = Duration.ofSeconds(1);

    private record Unready(String why, Deadline until) {}

    private final RunContext context;
    private final Map<String, Deadline> silent = new ConcurrentHashMap<>();
    private final Map<String, Unready> unready = new HashMap<>();

    MemberProbes(RunContext context) {
        this.context = context;
    }

    /** The answers that are still fresh. */
    Probes answers() {
        silent.values().removeIf(Deadline::hasPassed);
        unready.values().removeIf(each -> each.until().hasPassed());
        return new Probes(
                silent.keySet(),
                unready.entrySet().stream()
                        .collect(
                                toMap(Map.Entry::getKey, each -> each.getValue().why())));
    }

    /** Whether a member has just said something against one of these steps, so that they must be decided anew. */
    boolean contradict(List<Step> steps, FleetState scene) {
        Set<String> relied = steps.stream()
                .filter(step -> step.action() == Step.Action.RELEASE || step.action() == Step.Action.TAKE_BACK)
                .flatMap(step -> new Binding(step.binding()).assigned().keySet().stream())
                .collect(toSet());
        if (findsSilence(relied, scene)) {
            return true;
        }
        List<Binding> releasing = steps.stream()
                .filter(step ->
                        step.action() == Step.Action.RELEASE && step.why().isEmpty())
                .flatMap(step -> scene.binding(new Binding(step.binding()).key()).stream())
                .toList();
        Map<String, String> doubts = fadingCopies(releasing, scene);
        releasing.stream()
                .filter(Binding::isJob)
                .forEach(job -> whyUnready(job).ifPresent(why -> doubts.putIfAbsent(job.key(), why)));
        doubts.forEach((key, why) -> unready.put(key, new Unready(why, Deadline.after(UNREADINESS_LASTS))));
        return !doubts.isEmpty();
    }

    /** The scheduler may place a workload where its earlier copy is still being deleted, and is still called Healthy. */
    private Map<String, String> fadingCopies(List<Binding> bindings, FleetState scene) {
        Map<String, String> doubts = new ConcurrentHashMap<>();
        Map<String, List<Binding>> suspects = new TreeMap<>();
        for (Binding binding : bindings) {
            MoveInFlight move = MoveInFlight.of(binding).orElseThrow();
            binding.assigned().keySet().stream()
                    .filter(cluster -> move.hasOldStatus(binding, cluster)
                            && scene.whyDown(cluster).isEmpty())
                    .forEach(cluster -> suspects.computeIfAbsent(cluster, unused -> new ArrayList<>())
                            .add(binding));
        }
        Parallel.forEach(
                List.copyOf(suspects.entrySet()),
                RunOptions.DEFAULTS.parallel(),
                each -> new Works(context)
                        .beingDeleted(each.getKey(), each.getValue())
                        .forEach(key -> doubts.put(key, each.getKey() + ": its earlier copy is still being deleted")));
        return doubts;
    }

    /** Ready lags an outage, and a dead cluster's last status stays Healthy. */
    private boolean findsSilence(Set<String> members, FleetState scene) {
        List<String> asked = members.stream()
                .filter(name -> scene.whyDown(name).isEmpty()
                        && scene.cluster(name).filter(MemberCluster::isPushedTo).isPresent())
                .toList();
        Parallel.forEach(asked, RunOptions.DEFAULTS.parallel(), name -> {
            if (context.fleet().isSilent(member(name))) {
                silent.put(name, Deadline.after(SILENCE_LASTS));
            }
        });
        return asked.stream().anyMatch(silent::containsKey);
    }

    /** Karmada does not pass on whether a Job's Pods are ready. */
    private Optional<String> whyUnready(Binding job) {
        MoveInFlight move = MoveInFlight.of(job).orElseThrow();
        return job.assigned().entrySet().stream()
                .filter(each -> move.gains(each.getKey(), each.getValue()))
                .flatMap(each -> statusOn(each.getKey(), job)
                        .flatMap(status -> Readiness.shortfall(status, each.getValue()))
                        .map(why -> each.getKey() + ": " + why)
                        .stream())
                .findFirst();
    }

    private Optional<BatchStatus> statusOn(String cluster, Binding job) {
        Optional<Resource> copy = context.fleet()
                .getFrom(
                        member(cluster),
                        new Ref(BatchStatus.JOB, job.id().namespace(), job.id().name()));
        if (copy.isEmpty()) {
            context.listener()
                    .warning(job.id() + " cannot be read on " + cluster
                            + " through Karmada's proxy, so its Pods there count although they may still be Pending");
        }
        return copy.map(found -> new BatchStatus(job.groupKind(), found.at("status")));
    }

    private static Ref member(String name) {
        return new Ref(Cluster.TYPE, "", name);
    }
}
