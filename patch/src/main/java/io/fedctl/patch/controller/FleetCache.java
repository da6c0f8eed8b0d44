package io.fedctl.patch.controller;

import static java.util.Comparator.comparingInt;

import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The bindings and clusters as a watch shows them, or as this run's own writes have since. A watch can die unnoticed, so it
 * is checked against direct reads, and replaced when it falls behind.
 */
public final class FleetCache implements Fleet.Watch {
    private static final List<ResourceType> TYPES =
            Stream.concat(Binding.TYPES.stream(), Stream.of(Cluster.TYPE)).toList();
    private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(2);

    private final RunContext context;
    private final KarmadaVersion version;

    private final Map<Ref, Resource> newer = new ConcurrentHashMap<>();
    private TaskDialect dialect = TaskDialect.CURRENT;
    private boolean dialectGuessed = true;
    private Fleet.Watch watch;
    private IdentityHashMap<Resource, Binding> parsed = new IdentityHashMap<>();
    private Deadline nextCheck = Deadline.after(BETWEEN_CHECKS);
    private List<Resource> lastRead = List.of();
    private Optional<String> failure = Optional.empty();

    /** Starts with a fresh list, so nothing in it is older than what was written before. */
    public FleetCache(RunContext context) {
        this.context = context;
        this.version = KarmadaVersion.of(context.fleet());
        learnDialect();
        this.watch = context.fleet().watch(TYPES);
    }

    public FleetState now() {
        IdentityHashMap<Resource, Binding> next = new IdentityHashMap<>();
        for (ResourceType type : Binding.TYPES) {
            for (Resource resource : find(type).orElse(List.of())) {
                Binding known = parsed.get(resource);
                next.put(resource, known == null ? new Binding(resource) : known);
            }
        }
        parsed = next;
        return new FleetState(
                        next.values(),
                        list(Cluster.TYPE),
                        version,
                        dialect,
                        context.clock().instant())
                .reading(context.fleet());
    }

    /** Reads the bindings' schema unless it is known, and says whether the dialect was only a guess until now. */
    boolean learnDialect() {
        boolean guessed = dialectGuessed;
        dialectGuessed = guessed
                && context.fleet()
                        .openApi(Binding.TYPES.get(0))
                        .match(
                                schema -> {
                                    dialect = TaskDialect.of(schema).orElse(dialect);
                                    return false;
                                },
                                () -> false,
                                failure -> !failure.isLasting());
        return guessed;
    }

    /** Notes the answer to a write, which the watch may not show yet. */
    void wrote(Ref ref, Resource object) {
        newer.put(ref, object);
    }

    /** Lists everything again, and says whether that worked. */
    public boolean resync() {
        try {
            Fleet.Watch fresh = context.fleet().watch(TYPES);
            watch.close();
            watch = fresh;
            failure = Optional.empty();
        } catch (ApiException e) {
            failure = Optional.of(e.getMessage());
        }
        return failure.isEmpty();
    }

    /**
     * Now and then reads some objects directly, and lists again if the watch has not shown what the last such read did.
     *
     * @return false if there was a time in which the fleet could not be seen
     */
    public boolean check(Supplier<List<Ref>> samples) {
        if (!nextCheck.hasPassed()) {
            return whyStale().isEmpty();
        }
        boolean steady = whyStale().isEmpty() && lastRead.stream().noneMatch(this::isAhead);
        try {
            lastRead = samples.get().stream().map(context.fleet()::get).toList();
        } catch (ApiException e) {
            lastRead = List.of();
            steady &= e.kind() == ApiException.Kind.REFUSED;
        }
        if (!steady) {
            resync();
        }
        nextCheck = Deadline.after(BETWEEN_CHECKS);
        return steady;
    }

    @Override
    public List<Resource> list(ResourceType type) {
        List<Resource> watched = watch.list(type);
        return newer.isEmpty()
                ? watched
                : watched.stream()
                        .map(object -> {
                            Resource ahead = newer.computeIfPresent(
                                    Ref.of(type, object), (ref, seen) -> isLater(seen, object) ? seen : null);
                            return ahead == null ? object : ahead;
                        })
                        .toList();
    }

    @Override
    public boolean awaitChange(Deadline deadline) {
        return watch.awaitChange(deadline);
    }

    @Override
    public Optional<String> whyStale() {
        return failure.or(watch::whyStale);
    }

    @Override
    public void close() {
        watch.close();
    }

    private boolean isAhead(Resource read) {
        return TYPES.stream()
                .filter(type -> type.describes(read.apiVersion(), read.kind()))
                .flatMap(type -> watch.find(type).orElse(List.of()).stream())
                .anyMatch(watched -> watched.uid().equals(read.uid()) && isLater(read, watched));
    }

    /** An API server's versions of one object are growing decimal numbers. */
    private static boolean isLater(Resource one, Resource other) {
        return comparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder())
                        .compare(one.resourceVersion(), other.resourceVersion())
                > 0;
    }
}
