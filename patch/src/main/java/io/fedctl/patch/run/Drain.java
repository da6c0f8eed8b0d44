package io.fedctl.patch.run;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Stamp;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.run.internal.ActiveRun;
import io.fedctl.patch.run.internal.ObjectProgress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Empties clusters: cordons them all, then evicts from a few at a time and waits until their workloads are gone. The
 * gates judge the whole selection first. It can be run again after an interruption or a timeout.
 *
 * @param timeout for the whole drain; zero for none
 */
public record Drain(Platform platform, Duration timeout, int maxUnavailable, Stamp stamp) {
    /** The platform of a selection, which must be one whose clusters can be drained. */
    public static Platform platformOf(Selection selection) {
        List<Platform> platforms =
                selection.types().stream().map(Platforms::owning).toList();
        platforms.forEach(Drain::cordonOf);
        return platforms.get(0);
    }

    /** Where nothing would react, in a dry run or a file, both taints are added in one step and there is no wait. */
    public Outcome execute(RunContext context, RunOptions options, List<Found> clusters) {
        Cordon.ByTaint cordon = cordonOf(platform);
        Edit whole = object -> cordon.drain(stamp).apply(object).withResult(Result.DRAINED);
        List<Task> tasks =
                clusters.stream().map(found -> new Task(found, whole)).toList();
        if (options.dryRun() != DryRun.NONE || context.fleet().origin().offline()) {
            return Run.execute(context, options, tasks);
        }
        ActiveRun run = new ActiveRun(context, options, tasks);
        if (!tasks.isEmpty() && run.admit()) {
            try (DrainWatch watch = new DrainWatch(context, platform)) {
                List<Integer> all = run.where(each -> !each.isFailed());
                watch.observe(objects(run, all));
                step(run, all, cordon.on(stamp));
                evict(context, run, watch, cordon);
            }
        }
        return run.finish();
    }

    static Cordon.ByTaint cordonOf(Platform platform) {
        return platform.drainableCordon()
                .orElseThrow(
                        () -> new FedctlException(
                                "draining is for Karmada's clusters, not "
                                        + platform.type().plural()
                                        + "; cordon them, and use the platform's own tool, such as kubectl drain, to move the workloads"));
    }

    /** Clusters that an earlier run began to drain are unavailable already, so they go first. */
    private void evict(RunContext context, ActiveRun run, DrainWatch watch, Cordon.ByTaint cordon) {
        Deadline deadline = Deadline.afterUnlessZero(timeout);
        List<Integer> queue = new ArrayList<>(run.where(each -> !each.isFailed()));
        queue.sort(comparing(index -> !requireNonNull(cordon.drain())
                .isAmong(requireNonNull(run.get(index).object()).taints())));
        String stopped = "an earlier cluster is not drained";
        try {
            boolean allGone = true;
            while (!queue.isEmpty() && allGone && !run.isHalted()) {
                List<Integer> wave = List.copyOf(queue.subList(0, Math.min(maxUnavailable, queue.size())));
                step(run, wave, cordon.drain(stamp));
                List<Integer> evicting = healthy(run, wave);
                evicting.forEach(
                        index -> context.listener().status(run.get(index).ref() + ": cordoned, evicting"));
                watch.await(objects(run, evicting), deadline);
                evicting.forEach(index -> run.update(index, each -> conclude(each, watch)));
                allGone = healthy(run, wave).equals(wave);
                queue.removeAll(wave);
            }
        } catch (Cancellation.CancelledException e) {
            stopped = e.getMessage();
        }
        String why = "not drained: " + (context.cancellation().isCancelled() ? "interrupted" : stopped)
                + "; run the drain again to go on, or fedctl uncordon to stop";
        healthy(run, queue)
                .forEach(index ->
                        run.update(index, each -> each.concluded(each.entry().result(), why)));
    }

    private ObjectProgress conclude(ObjectProgress progress, DrainWatch watch) {
        Resource cluster = requireNonNull(progress.object());
        return watch.isDrained(cluster)
                ? progress.concluded(Result.DRAINED, "")
                : progress.concluded(progress.entry().result(), watch.explain(cluster, timeout));
    }

    private static void step(ActiveRun run, List<Integer> clusters, Edit edit) {
        clusters.forEach(index -> run.update(index, each -> each.nextStep(edit, requireNonNull(each.object()))));
        run.write();
    }

    private static List<Integer> healthy(ActiveRun run, List<Integer> clusters) {
        return clusters.stream().filter(index -> !run.get(index).isFailed()).toList();
    }

    private static List<Resource> objects(ActiveRun run, List<Integer> clusters) {
        return clusters.stream()
                .map(index -> requireNonNull(run.get(index).object()))
                .toList();
    }
}
