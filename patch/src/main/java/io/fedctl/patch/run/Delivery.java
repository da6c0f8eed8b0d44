package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.Backoff;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.connect.ApiException.Kind;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gets one job's change to the fleet, through conflicts and faults, without ever making it twice. */
final class Delivery {
    /** What a delivery asks of, and tells, its run. */
    interface Supervisor {
        /** Called before a change that was planned anew is sent. It may end the job. */
        void replanned(Job job, Change earlier);

        /** The job has given up on a fault that may well hit the others too. */
        void serverFailing(long sinceNanos);
    }

    private static final Duration FAULT_PATIENCE = Duration.ofSeconds(7);

    private final Fleet fleet;
    private final Cancellation cancellation;
    private final boolean dryRun;
    private final Supervisor supervisor;
    private final Job job;
    private final Backoff conflicts = Backoff.forConflicts();
    private final Backoff faults = Backoff.forFaults();
    private final long started = System.nanoTime();
    private @Nullable Deadline patience;
    /** The fault after which a write may have been applied; null while no write is in doubt. */
    private @Nullable ApiException doubt;

    Delivery(RunContext context, boolean dryRun, Supervisor supervisor, Job job) {
        this.fleet = context.fleet();
        this.cancellation = context.cancellation();
        this.dryRun = dryRun;
        this.supervisor = supervisor;
        this.job = job;
    }

    /** Leaves the job settled, whatever happens. */
    void write() {
        try {
            while (job.isPending()) {
                try {
                    job.written(send(job.change()));
                } catch (ApiException e) {
                    recover(e);
                }
            }
        } catch (FedctlException e) {
            if (doubt != null) {
                job.end(Result.UNKNOWN, doubt.getMessage());
            } else {
                job.end(e instanceof Cancellation.CancelledException ? Result.SKIPPED : Result.FAILED, e.getMessage());
            }
            if (e instanceof ApiException api
                    && List.of(Kind.UNREACHABLE, Kind.FAULT, Kind.UNANSWERED).contains(api.kind())) {
                supervisor.serverFailing(started);
            }
        }
    }

    private Resource send(Change change) {
        if (change.result() == Result.DELETED) {
            fleet.delete(job.ref(), change.before().uid(), dryRun);
            return change.before();
        }
        if (job.entry().patch() instanceof ObjectNode patch) {
            try {
                return fleet.patch(job.ref(), patch, dryRun);
            } catch (ApiException e) {
                if (e.kind() != Kind.UNSUPPORTED) {
                    throw e;
                }
            }
        }
        return fleet.update(job.ref(), change.after(), dryRun);
    }

    private void recover(ApiException failure) {
        switch (failure.kind()) {
            case CONFLICT -> {
                cancellation.sleep(conflicts.next().orElseThrow(() -> {
                    doubt = null;
                    return new FedctlException(
                            job.ref() + " kept being changed by others, so every write ended in a conflict; try again. "
                                    + failure.getMessage());
                }));
                reread();
            }
            case FAULT -> {
                doubt = dryRun ? null : failure;
                patience = Objects.requireNonNullElseGet(patience, () -> Deadline.after(FAULT_PATIENCE));
                Optional<Duration> pause = faults.next().map(failure::atLeast).filter(patience::allows);
                cancellation.sleep(pause.orElse(Duration.ZERO));
                reread();
                if (pause.isEmpty() && job.isPending()) {
                    doubt = null;
                    throw failure;
                }
            }
            case UNANSWERED -> {
                doubt = dryRun ? null : failure;
                if (dryRun || !isApplied(readOrNull())) {
                    throw failure;
                }
            }
            default -> throw failure;
        }
    }

    /** Reads the object again, and either finds the write in doubt applied or plans the edit anew. */
    private void reread() {
        Resource fresh = readOrNull();
        if (doubt != null && isApplied(fresh)) {
            return;
        }
        Change earlier = job.change();
        if (fresh == null || !fresh.uid().equals(earlier.before().uid())) {
            doubt = null;
            throw new FedctlException(job.ref() + " was "
                    + (fresh == null ? "deleted" : "replaced by another of that name") + " while it was being changed");
        }
        if (!fresh.resourceVersion().equals(earlier.before().resourceVersion())) {
            // A write is locked to its version, so one that is not applied by now never will be.
            doubt = null;
            job.plan(fresh);
            if (job.isPending()) {
                supervisor.replanned(job, earlier);
            }
        }
    }

    /** Settles the job if the object shows its change. */
    private boolean isApplied(@Nullable Resource fresh) {
        Change sent = job.change();
        boolean same = fresh != null && fresh.uid().equals(sent.before().uid());
        boolean applied = sent.result() == Result.DELETED
                ? !same || requireNonNull(fresh).isTerminating()
                : same
                        && !requireNonNull(fresh)
                                .resourceVersion()
                                .equals(sent.before().resourceVersion())
                        && job.entry()
                                .transition()
                                .isMadeOn(
                                        fresh,
                                        job.platform().rules(),
                                        job.platform().policies());
        if (applied) {
            job.seen(Objects.requireNonNullElse(fresh, sent.before()));
        }
        return applied;
    }

    private @Nullable Resource readOrNull() {
        try {
            return fleet.get(job.ref());
        } catch (ApiException e) {
            if (e.kind() == Kind.NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }
}
