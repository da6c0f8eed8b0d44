package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.write.ObjectWriter;
import io.fedctl.patch.write.PlannedWrite;
import io.fedctl.patch.write.WriteResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Sends a run's pending writes, and has those reviewed that others' writes have changed. */
final class WriteRounds {
    private final RunContext context;
    private final RunOptions options;
    private final List<Task> tasks;
    private final ActiveRun run;
    private final ImpactGate gate;
    private volatile long lastSuccess;

    WriteRounds(RunContext context, RunOptions options, List<Task> tasks, ActiveRun run, ImpactGate gate) {
        this.context = context;
        this.options = options;
        this.tasks = tasks;
        this.run = run;
        this.gate = gate;
        this.lastSuccess = context.scheduler().nanoTime();
    }

    /**
     * Writes in rounds. A review reads every workload and saves the whole Report, so only the first write of a round
     * that needs one gets its own. The others wait for the round's end, and share one.
     */
    void send(List<Integer> pending) {
        Map<Integer, ObjectWriter> writers = new ConcurrentHashMap<>();
        AtomicInteger done = new AtomicInteger();
        for (List<Integer> round = pending; !round.isEmpty(); ) {
            AtomicBoolean reviewed = new AtomicBoolean();
            SortedMap<Integer, ObjectProgress> waiting = Collections.synchronizedSortedMap(new TreeMap<>());
            Parallel.forEach(round, options.parallel(), index -> {
                ObjectWriter writer = writers.computeIfAbsent(
                        index, unused -> context.writer().forOneObject(options.dryRun() == DryRun.SERVER));
                Optional<ObjectProgress> outdated = settle(index, writer);
                if (outdated.isPresent() && !reviewed.getAndSet(true)) {
                    review(Map.of(index, outdated.get()));
                    outdated = settle(index, writer);
                }
                outdated.ifPresentOrElse(
                        before -> waiting.put(index, before),
                        () -> context.listener().progress(done.incrementAndGet(), pending.size()));
            });
            if (!waiting.isEmpty() && !run.isHalted()) {
                review(waiting);
            }
            round = List.copyOf(waiting.keySet());
        }
    }

    /**
     * Writes one object, planning again for as long as others get there first.
     *
     * @return the progress that was last reviewed, if the write is now so different that it needs another review
     */
    private Optional<ObjectProgress> settle(int index, ObjectWriter writer) {
        if (run.isHalted() && run.get(index).isPending()) {
            run.update(index, run::skipped);
            return Optional.empty();
        }
        long began = context.scheduler().nanoTime();
        for (PlannedWrite write = run.get(index).pending();
                write != null;
                write = run.get(index).pending()) {
            ObjectProgress before = run.get(index);
            WriteResult result = writer.write(write);
            run.update(index, each -> each.after(result));
            if (run.get(index).isPending()
                    && (needsJudging(before, run.get(index)) || hasNewIntent(before, run.get(index)))) {
                return Optional.of(before);
            }
            // If nothing got through in all the time that one object was tried, the rest would only fail as slowly.
            if (result instanceof WriteResult.GivenUp givenUp && givenUp.serverFault() && lastSuccess - began < 0) {
                run.halt("the server is failing");
            }
        }
        if (!run.get(index).isFailed()) {
            lastSuccess = context.scheduler().nanoTime();
        } else if (options.atomic() && !run.isHalted()) {
            run.halt("the change is atomic, and another object failed");
        }
        return Optional.empty();
    }

    /** Writes that were planned again pass the gate again, and go into the history if their intent is new. */
    private void review(Map<Integer, ObjectProgress> earlier) {
        Map<Ref, Change> changes = new LinkedHashMap<>();
        List<Integer> judged = new ArrayList<>();
        earlier.forEach((index, before) -> {
            ObjectProgress now = run.get(index);
            if (needsJudging(before, now)) {
                try {
                    changes.put(now.ref(), tasks.get(index).edit().apply(requireNonNull(now.object())));
                    judged.add(index);
                } catch (FedctlException refused) {
                    run.update(index, each -> each.ended(Result.FAILED, refused.getMessage()));
                }
            }
        });
        try {
            if (!changes.isEmpty() && gate.judge(changes).refuses()) {
                run.halt("refused");
            }
        } catch (FedctlException e) {
            Result result = e instanceof CancelledException ? Result.SKIPPED : Result.FAILED;
            judged.forEach(index -> run.update(index, each -> each.ended(result, e.getMessage())));
        }
        if (!run.isHalted()
                && earlier.entrySet().stream()
                        .anyMatch(each -> hasNewIntent(each.getValue(), run.get(each.getKey())))) {
            run.save();
        }
    }

    /** A judgement stands for as long as the object's taints and labels do. */
    private boolean needsJudging(ObjectProgress before, ObjectProgress now) {
        Resource judged = requireNonNull(before.object());
        Resource fresh = requireNonNull(now.object());
        return !(fresh.taints().equals(judged.taints()) && fresh.labels().equals(judged.labels())) && gate.isGuarding();
    }

    private static boolean hasNewIntent(ObjectProgress before, ObjectProgress now) {
        return !now.entry().transition().equals(before.entry().transition());
    }
}
