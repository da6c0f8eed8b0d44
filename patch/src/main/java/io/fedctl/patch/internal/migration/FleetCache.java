package io.fedctl.patch.internal.migration;

import static java.util.Comparator.comparingInt;

import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Step;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.KarmadaVersion;
import io.fedctl.api.internal.karmada.model.TaskDialect;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The bindings and clusters as a watch shows them, or as a write has shown them since. */
final class FleetCache implements AutoCloseable {

    private final RunContext context;
    private final FleetState.Setting setting;
    private final Fleet.Watch watch;
    private final Map<Ref, Resource> newer = new ConcurrentHashMap<>();
    private final MemberProbes probes;
    private IdentityHashMap<Resource, Binding> parsed = new IdentityHashMap<>();

    /** Starts with a fresh list, so nothing in it is older than what was written before. */
    FleetCache(RunContext context, FleetState.Setting setting) {
        this.context = context;
        this.setting = setting;
        this.probes = new MemberProbes(context);
        this.watch = context.fleet()
                .watch(Stream.concat(Binding.TYPES.stream(), Stream.of(Cluster.TYPE))
                        .toList());
    }

    /** What a run needs to know of its server. */
    static FleetState.Setting settingOf(Fleet fleet, String run) {
        return new FleetState.Setting(
                KarmadaVersion.of(fleet),
                TaskDialect.of(fleet.openApi(Binding.TYPES.get(0))).orElse(TaskDialect.CURRENT),
                run);
    }

    Fleet.Watch watch() {
        return watch;
    }

    FleetState now() {
        IdentityHashMap<Resource, Binding> next = new IdentityHashMap<>();
        for (ResourceType type : Binding.TYPES) {
            for (Resource resource : latest(type, watch.find(type).orElse(List.of()))) {
                Binding known = parsed.get(resource);
                next.put(resource, known == null ? new Binding(resource) : known);
            }
        }
        parsed = next;

        return new FleetState(
                next.values(),
                latest(Cluster.TYPE, watch.list(Cluster.TYPE)),
                probes.answers(),
                setting,
                context.clock().instant());
    }

    /** Notes an object that the watch may not show yet. */
    void saw(Ref ref, Resource object) {
        newer.put(ref, object);
    }

    /** Whether the members, asked just now, speak against one of these steps. The next scene has what they said. */
    boolean contradicts(List<Step> steps, FleetState scene) {
        return probes.contradict(steps, scene);
    }

    private List<Resource> latest(ResourceType type, List<Resource> watched) {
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

    /** An API server's versions of one object are growing decimal numbers. */
    private static boolean isLater(Resource one, Resource other) {
        return comparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder())
                        .compare(one.resourceVersion(), other.resourceVersion())
                > 0;
    }

    @Override
    public void close() {
        watch.close();
    }
}
