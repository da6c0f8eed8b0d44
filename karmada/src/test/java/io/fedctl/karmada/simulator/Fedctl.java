package io.fedctl.karmada.simulator;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Limits;
import io.fedctl.karmada.move.MoveStatus;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.move.TestProcess;
import io.fedctl.karmada.move.UncordonOperation;
import io.fedctl.karmada.move.WorkloadNote;
import io.fedctl.karmada.reconcile.Action;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One fedctl process: the real gate and reconciler on a cache that lags, with the faults that a network has. */
final class Fedctl {
    /** What was typed. */
    record Command(
            String verb, Set<String> clusters, Scope scope, Limits limits, Duration waitForJobs, boolean permanent) {
        static Command plain(String verb, Set<String> clusters, boolean deleteClaims) {
            return plain(verb, clusters, deleteClaims, Set.of());
        }

        static Command plain(String verb, Set<String> clusters, boolean deleteClaims, Set<Hook.Point> hooks) {
            return new Command(
                    verb,
                    Set.copyOf(clusters),
                    Scope.ALL,
                    new Limits(20, Duration.ofMinutes(2), Duration.ZERO, deleteClaims, Set.of(), hooks),
                    Duration.ZERO,
                    false);
        }

        @Override
        public String toString() {
            return verb + " " + clusters + (scope.equals(Scope.ALL) ? "" : " " + scope)
                    + (permanent ? " --permanent" : "") + (limits.deleteClaims() ? " --delete-claims" : "") + " "
                    + limits.hooks();
        }
    }

    enum Exit {
        RUNNING,
        DONE,
        FAILED,
        REFUSED,
        KILLED
    }

    final Command command;
    final String name;
    Exit exit = Exit.RUNNING;
    List<WorkloadNote> problems = List.of();
    List<WorkloadNote> waits = List.of();
    Impact predicted = Impact.NONE;
    final TestProcess memory;

    private final World world;
    private final boolean unlucky;
    private final Operation operation;
    private final Map<String, Binding> bindings = new HashMap<>();
    private final Map<String, Resource> clusters = new HashMap<>();
    private final List<Action.WriteBinding> unanswered = new ArrayList<>();
    private int bindingsSeen;
    private int clustersSeen;
    private Instant stalledUntil = Instant.MIN;
    private Instant idleUntil = Instant.MIN;
    private boolean sealed;

    /** Starts one. An unlucky one may be killed, stall, lose answers and see its hooks fail. */
    Fedctl(World world, String name, Command command, boolean unlucky) {
        this.world = world;
        this.name = name;
        this.command = command;
        this.unlucky = unlucky;
        this.memory = new TestProcess(name);
        this.operation = switch (command.verb()) {
            case "drain" ->
                new DrainOperation(
                        command.clusters(),
                        command.scope(),
                        world.now,
                        command.waitForJobs(),
                        command.permanent(),
                        Set.of(),
                        name);
            case "restore" -> new RestoreOperation(command.clusters(), command.scope(), Map.of());
            default -> new UncordonOperation(command.clusters());
        };
        world.log(() -> name + " starts: " + command);
        if (isRefused()) {
            end(Exit.REFUSED);
            return;
        }
        world.invariants.warned(predicted);
        for (String cluster : command.clusters()) {
            OperationRecord turn =
                    TestProcess.drainRecord(name, command.permanent(), world.now);
            String text = drains()
                    ? OperationRecord.of(world.server.clusters.get(cluster))
                            .map(turn::continuing)
                            .orElse(turn)
                            .text()
                    : null;
            world.edit(cluster, drains() ? Karmada.CORDON.on(TaintAttribution.NONE) : Karmada.CORDON.off());
            world.server.putCluster(
                    world.server.clusters.get(cluster).withAnnotation(OperationRecord.ANNOTATION, text));
        }
        catchUp(true);
        world.processes.add(this);
    }

    boolean isOver() {
        return exit != Exit.RUNNING && unanswered.isEmpty();
    }

    void step() {
        if (!unanswered.isEmpty() && world.random.nextInt(4) == 0) {
            send(unanswered.remove(0), true);
        }
        if (exit != Exit.RUNNING || world.now.isBefore(stalledUntil) || world.random.nextInt(3) == 0) {
            return;
        }
        if (happens(150)) {
            stall();
            return;
        }
        int seen = bindingsSeen + clustersSeen;
        catchUp(false);
        if (seen == bindingsSeen + clustersSeen && world.now.isBefore(idleUntil)) {
            return;
        }
        MoveStatus plan = reconcile();
        idleUntil = plan.writes().isEmpty() && plan.hooks().isEmpty() ? world.now.plusSeconds(4) : world.now;
        if (plan.isFinal()) {
            catchUp(true);
            plan = reconcile();
        }
        waits = plan.waits();
        if (plan.isFinal()) {
            conclude(plan);
        } else {
            carryOut(plan);
        }
    }

    void end(Exit how) {
        exit = how;
        List<WorkloadNote> said = problems;
        world.log(() -> name + " ends: " + how + " " + said);
    }

    private boolean isRefused() {
        List<Change> changes = command.clusters().stream()
                .map(world.server.clusters::get)
                .map(cluster -> drains()
                        ? DrainOperation.change(cluster, TaintAttribution.NONE)
                        : Karmada.CORDON.off().apply(cluster))
                .toList();
        predicted = HandoverForecast.predict(
                new CachedLister(world.server),
                changes,
                operation,
                HandoverTerms.of(command.limits(), false),
                world.now);
        return drains()
                ? predicted.predictions().stream().anyMatch(Prediction::stranded)
                : command.verb().equals("restore")
                        && !command.clusters().stream().allMatch(world.server.state(world.now)::isReady);
    }

