package io.fedctl.patch.controller;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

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
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The bindings and clusters as a watch shows them, or as this run's own writes have since. A watch can die unnoticed, so it
 * is checked against direct reads, and replaced when it falls behind.
 */
final class FleetCache implements AutoCloseable {
    private static final List<ResourceType> TYPES =
            Stream.concat(Binding.TYPES.stream(), Stream.of(Cluster.TYPE)).toList();
    private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(2);

    private final RunContext context;
    private final Map<Ref, Resource> newer = new HashMap<>();
    private Fleet.@Nullable Watch watch;
    private @Nullable KarmadaVersion version;
    private TaskDialect dialect = TaskDialect.CURRENT;
    private boolean dialectGuessed = true;
    private IdentityHashMap<Resource, Binding> parsed = new IdentityHashMap<>();
    private Optional<FleetState> latest = Optional.empty();
    private Deadline nextCheck;
    private int checks;
    private List<Resource> lastRead = List.of();
    private Optional<String> failure = Optional.empty();
    private boolean justListed;

    FleetCache(RunContext context) {
        this.context = context;
        this.nextCheck = context.scheduler().deadline(BETWEEN_CHECKS);
    }

    /** The fleet now, or else just the time. A watch starts with a fresh list, so nothing in it is older than what was written before. */
    FleetState look(boolean watched) {
        if (!watched) {
            close();
            return new FleetState(
                    List.of(),
                    List.of(),
                    KarmadaVersion.ASSUMED,
                    dialect,
                    context.clock().instant());
        }
        if (watch == null) {
            version = KarmadaVersion.of(context.fleet());
            learnDialect();
            open();
        }
        return read();
    }

    /** The last state that had bindings, with this run's writes since. */
    Optional<FleetState> latest() {
        return latest;
    }

    /** Whether nothing has been written, and no time has been let pass, since the last list. */
    boolean isJustListed() {
        return justListed;
    }

    void age() {
        justListed = false;
    }

    /** Notes the answer to a write, which the watch may not show yet. */
    void wrote(Ref ref, Resource object) {
        newer.put(ref, object);
        age();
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
                                unread -> !unread.isLasting());
        return guessed;
    }

    /** Lists everything again, and says whether that worked. */
    boolean relist() {
        try {
            open();
        } catch (ApiException e) {
            failure = Optional.of(e.getMessage());
        }
        return failure.isEmpty();
    }

    /**
     * Now and then reads one of these objects of each type, and lists again if the watch has not shown what the last such read did.
     *
     * @return false if there was a time in which the fleet could not be seen
     */
    boolean check(List<Ref> relied) {
        if (watch == null || !nextCheck.hasPassed()) {
            return whyStale().isEmpty();
        }
        boolean steady = whyStale().isEmpty() && lastRead.stream().noneMatch(this::isAhead);
        int turn = checks++;
        try {
            lastRead = relied.stream().collect(groupingBy(Ref::type, LinkedHashMap::new, toList())).values().stream()
                    .map(refs -> context.fleet().get(refs.get(turn % refs.size())))
                    .toList();
        } catch (ApiException e) {
            lastRead = List.of();
            steady &= e.kind() == ApiException.Kind.REFUSED;
        }
        if (!steady) {
            relist();
        }
        nextCheck = context.scheduler().deadline(BETWEEN_CHECKS);
        return steady;
    }

    void awaitChange(Duration longest) {
        requireNonNull(watch).awaitChange(context.scheduler().deadline(longest));
    }

    Optional<String> whyStale() {
        return watch == null ? Optional.empty() : failure.or(watch::whyStale);
    }

    @Override
    public void close() {
        if (watch != null) {
            read();
            watch.close();
            watch = null;
        }
    }

    private void open() {
        Fleet.Watch fresh = context.fleet().watch(TYPES);
        Optional.ofNullable(watch).ifPresent(Fleet.Watch::close);
        watch = fresh;
        failure = Optional.empty();
        justListed = true;
    }

    private FleetState read() {
        IdentityHashMap<Resource, Binding> next = new IdentityHashMap<>();
        for (ResourceType type : Binding.TYPES) {
            list(type)
                    .forEach(resource -> next.put(
                            resource, parsed.containsKey(resource) ? parsed.get(resource) : new Binding(resource)));
        }
        parsed = next;
        latest = Optional.of(new FleetState(
                next.values(),
                list(Cluster.TYPE),
                requireNonNull(version),
                dialect,
                context.clock().instant()));
        return latest.get();
    }

    private List<Resource> list(ResourceType type) {
        List<Resource> watched = requireNonNull(watch).find(type).orElse(List.of());
        return newer.isEmpty()
                ? watched
                : watched.stream()
                        .map(object -> Objects.requireNonNullElse(
                                newer.computeIfPresent(
                                        Ref.of(type, object), (ref, seen) -> isLater(seen, object) ? seen : null),
                                object))
                        .toList();
    }

    private boolean isAhead(Resource read) {
        return TYPES.stream()
                .filter(type -> type.describes(read.apiVersion(), read.kind()))
                .flatMap(type -> requireNonNull(watch).find(type).orElse(List.of()).stream())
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
