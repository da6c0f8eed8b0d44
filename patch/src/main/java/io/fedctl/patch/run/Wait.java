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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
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
    public List<Ended> untilDrained(Platform platform, List<Found> found) {
        Drainable.cordonOf(platform);
        List<Resource> clusters =
                found.stream().map(Found::object).filter(Objects::nonNull).toList();
        try (Fleet.Watch watch = context.fleet().watch(Binding.TYPES)) {
            List<String> names = clusters.stream().map(Resource::name).toList();
            AtomicReference<EvictionWait> latest = new AtomicReference<>(
                    EvictionWait.begin(names, Scope.ALL, context.clock().instant()));
            List<Ended> ended = await(
                    watch,
                    () -> {
                        FleetState state = stateOf(watch, clusters);
                        EvictionWait drain = latest.updateAndGet(last -> last.after(state, watch.whyStale()));
                        context.listener().waiting(drain.blockers());
                        return found.stream()
                                .map(each -> new Ended(
                                        each.ref(),
                                        each.object() == null
                                                ? each.error()
                                                : drain.isDrained(each.ref().name())
                                                        ? drain.whyStillRunning(
                                                                        each.ref()
                                                                                .name(),
                                                                        state)
                                                                .orElse("")
                                                        : drain.explain(
                                                                each.ref().name(), timeout, true)))
                                .toList();
                    },
                    found);
            EvictionWait drain = requireNonNull(latest.get());
            names.stream().flatMap(name -> drain.remarks(name).stream()).forEach(context.listener()::warning);
            List<String> troubled = new HealthCheck(stateOf(watch, clusters)).notRunning();
            if (!troubled.isEmpty() && names.stream().anyMatch(drain::isDrained)) {
                context.listener().warning("drained is not healthy, and these do not run: " + Words.some(troubled));
            }
            return ended;
        }
    }

    /**
     * Waits until the workloads of some Karmada clusters run: those that are on them, and those that have left them.
     *
     * @param wholeFleet whether every workload counts, wherever it is
     */
    public List<Ended> untilHealthy(List<Found> found, boolean wholeFleet) {
        try (Fleet.Watch watch = context.fleet()
                .watch(Stream.concat(Binding.TYPES.stream(), Stream.of(Cluster.TYPE))
                        .toList())) {
            return await(
                    watch,
                    () -> {
                        HealthCheck check = new HealthCheck(stateOf(watch, List.of()));
                        Map<Ref, List<String>> troubles = found.stream()
                                .collect(toMap(
                                        Found::ref,
                                        each -> check.on(each.ref().name(), wholeFleet),
                                        (first, second) -> first,
                                        LinkedHashMap::new));
                        context.listener()
                                .waiting(troubles.values().stream()
                                        .flatMap(List::stream)
                                        .distinct()
                                        .toList());
                        return found.stream()
                                .map(each -> {
                                    List<String> trouble = troubles.getOrDefault(each.ref(), List.of());
                                    return new Ended(
                                            each.ref(),
                                            each.object() == null || trouble.isEmpty()
                                                    ? each.error()
                                                    : "timed out after " + Durations.format(timeout)
                                                            + " waiting for the workloads of " + each.ref()
                                                            + " to be healthy: " + Words.some(trouble));
                                })
                                .toList();
                    },
                    found);
        }
    }

    /** Waits until the objects are ready. They need not exist yet. */
    public List<Ended> untilReady(List<Ref> refs) {
        List<ResourceType> types = new Selection.Named(refs).types();
        try (Fleet.Watch watch = context.fleet().watch(types)) {
            return await(
                    watch,
                    () -> {
                        Map<ResourceType, List<Resource>> objects =
                                types.stream().collect(toMap(type -> type, watch::list));
                        return refs.stream()
                                .map(ref -> readiness(ref, objects.getOrDefault(ref.type(), List.of()), watch))
                                .toList();
                    },
                    List.of());
        }
    }

    /** A watch's bindings, with its clusters if it has them, else the fleet's, else just those that are known. */
    private FleetState stateOf(Inventory watch, List<Resource> known) {
        List<Resource> clusters = watch.find(Cluster.TYPE).orElseGet(this::clustersOrNone);
        return new FleetState(
                        Binding.all(watch).toList(),
                        clusters.isEmpty() ? known : clusters,
                        KarmadaVersion.ASSUMED,
                        TaskDialect.CURRENT,
                        context.clock().instant())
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
    private List<Ended> await(Fleet.Watch watch, Supplier<List<Ended>> look, List<Found> found) {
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
        return held || !reached.getAsBoolean()
                ? List.copyOf(states)
                : states.stream()
                        .map(state -> new Ended(
                                state.ref(),
                                "cannot tell whether " + state.ref() + " is stable: "
                                        + watch.whyStale().orElse("")))
                        .toList();
    }

    private Ended readiness(Ref ref, List<Resource> objects, Fleet.Watch watch) {
        Platform platform = Platforms.owning(ref.type());
        Optional<Resource> object = platform.only(ref.name(), platform.find(ref.name(), objects));
        String state = object.map(
                        each -> platform.readiness(each, context.clock().instant()))
                .orElse("");
        if (state.equals("True")) {
            return new Ended(Ref.of(ref.type(), object.orElseThrow()), "");
        }
        return new Ended(
                ref,
                "timed out after " + Durations.format(timeout) + " waiting for " + ref + " to be ready: "
                        + (object.isEmpty() ? "it is not found, so it has not joined" : "its readiness is " + state)
                        + watch.whyStale()
                                .map(why -> ". This may be out of date: " + why)
                                .orElse(""));
    }
}
