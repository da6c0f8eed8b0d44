package io.fedctl.patch.controller;

import static java.util.stream.Collectors.groupingBy;

import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.move.Limits;
import io.fedctl.karmada.move.Memory;
import io.fedctl.karmada.move.MoveReconciler;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.Plan;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.write.WriteResult;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Runs an operation: reads, reconciles, carries the plan out, and repeats. It decides nothing. */
final class MigrationController {
    /** Every move causes a dozen events, and a look reads every binding, so events are left to gather. */
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(150);

    /** A pause this long between two looks means that the server or this process was stalled. */
    private static final Duration STALL = Duration.ofSeconds(8);

    /**
     * How it ended.
     *
     * @param problems what went wrong; empty if nothing did
     * @param overtaken whether someone's cordon or uncordon stopped it
     */
    record Ending(List<String> problems, boolean overtaken) {}

    private final RunContext context;
    private final FleetCache live;
    private final MoveLog log;
    private final MoveOptions options;
    private final Operation operation;
    private final Limits limits;
    private final Prober prober;
    private Consumer<Set<String>> cordon = clusters -> {};
    private Memory memory;
    private Optional<String> fault = Optional.empty();

    MigrationController(
            RunContext context,
            FleetCache live,
            MoveLog log,
            MoveOptions options,
            Accepted accepted,
            Operation operation) {
        this.context = context;
        this.live = live;
        this.log = log;
        this.options = options;
        this.operation = operation;
        this.limits = new Limits(
                options.maxMoving(),
                options.moveTimeout(),
                options.minReady(),
                options.deleteClaims(),
                accepted.risks(),
                HookRunner.pointsOf(options));
        this.prober = new Prober(context);
        this.memory = Memory.of(log.operator());
    }

    /** Says how clusters are closed again, should a plan ask for it. */
    MigrationController cordoningBy(Consumer<Set<String>> how) {
        cordon = how;
        return this;
    }

    /** Returns when a fresh list shows nothing left to do or to wait for, or at the deadline. */
    Ending run(Deadline deadline) {
        boolean fresh = true;
        try (HookRunner hooks = new HookRunner(options)) {
            while (true) {
                Deadline stall = Deadline.after(STALL);
                FleetState state = live.now();
                Plan plan = reconcile(state, hooks);
                log.observe(state, plan, operation, limits);
                boolean seen = live.whyStale().isEmpty();
                if (plan.objection().isPresent() || (plan.isFinal() && fresh && seen)) {
                    return ending(plan, List.of());
                }
                boolean progressed = plan.isFinal() ? live.resync() : seen && carryOut(plan, hooks);
                fresh = plan.isFinal() && progressed;
                if (deadline.hasPassed() && !fresh) {
                    return ending(plan, List.of(timedOut(plan)));
                }
                if (!progressed) {
                    pause(hooks, deadline);
                }
                if (!live.check(() -> samples(state, plan)) || stall.hasPassed()) {
                    memory = memory.afterStall();
                }
            }
        } finally {
            log.close(live.now());
        }
    }

    private Plan reconcile(FleetState state, HookRunner hooks) {
        Memory known = hooks.collect(memory, state.now());
        Map<Probe, Answer<List<Resource>>> answers = new HashMap<>(prober.remembered());
        while (true) {
            Plan plan = MoveReconciler.reconcile(state, operation, limits, known.withAnswers(answers));
            if (plan.probes().isEmpty()) {
                memory = plan.memory();
                return plan;
            }
            answers.putAll(prober.answer(plan.probes(), state));
        }
    }

    /** Says whether anything was stored. A write that loses a race is not repeated, but decided anew. */
    private boolean carryOut(Plan plan, HookRunner hooks) {
        context.cancellation().check();
        hooks.follow(plan);
        if (!plan.cordons().isEmpty()) {
            cordon.accept(plan.cordons());
        }
        if (!plan.writes().isEmpty()) {
            log.beforeWriting();
        }
        List<WriteResult> results =
                Parallel.map(plan.writes(), RunOptions.DEFAULTS.parallel(), new BindingWriter(context)::write);
        // A write in the wrong dialect is refused, so that is no failure while the right one has yet to be learnt.
        boolean guessed = results.stream().anyMatch(WriteResult.GivenUp.class::isInstance) && live.learnDialect();
        boolean stored = false;
        for (int i = 0; i < results.size(); i++) {
            stored |= settle(plan.writes().get(i), results.get(i), guessed);
        }
        return stored;
    }

    /** A write that was not answered may land yet. It is locked, so the next look either shows it or can safely make it again. */
    private boolean settle(Plan.Write write, WriteResult result, boolean guessed) {
        Binding binding = write.binding();
        if (result instanceof WriteResult.GivenUp givenUp) {
            if (givenUp.result() == Result.UNKNOWN || givenUp.serverFault() || guessed) {
                fault = Optional.of(givenUp.error());
                memory = memory.afterStall();
            } else if (!context.cancellation().isCancelled() && exists(binding)) {
                memory = memory.unwritable(binding.key(), givenUp.error());
            }
            return false;
        }
        if (result instanceof WriteResult.Overtaken) {
            return false;
        }
        Resource stored = result instanceof WriteResult.Stored answer
                ? answer.object()
                : ((WriteResult.Confirmed) result).object();
        fault = Optional.empty();
        live.wrote(binding.ref(), stored);
        log.wrote(write);
        return !stored.resourceVersion().equals(binding.resource().resourceVersion());
    }

    private boolean exists(Binding binding) {
        try {
            context.fleet().get(binding.ref());
            return true;
        } catch (ApiException e) {
            return e.kind() != ApiException.Kind.NOT_FOUND;
        }
    }

    private void pause(HookRunner hooks, Deadline deadline) {
        context.cancellation().sleep(BETWEEN_LOOKS);
        if (!hooks.hasNews()) {
            live.awaitChange(Deadline.after(Collections.min(List.of(deadline.remaining(), Duration.ofSeconds(1)))));
        }
    }

    /** One object of each watch that the plan depends on, a different one each time. */
    private List<Ref> samples(FleetState state, Plan plan) {
        Stream<Ref> bindings = Stream.concat(
                        plan.writes().stream().map(Plan.Write::binding),
                        plan.waits().stream().flatMap(wait -> state.binding(Binding.key(wait.workload())).stream()))
                .map(Binding::ref);
        return Stream.concat(operation.clusters().stream().map(name -> new Ref(Cluster.TYPE, "", name)), bindings)
                .collect(groupingBy(Ref::type))
                .values()
                .stream()
                .map(refs -> refs.get(ThreadLocalRandom.current().nextInt(refs.size())))
                .toList();
    }

    private String timedOut(Plan plan) {
        return "timed out"
                + (plan.waits().isEmpty()
                        ? ""
                        : " waiting for "
                                + Words.some(plan.waits().stream()
                                        .map(wait -> wait.workload() + " (" + wait.cause().text() + ")")
                                        .toList()))
                + live.whyStale()
                        .or(() -> fault)
                        .map(why -> ". This may be out of date: " + why)
                        .orElse("");
    }

    private Ending ending(Plan plan, List<String> more) {
        log.failed(plan.problems(), live.now());
        return new Ending(
                Stream.of(
                                plan.objection().stream().map(Cause::text),
                                plan.problems().stream().map(Plan.Note::toString),
                                more.stream())
                        .flatMap(lines -> lines)
                        .toList(),
                plan.objection().isPresent());
    }
}
