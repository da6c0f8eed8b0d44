package io.fedctl.patch.run;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Predicts the impact of a run's changes, all together, and holds it against the gates. */
final class Judge {
    private final RunContext context;
    private final RunOptions options;
    private final Map<Ref, Change> changes = new LinkedHashMap<>();
    private @Nullable Impact impact;
    private String refusal = "";

    Judge(RunContext context, RunOptions options) {
        this.context = context;
        this.options = options;
    }

    /** Whether the pending jobs may be written. */
    synchronized boolean admits(List<Job> jobs) {
        if (options.impact() || !options.gates().isEmpty()) {
            jobs.stream().filter(Job::isPending).forEach(job -> changes.put(job.ref(), job.change()));
            judge();
        }
        return refusal.isEmpty();
    }

    /** Whether a job may still be written, now that its object's taints or labels are no longer those judged. */
    synchronized boolean stillAdmits(Job job, Change earlier) {
        Resource fresh = job.change().before();
        if (!options.gates().isEmpty()
                && !(fresh.taints().equals(earlier.before().taints())
                        && fresh.labels().equals(earlier.before().labels()))) {
            changes.put(job.ref(), job.goal().apply(fresh));
            judge();
        }
        return refusal.isEmpty();
    }

    synchronized @Nullable Impact impact() {
        return impact;
    }

    /** Why a gate refused; empty if none did. */
    synchronized String refusal() {
        return refusal;
    }

    private void judge() {
        Instant now = context.clock().instant().truncatedTo(ChronoUnit.SECONDS);
        Map<ResourceType, List<Change>> byType = new LinkedHashMap<>();
        changes.forEach((ref, change) ->
                byType.computeIfAbsent(ref.type(), type -> new ArrayList<>()).add(change));
        Impact whole = byType.entrySet().stream()
                .map(each -> Platforms.modelFor(each.getKey()).predict(context.fleet(), each.getValue(), now))
                .reduce(Impact::and)
                .orElse(Impact.NONE);
        impact = whole;
        refusal = options.gates().stream()
                .sorted()
                .flatMap(gate -> gate.objection(whole).stream())
                .findFirst()
                .orElse("");
    }
}
