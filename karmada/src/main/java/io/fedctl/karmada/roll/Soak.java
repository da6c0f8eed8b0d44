package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.CopyStatus;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Waits until a cluster and its workloads are healthy, and then demands that they stay so. A workload that its owner changes
 * meanwhile, by its template, an override or an autoscaler in the member, may be short of replicas for that reason. So it only
 * has to be healthy again at the end.
 *
 * @param excused the keys of the workloads that were unhealthy before the roll came to the cluster
 * @param since when all was first healthy; {@code specs} are those of that time
 * @param changed the keys of the workloads whose owners have changed them since
 */
record Soak(
        String name,
        Duration length,
        Set<String> excused,
        Optional<Instant> since,
        Map<String, Spec> specs,
        Set<String> changed)
        implements ClusterWait {
    /**
     * What is asked of a copy.
     *
     * @param binding the binding's generation, which neither an override nor the member changes
     * @param member the generation of the copy's own spec; 0 if its status does not say
     */
    record Spec(long binding, long member, int replicas) {
        static Spec of(Binding binding, String cluster) {
            CopyStatus copy = binding.statusOn(cluster);
            JsonNode status = copy.json().path("status");
            return new Spec(
                    binding.resource().at("metadata", "generation").asLong(),
                    status.path("generation")
                            .asLong(status.path("observedGeneration").asLong()),
                    copy.replicas());
        }

        /** With no generation to go by, more replicas are a change. Fewer may be Pods that have died. */
        boolean isChangedInMemberSince(Spec earlier) {
            return member == 0 ? replicas > earlier.replicas : member > earlier.member;
        }
    }

    static Soak of(String name, Duration length, Collection<String> excused) {
        return new Soak(name, length, Set.copyOf(excused), Optional.empty(), Map.of(), Set.of());
    }

    /** The keys of the bindings whose copies on a cluster that is up are unhealthy. On one that is down, nothing is known. */
    static List<String> unhealthy(String name, FleetState state) {
        return ReadyWait.whyDown(name, state).isPresent()
                ? List.of()
                : residents(name, state)
                        .filter(binding -> trouble(binding, name, state).isPresent())
                        .map(Binding::key)
                        .toList();
    }

    /** Whether a workload of a cluster reports more replicas than it is placed with, as it does just after a surge. */
    static boolean isShrinking(String name, FleetState state) {
        return residents(name, state)
                .anyMatch(binding -> binding.replicas() > 0
                        && binding.placed().clusters().stream()
                                .anyMatch(cluster -> binding.statusOn(cluster).replicas()
                                        > binding.placed().on(cluster)));
    }

    @Override
    public Soak after(FleetState state) {
        if (since.isPresent()) {
            Set<String> more = Stream.concat(
                            changed.stream(),
                            residents(name, state).filter(this::isChanged).map(Binding::key))
                    .collect(toSet());
            return new Soak(name, length, excused, since, specs, more);
        }
        return ReadyWait.whyDown(name, state).isPresent() || !troubled(state).isEmpty()
                ? this
                : new Soak(
                        name,
                        length,
                        excused,
                        Optional.of(state.now()),
                        residents(name, state).collect(toMap(Binding::key, binding -> Spec.of(binding, name))),
                        Set.of());
    }

    @Override
    public Observation observation(FleetState state) {
        Optional<String> down = ReadyWait.whyDown(name, state);
        if (down.isPresent()) {
            return since.isPresent() ? new Observation.Failed(down.get()) : new Observation.Lacking(down.get());
        }
        List<Binding> troubled = troubled(state);
        List<Binding> fallen = troubled.stream()
                .filter(binding -> specs.containsKey(binding.key()) && !changed.contains(binding.key()))
                .toList();
        if (!fallen.isEmpty()) {
            return new Observation.Failed(describe(fallen, state));
        }
        Duration left = since.map(start -> Duration.between(state.now(), start.plus(length)))
                .orElse(Duration.ZERO);
        if (left.compareTo(Duration.ZERO) > 0) {
            return new Observation.Holding(left);
        }
        return troubled.isEmpty() ? new Observation.Passed() : new Observation.Lacking(describe(troubled, state));
    }

    @Override
    public Soak interrupted() {
        return of(name, length, excused);
    }

    @Override
    public String ending() {
        return "the soak to end at ";
    }

    private List<Binding> troubled(FleetState state) {
        return residents(name, state)
                .filter(binding -> !excused.contains(binding.key())
                        && !isResized(binding)
                        && trouble(binding, name, state).isPresent())
                .toList();
    }

    private boolean isChanged(Binding binding) {
        Spec then = specs.get(binding.key());
        Spec now = Spec.of(binding, name);
        return then != null && (now.binding() != then.binding() || now.isChangedInMemberSince(then));
    }

    /** Whether a copy is whole at a size that an override or an autoscaler has given it, below the binding's. */
    private boolean isResized(Binding binding) {
        Spec then = specs.get(binding.key());
        Spec now = Spec.of(binding, name);
        boolean meant = then != null && now.binding() == then.binding() && now.isChangedInMemberSince(then);
        Copy copy = new Copy(binding, name);
        return meant
                && copy.status().isApplied()
                && copy.steady().orElse(-1) >= now.replicas()
                && !Health.isUnplaced(binding);
    }

    private String describe(List<Binding> bindings, FleetState state) {
        return Words.some(bindings.stream()
                .map(binding -> binding.id() + " ("
                        + trouble(binding, name, state).orElseThrow().text() + ")")
                .toList());
    }

    private static Stream<Binding> residents(String name, FleetState state) {
        return state.bindings().stream()
                .filter(binding -> binding.placement().has(name) && binding.role() != Role.FINISHED);
    }

    private static Optional<Cause> trouble(Binding binding, String name, FleetState state) {
        return Health.trouble(binding, name::equals, state, true);
    }
}