    private MoveStatus reconcile() {
        FleetState state = new FleetState(
                bindings.values(), clusters.values(), KarmadaVersion.ASSUMED, TaskDialect.CURRENT, world.now);
        return memory.reconcile(state, operation, command.limits(), this::answer); }

    private void carryOut(MoveStatus plan) {
        for (String cluster : memory.cordons) {
            world.log(() -> name + " cordons " + cluster + " again");
            world.edit(cluster, Karmada.CORDON.on(TaintAttribution.NONE));
        }
        plan.hooks().forEach(world.invariants::called);
        plan.hooks()
                .forEach(hook -> memory.called(hook, happens(4) ? Optional.of("exit status 1") : Optional.empty()));
        List<Action.WriteBinding> writes = new ArrayList<>(plan.writes());
        Collections.shuffle(writes, world.random);
        for (Action.WriteBinding write : writes) {
            if (happens(40)) {
                unanswered.add(write);
                memory.stall();
            } else {
                send(write, false).ifPresent(stored -> bindings.put(stored.key(), stored));
            }
            if (happens(20)) {
                end(Exit.KILLED);
                return;
            }
        }
    }

    private Optional<Binding> send(Action.WriteBinding write, boolean late) {
        return world.invariants.during(this, late, () -> world.server.update(write.binding(), write.after(), name));
    }

    private void conclude(MoveStatus plan) {
        problems = plan.problems();
        if (!problems.isEmpty() || plan.objection().isPresent()) {
            end(Exit.FAILED);
        } else if (operation instanceof DrainOperation drain && !sealed) {
            sealed = true;
            FleetState state = world.server.state(world.now);
            Resource timed =
                    Applications.parse("{'spec':{'taints':[{'key':'fedctl.io/drain','effect':'NoExecute','timeAdded':'"
                            + world.now + "'}]}}");
            command.clusters().stream()
                    .filter(cluster -> drain.leftOut(cluster, state).isEmpty()
                            && !drain.mustNotEvict(cluster, state)
                            && !Cluster.DRAIN.isAmong(clusters.get(cluster).taints()))
                    .forEach(cluster -> world.edit(
                            cluster,
                            each -> Change.of(
                                    each,
                                    each.withTaints(Stream.concat(timed.taints().stream(), each.taints().stream())
                                            .toList()),
                                    Result.TAINTED)));
        } else {
            world.invariants.succeeded(command);
            end(Exit.DONE);
        }
    }

    private Answer<List<Resource>> answer(Probe probe) {
        Members members = world.members;
        Answer<List<Resource>> failed = Answer.unreadable(new ReadFailure(ReadFailure.Type.TRANSIENT, "no answer"));
        if (probe instanceof Probe.Member member) {
            return members.stopped.contains(member.cluster()) ? failed : Answer.absent();
        }
        if (happens(8)) {
            return failed;
        }
        if (probe instanceof Probe.WorkOf work) {
            return Answer.listing(Stream.ofNullable(members.of(work.binding()).get(work.cluster()))
                    .map(Applications::work)
                    .toList());
        }
        if (!(probe instanceof Probe.InMember objects)) {
            return probe instanceof Probe.Template template && template.kind().equals("StatefulSet")
                    ? Answer.found(List.of(Applications.manifest(1)))
                    : Answer.absent();
        }
        if (members.stopped.contains(objects.cluster())) {
            return failed;
        }
        if (objects.kind().equals("Job")) {
            return Answer.listing(members
                    .live(Binding.key(objects.namespace(), objects.name()), objects.cluster())
                    .map(copy -> Applications.parse("{'status':{'ready':" + copy.ready + "}}"))
                    .stream()
                    .toList());
        }
        Binding web = world.server.binding(Binding.key(objects.namespace(), "web"));
        return Answer.listing(Stream.of(
                        Applications.pod("Job", "another"),
                        Applications.pod(web.id().kind(), "web"))
                .limit(members.hasPods(web.key(), objects.cluster(), world.now) ? 2 : 1)
                .toList());
    }

    /** Each watch shows the changes in their order, but falls behind by itself. */
    private void catchUp(boolean fully) {
        List<Binding> log = world.server.bindingLog;
        for (int end = upTo(bindingsSeen, log.size(), fully); bindingsSeen < end; bindingsSeen++) {
            bindings.merge(
                    log.get(bindingsSeen).key(),
                    log.get(bindingsSeen),
                    (own, seen) -> version(seen) > version(own) ? seen : own);
        }
        for (int end = upTo(clustersSeen, world.server.clusterLog.size(), fully); clustersSeen < end; clustersSeen++) {
            Resource cluster = world.server.clusterLog.get(clustersSeen);
            clusters.put(cluster.name(), cluster);
        }
    }

    private int upTo(int seen, int all, boolean fully) {
        return fully || !unlucky || world.random.nextBoolean() ? all : seen + world.random.nextInt(all - seen + 1);
    }

    private void stall() {
        stalledUntil = world.now.plusSeconds(40);
        memory.stall();
        world.log(() -> name + " stalls");
    }

    private boolean happens(int oneIn) {
        return unlucky && world.random.nextInt(oneIn) == 0;
    }

    private boolean drains() {
        return command.verb().equals("drain");
    }

    private static long version(Binding binding) {
        return Long.parseLong(binding.resource().resourceVersion());
    }
}
