package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.diagnosis.HealthCheck;
import io.fedctl.karmada.drain.EvictionWait;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.move.Scope;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Waits for objects to reach a state, and changes nothing.
 *
 * @param timeout zero to look once
 * @param stable how long the state must then hold
 */
public record Wait(RunContext context, Duration timeout, Duration stable) {

    /**
     * How the wait for one object ended.
     *
     * @param error empty if the state was reached
     */
    public record Ended(Ref ref, String error) {}

    /** Waits until the workloads that must leave the clusters are gone. It warns of those that do not run elsewhere. */
    public List<Ended> untilDrained(List<Found> found) {
        List<Resource> clusters =
                found.stream().map(Found::object).filter(Objects::nonNull).toList();
        List<String> names = clusters.stream().map(Resource::name).toList();
        try (Fleet.Watch watch = context.fleet().watch(Binding.TYPES)) {
            AtomicReference<EvictionWait> latest = new AtomicReference<>(EvictionWait.begin(names, Scope.ALL, now()));
            List<Ended> ended = await(watch, found, () -> {
                FleetState state = stateOf(watch, clusters);
                EvictionWait drain = latest.updateAndGet(last -> last.after(state, watch.whyStale()));
                context.listener().waiting(drain.blockers());
                return judge(found, ref -> whyNotDrained(ref.name(), drain, state));
            });
            warnOfWhatRemains(names, requireNonNull(latest.get()), stateOf(watch, clusters));
            return ended;
        }
    }

    /**
     * Waits until the workloads of some Karmada clusters run: those that are on them, and those that have left them.
     *
     * @param wholeFleet whether every workload counts, wherever it is
     */
    public List<Ended> untilHealthy(List<Found> found, boolean wholeFleet) {
        List<ResourceType> types =
                Stream.concat(Binding.TYPES.stream(), Stream.of(Cluster.TYPE)).toList();
        try (Fleet.Watch watch = context.fleet().watch(types)) {
            return await(watch, found, () -> {
                HealthCheck check = new HealthCheck(stateOf(watch, List.of()));
                Map<Ref, List<String>> troubles = new LinkedHashMap<>();
                found.forEach(
                        each -> troubles.put(each.ref(), check.on(each.ref().name(), wholeFleet)));
                List<String> all = troubles.values().stream()
                        .flatMap(List::stream)
                        .distinct()
                        .toList();
                context.listener().waiting(all);
                return judge(found, ref -> whyNotHealthy(ref, troubles.getOrDefault(ref, List.of())));
            });
        }
    }

    /** Waits until the objects are ready. They need not exist yet. */
    public List<Ended> untilReady(List<Ref> refs) {
        List<ResourceType> types = new Selection.Named(refs).types();
        try (Fleet.Watch watch = context.fleet().watch(types)) {
            return await(watch, List.of(), () -> {
                Map<ResourceType, List<Resource>> objects = types.stream().collect(toMap(type -> type, watch::list));
                return refs.stream()
                        .map(ref -> readiness(ref, objects.getOrDefault(ref.type(), List.of()), watch))
                        .toList();
            });
        }
    }

    /** An object that could not be read keeps that error. */
    private static List<Ended> judge(List<Found> found, Function<Ref, String> whyNot) {
        return found.stream()
                .map(each -> new Ended(each.ref(), each.object() == null ? each.error() : whyNot.apply(each.ref())))
                .toList();
    }

    private String whyNotDrained(String cluster, EvictionWait drain, FleetState state) {
        return drain.isDrained(cluster)
                ? drain.whyStillRunning(cluster, state).orElse("")
                : drain.explain(cluster, timeout, true);
    }

    private String whyNotHealthy(Ref cluster, List<String> troubles) {
        return troubles.isEmpty()
                ? ""
                : timedOut("the workloads of " + cluster + " to be healthy: " + Words.some(troubles));
    }

    private void warnOfWhatRemains(List<String> clusters, EvictionWait drain, FleetState state) {
        clusters.stream().flatMap(name -> drain.remarks(name).stream()).forEach(context.listener()::warning);
        List<String> troubled = new HealthCheck(state).notRunning();
        if (!troubled.isEmpty() && clusters.stream().anyMatch(drain::isDrained)) {
            context.listener().warning("drained is not healthy, and these do not run: " + Words.some(troubled));
        }
    }

    /** A watch's bindings, with its clusters if it has them, else the fleet's, else just those that are known. */
    private FleetState stateOf(Inventory watch, List<Resource> known) {
        List<Resource> clusters = watch.find(Cluster.TYPE).orElseGet(this::clustersOrNone);
        List<Binding> bindings = Binding.all(watch).toList();
        return new FleetState(
                        bindings,
                        clusters.isEmpty() ? known : clusters,
                        KarmadaVersion.ASSUMED,
                        TaskDialect.CURRENT,
                        now())
                .reading(context.fleet());
    }

    private List<Resource> clustersOrNone() {
        try {
            return context.fleet().list(Cluster.TYPE);
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.REFUSED) {
                throw e;
            }
            return List.of();
        }
    }

    /** Looks until all is well, but for the objects that could not even be read. */
    private List<Ended> await(Fleet.Watch watch, List<Found> found, Supplier<List<Ended>> look) {
        Set<Ref> unread = found.stream()
                .filter(each -> each.object() == null)
                .map(Found::ref)
                .collect(toSet());
        List<Ended> states = new ArrayList<>();
        BooleanSupplier reached =
                () -> states.stream().allMatch(state -> state.error().isEmpty() || unread.contains(state.ref()));
        boolean held = new StableWait(context.clock(), stable).await(watch, Deadline.after(timeout), () -> {
            states.clear();
            states.addAll(look.get());
            return reached.getAsBoolean();
        });
        context.listener().waiting(List.of());
        if (held || !reached.getAsBoolean()) {
            return List.copyOf(states);
        }
        String why = watch.whyStale().orElse("");
        return states.stream()
                .map(state -> new Ended(state.ref(), "cannot tell whether " + state.ref() + " is stable: " + why))
                .toList();
    }

    private Ended readiness(Ref ref, List<Resource> objects, Fleet.Watch watch) {
        Platform platform = Platforms.owning(ref.type());
        Optional<Resource> object = platform.only(ref.name(), platform.find(ref.name(), objects));
        String state = object.map(each -> platform.readiness(each, now())).orElse("");
        if (state.equals("True")) {
            return new Ended(Ref.of(ref.type(), object.orElseThrow()), "");
        }
        String why = object.isEmpty() ? "it is not found, so it has not joined" : "its readiness is " + state;
        String doubt = watch.whyStale()
                .map(stale -> ". This may be out of date: " + stale)
                .orElse("");
        return new Ended(ref, timedOut(ref + " to be ready: " + why + doubt));
    }

    private String timedOut(String waitingFor) {
        return "timed out after " + Durations.format(timeout) + " waiting for " + waitingFor;
    }

    private Instant now() {
        return context.clock().instant();
    }
}
