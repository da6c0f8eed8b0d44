package io.fedctl.patch.simulator;

import static io.fedctl.patch.simulator.Raw.json;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** A member cluster: what really runs there, which the control plane learns of late. */
final class Member {
    /** How the control plane reaches it. */
    enum Mode {
        PUSH,
        PUSH_WITHOUT_PROXY,
        PULL
    }

    static final int ROOMY = 1000;
    private static final long READY_LAGS = 35 * Timeline.SECOND;
    private static final String NOT_READY = "cluster.karmada.io/not-ready";

    final String name;
    final Map<Template, Copy> copies = new LinkedHashMap<>();

    /** The deleted copies whose Pods still have their grace period. */
    final List<Copy> stopping = new ArrayList<>();

    /** How often each volume has been written to, by its claim or by the workload that made it. */
    final Map<Template, Integer> volumes = new LinkedHashMap<>();

    /** The claims, by the same owners. */
    final Map<Template, Volume> claims = new LinkedHashMap<>();

    /** The mover Pods, each named by its label. */
    final Set<String> movers = new TreeSet<>();

    /** The owners of the claims that somebody else's Pod mounts. */
    final Set<Template> mountedByOthers = new HashSet<>();

    Mode mode = Mode.PUSH;

    /** The Pods that it says it has room for. */
    int room = ROOMY;

    /** Whether it has Pods of another owner, one running and one completed, with the labels of each workload. */
    boolean hasForeignPods;

    /** The Pods of one copy that really fit, whatever room it reports. */
    int fits = ROOMY;

    /** Whether no new Pod gets ready. */
    boolean broken;

    /** When its present outage began, when its Cluster showed that, and when the Cluster last became Ready. */
    long downSince = Timeline.NEVER;

    long notReadySince = Timeline.NEVER;
    long readySince = -1;

    private final World world;

    Member(World world, String name) {
        this.world = world;
        this.name = name;
    }

    String path() {
        return ApiServer.pathOf(name);
    }

    ClusterJson cluster() {
        return new ClusterJson(world.server.get(path()));
    }

    boolean isUp() {
        return downSince == Timeline.NEVER;
    }

    /** The copy that is there, and is not being deleted. */
    Optional<Copy> live(Template template) {
        return Optional.ofNullable(copies.get(template)).filter(copy -> !copy.terminating);
    }

    boolean hasPodsOf(Template template) {
        return (copies.containsKey(template)
                        && copies.get(template).applied
                        && !copies.get(template).isFenced())
                || stopping.stream().anyMatch(copy -> copy.template == template);
    }

    /** A Pod that is being deleted still may. */
    boolean mayWrite(Template workload) {
        return Stream.concat(Stream.ofNullable(copies.get(workload)), stopping.stream())
                .anyMatch(copy -> copy.template == workload && copy.pods() > 0);
    }

    void claim(Template owner) {
        claims.computeIfAbsent(
                owner, unused -> new Volume(name + "-" + owner.name + "-" + world.time.now(), world.time.now()));
    }

    Member reachedBy(Mode newMode) {
        mode = newMode;
        world.server.patch(path(), Manifests.route(this), Author.OWNER);
        return this;
    }

    void hasRoomFor(int pods) {
        room = pods;
        world.server.patch(
                path(), json("{status: {resourceSummary: {allocatable: {pods: '%d'}}}}", pods), Author.KARMADA);
    }

    void breakNewPods() {
        world.log(() -> "no new Pod gets ready on " + name);
        broken = true;
    }

    /** Its control plane stops, and its Pods count as lost. */
    void stop() {
        if (isUp()) {
            world.log(() -> name + " goes down");
            long since = world.time.now();
            downSince = since;
            world.time.after(READY_LAGS, () -> {
                if (downSince == since) {
                    reportReady(false);
                }
            });
        }
    }

    void start() {
        if (!isUp()) {
            world.log(() -> name + " is back");
            downSince = Timeline.NEVER;
            world.time.after(world.lag(), () -> reportReady(isUp() || cluster().isReady()));
        }
        copies.values().forEach(Copy::wake);
    }

    void heal() {
        broken = false;
        copies.values().forEach(copy -> copy.sick = false);
        start();
    }

    private void reportReady(boolean ready) {
        if (ready == cluster().isReady()) {
            return;
        }
        notReadySince = ready ? Timeline.NEVER : world.time.now();
        readySince = ready ? world.time.now() : readySince;
        List<JsonNode> taints = new ArrayList<>(cluster().taints());
        taints.removeIf(taint -> taint.path("key").asText().equals(NOT_READY));
        if (!ready) {
            taints.add(json("{key: '%s', effect: 'NoSchedule'}", NOT_READY));
        }
        world.server.patch(
                path(),
                json("{status: {conditions: [{type: 'Ready', status: '%s'}]}}", ready ? "True" : "False"),
                Author.KARMADA);
        world.server.patch(path(), Raw.setting("spec", "taints", taints), Author.KARMADA);
    }
}
