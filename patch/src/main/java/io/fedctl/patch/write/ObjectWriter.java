package io.fedctl.patch.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.kube.Backoff;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gets a planned write to the fleet without ever making it twice. One writer serves one object, so that its retries
 * are bounded however often the edit is planned again.
 */
public final class ObjectWriter {
    private static final Duration FAULT_PATIENCE = Duration.ofSeconds(7);
    private static final List<Kind> SERVER_FAULTS =
            List.of(Kind.UNREACHABLE, Kind.FAULT, Kind.UNANSWERED, Kind.THROTTLED);

    private final Fleet fleet;
    private final FleetWriter run;
    private final boolean dryRun;
    private final Backoff conflicts;
    private final Backoff faults;
    private @Nullable Deadline patience;

    /** The fault after which the write may have been applied; null while it is not in doubt. */
    private @Nullable ApiException doubt;

    ObjectWriter(FleetWriter run, boolean dryRun) {
        this.run = run;
        this.fleet = run.fleet();
        this.dryRun = dryRun;
        this.conflicts = Backoff.forConflicts(run.scheduler().random());
        this.faults = Backoff.forFaults(run.scheduler().random());
    }

    /** Never throws: a failure is a result too. */
    public WriteResult write(PlannedWrite write) {
        doubt = null;
        try {
            Optional<WriteResult> result = Optional.empty();
            while (result.isEmpty()) {
                try {
                    result = Optional.of(new WriteResult.Stored(send(write)));
                } catch (ApiException e) {
                    result = recover(write, e);
                }
            }
            return result.get();
        } catch (FedctlException e) {
            boolean serverFault = e instanceof ApiException api && SERVER_FAULTS.contains(api.kind());
            Result certain = e instanceof CancelledException ? Result.SKIPPED : Result.FAILED;
            return doubt == null
                    ? new WriteResult.GivenUp(certain, e.getMessage(), serverFault)
                    : new WriteResult.GivenUp(Result.UNKNOWN, doubt.getMessage(), serverFault);
        }
    }

    private Resource send(PlannedWrite write) {
        run.fence().run();
        Change change = write.change();
        if (change.result() == Result.DELETED) {
            fleet.delete(write.ref(), change.before().uid(), dryRun);
            return change.before();
        }
        return patchOrFallBackToUpdate(write);
    }

    /**
     * As kubectl does, replaces the whole object where no merge patch can say the change, or the server takes none.
     * The Update carries the same {@code resourceVersion}, so it is as safe. No other failure leads to it.
     */
    private Resource patchOrFallBackToUpdate(PlannedWrite write) {
        if (write.patch() instanceof ObjectNode patch) {
            try {
                return fleet.patch(write.ref(), patch, dryRun);
            } catch (ApiException e) {
                if (e.kind() != Kind.UNSUPPORTED) {
                    throw e;
                }
            }
        }
        return fleet.update(write.ref(), write.change().after(), dryRun);
    }

    /** Empty if the same write is to be sent again. */
    private Optional<WriteResult> recover(PlannedWrite write, ApiException failure) {
        switch (failure.kind()) {
            case CONFLICT -> {
                sleep(conflicts.next().orElseThrow(() -> {
                    doubt = null;
                    return new FedctlException(write.ref()
                            + " kept being changed by others, so every write ended in a conflict; try again. "
                            + failure.getMessage());
                }));
                return reread(write);
            }
            case FAULT -> {
                doubt = dryRun ? null : failure;
                patience = Objects.requireNonNullElseGet(
                        patience, () -> run.scheduler().deadline(FAULT_PATIENCE));
                Optional<Duration> pause = faults.next().map(failure::atLeast).filter(patience::allows);
                sleep(pause.orElse(Duration.ZERO));
                Optional<WriteResult> result = reread(write);
                if (pause.isEmpty()
                        && result.filter(WriteResult.Confirmed.class::isInstance)
                                .isEmpty()) {
                    doubt = null;
                    throw failure;
                }
                return result;
            }
            case UNANSWERED -> {
                doubt = dryRun ? null : failure;
                return Optional.of(
                        (dryRun ? Optional.<WriteResult>empty() : confirmation(write, readOrNull(write.ref())))
                                .orElseThrow(() -> failure));
            }
            default -> throw failure;
        }
    }

    private void sleep(Duration pause) {
        run.scheduler().sleep(pause, run.cancellation());
    }

    private Optional<WriteResult> reread(PlannedWrite write) {
        Resource before = write.change().before();
        Resource fresh = readOrNull(write.ref());
        Optional<WriteResult> confirmed = doubt == null ? Optional.empty() : confirmation(write, fresh);
        if (confirmed.isPresent()) {
            return confirmed;
        }
        if (fresh == null || !fresh.uid().equals(before.uid())) {
            doubt = null;
            throw new FedctlException(write.ref() + " was "
                    + (fresh == null ? "deleted" : "replaced by another of that name") + " while it was being changed");
        }
        // A write is locked to its version, so one that is not applied on a later version never will be.
        return fresh.resourceVersion().equals(before.resourceVersion())
                ? Optional.empty()
                : Optional.of(new WriteResult.Overtaken(fresh));
    }

    private static Optional<WriteResult> confirmation(PlannedWrite write, @Nullable Resource fresh) {
        return write.showsOn(fresh)
                ? Optional.of(new WriteResult.Confirmed(
                        Objects.requireNonNullElse(fresh, write.change().before())))
                : Optional.empty();
    }

    private @Nullable Resource readOrNull(Ref ref) {
        try {
            return fleet.get(ref);
        } catch (ApiException e) {
            if (e.kind() == Kind.NOT_FOUND) {
                return null;
            }
            throw e;
        }
    }
}
