package io.fedctl.api.internal.karmada.roll;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.internal.karmada.health.Health;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Waits until a cluster and its workloads are healthy, and then demands that they stay so. A workload that its owner scales
 * or changes meanwhile may be short of replicas for that reason, so it only has to be healthy again at the end.
 */
public final class Soak {
    private final String name;
    private final Duration length;
    private final Set<String> excused;
    private Optional<Instant> since = Optional.empty();
    private Map<String, Long> generations = Map.of();

    /** For a cluster whose workloads with these keys were unhealthy before the roll came to it. */
    public Soak(String name, Duration length, Collection<String> excused) {
        this.name = name;
        this.length = length;
        this.excused = Set.copyOf(excused);
    }

    /** The keys of the bindings whose copies on a cluster that is up are unhealthy. On one that is down, nothing is known. */
    public static List<String> unhealthy(String name, FleetState state) {
        return ReadyWait.whyDown(name, state).isPresent()
                ? List.of()
                : residents(name, state)
                        .filter(binding -> trouble(binding, name, state).isPresent())
                        .map(Binding::key)
                        .toList();
    }

    /** Takes another look. */
    public Observation look(FleetState state) {
        Optional<String> down = ReadyWait.whyDown(name, state);
        if (down.isPresent()) {
            return since.isPresent() ? new Observation.Failed(down.get()) : new Observation.Lacking(down.get());
        }
        List<Binding> troubled = residents(name, state)
                .filter(binding -> !excused.contains(binding.key())
                        && trouble(binding, name, state).isPresent())
                .toList();
        if (since.isEmpty() && troubled.isEmpty()) {
            since = Optional.of(state.now());
            generations = residents(name, state).collect(toMap(Binding::key, Soak::generation));
        }
        List<Binding> fallen = troubled.stream()
                .filter(binding -> Objects.equals(generations.get(binding.key()), generation(binding)))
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

    /** Starts again, as after a time in which the fleet could not be seen. */
    public void interrupt() {
        since = Optional.empty();
        generations = Map.of();
    }

    private String describe(List<Binding> bindings, FleetState state) {
        return Words.some(bindings.stream()
                .map(binding ->
                        binding.id() + " (" + trouble(binding, name, state).orElseThrow() + ")")
                .toList());
    }

    private static Stream<Binding> residents(String name, FleetState state) {
        return state.bindings().stream()
                .filter(binding -> binding.placement().containsKey(name) && binding.role() != Role.FINISHED);
    }

    private static Optional<Cause> trouble(Binding binding, String name, FleetState state) {
        return Health.trouble(binding, name::equals, state, true);
    }

    private static long generation(Binding binding) {
        return binding.resource().at("metadata", "generation").asLong();
    }
}
