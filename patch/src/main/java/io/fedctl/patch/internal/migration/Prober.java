package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.internal.karmada.migration.Probe;
import io.fedctl.api.internal.karmada.model.BatchStatus;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.MemberCluster;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.resource.Selector;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.internal.Parallel;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers a plan's probes, from Karmada's Works and through its proxy to the members. */
final class Prober {
    /** Asking a dead member takes long, and it is unlikely to be back in a moment. */
    private static final Duration SILENCE_LASTS = Duration.ofSeconds(10);

    private static final ResourceType PODS = new ResourceType("", "v1", "Pod", "pods", true);

    private final Fleet fleet;
    private final Map<Probe, Deadline> silent = new ConcurrentHashMap<>();

    Prober(RunContext context) {
        this.fleet = context.fleet();
    }

    /** The answers that outlast the look that asked for them. */
    Map<Probe, Probe.Answer> remembered() {
        silent.values().removeIf(Deadline::hasPassed);
        return silent.keySet().stream().collect(toMap(probe -> probe, probe -> new Probe.Failed("no answer")));
    }

    Map<Probe, Probe.Answer> answer(Set<Probe> probes, FleetState state) {
        Map<Probe, Probe.Answer> answers = new ConcurrentHashMap<>();
        Parallel.forEach(
                List.copyOf(probes), RunOptions.DEFAULTS.parallel(), probe -> answers.put(probe, answer(probe, state)));
        return answers;
    }

    /** A member in Pull mode need have no proxy, so a failure there says nothing. */
    private Probe.Answer answer(Probe probe, FleetState state) {
        boolean pushed =
                state.cluster(probe.cluster()).filter(MemberCluster::isPushedTo).isPresent();
        Ref member = new Ref(Cluster.TYPE, "", probe.cluster());
        try {
            if (probe instanceof Probe.WorkOf work) {
                return new Probe.Found(worksOf(state.binding(work.binding()).orElseThrow(), probe.cluster()));
            }
            if (probe instanceof Probe.JobOn job) {
                return found(fleet.getFrom(
                                member,
                                new Ref(
                                        BatchStatus.JOB,
                                        job.job().namespace(),
                                        job.job().name()))
                        .map(List::of));
            }
            if (probe instanceof Probe.PodsOn pods) {
                String labels = pods.labels().entrySet().stream()
                        .map(label -> label.getKey() + "=" + label.getValue())
                        .collect(joining(","));
                return found(fleet.listFrom(member, PODS, pods.namespace(), Selector.parse(PODS, labels, null)));
            }
            if (new MemberCluster(fleet.get(member), state.version()).isReady()
                    && !(pushed && fleet.isSilent(member))) {
                return new Probe.Found(List.of());
            }
            silent.put(probe, Deadline.after(SILENCE_LASTS));
            return new Probe.Failed("no answer");
        } catch (Inventory.MissingTypeException absent) {
            return new Probe.Unavailable();
        } catch (ApiException e) {
            boolean proxied = probe instanceof Probe.JobOn || probe instanceof Probe.PodsOn;
            return e.kind() == ApiException.Kind.REFUSED || (proxied && !pushed)
                    ? new Probe.Unavailable()
                    : new Probe.Failed(e.getMessage());
        }
    }

    private List<Resource> worksOf(Binding binding, String cluster) {
        String label = Work.idLabel(binding.ref().type());
        Selector selector = Optional.ofNullable(binding.resource().labels().get(label))
                .map(id -> Selector.parse(Work.TYPE, label + "=" + id, null))
                .orElse(Selector.ALL);
        return fleet.listIn(Work.TYPE, Work.namespaceFor(cluster), selector).stream()
                .filter(work -> new Work(work).binding().equals(Optional.of(binding.key())))
                .toList();
    }

    private static Probe.Answer found(Optional<List<Resource>> objects) {
        return objects.<Probe.Answer>map(Probe.Found::new).orElseGet(Probe.Unavailable::new);
    }
}
