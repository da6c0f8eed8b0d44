package io.fedctl.patch.controller;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Lease;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.write.FleetWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;

/** Renews a roll's lease in the background, and stands before every write and command. */
final class LeaseKeeper implements AutoCloseable {
    /** How long a lease that has run out may take to be renewed after all, as when a laptop wakes. Writes wait meanwhile. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** How long a renewal may go unanswered before another is sent beside it, on a new connection. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Duration BETWEEN_RETRIES = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

    /** Until when writes may be sent. A sleeping machine stops the one clock, and the other may be set back. */
    private record Validity(Instant until, Deadline deadline) {}

    private final RunContext context;
    private final Driver driver;
    private final String anchor;
    private final UnaryOperator<Resource> note;
    private final Runnable onLoss;
    private final TaskScheduler.Job keeper;
    private final AtomicReference<Validity> validity;
    private final AtomicReference<Optional<String>> lost = new AtomicReference<>(Optional.empty());
    private final Cancellation closed = new Cancellation();
    private volatile String trouble = "the server does not answer";

    /**
     * Takes the lease, on a cluster as it was when the roll was judged to have no driver.
     *
     * @param note what else each write of the lease stores
     */
    LeaseKeeper(RunContext context, Driver driver, Resource judged, UnaryOperator<Resource> note, Runnable onLoss) {
        this.note = note;
        this.context = context;
        this.driver = driver;
        this.anchor = judged.name();
        this.onLoss = onLoss;
        this.validity = new AtomicReference<>(fromNow());
        context.writer().storeRecord(judged, cluster -> note.apply(driver.claim(cluster, judged, true, now())));
        this.keeper = context.scheduler().start("lease", this::keep);
    }

    /** A writer that sends nothing unless the lease is valid. */
    FleetWriter writer() {
        return context.writer().fencedBy(this::awaitValid);
    }

    /** Why the lease is lost; empty while it is not. */
    Optional<String> whyLost() {
        return requireNonNull(lost.get());
    }

    void lose(String why) {
        lost.updateAndGet(earlier -> earlier.or(() -> Optional.of(why)));
        onLoss.run();
    }

    /** Stops renewing, and gives the lease up, so that the next driver need not wait. */
    @Override
    public void close() {
        closed.cancel();
        keeper.interrupt();
        try {
            if (whyLost().isEmpty()) {
                context.writer().storeRecord(anchor, cluster -> note.apply(driver.release(cluster)));
            }
        } catch (FedctlException unreachable) {
            // The next driver takes the lease over once it has seen no renewal.
        }
    }

    private void awaitValid() {
        context.cancellation().check();
        while (whyLost().isEmpty() && !isValid()) {
            context.scheduler().sleep(BETWEEN_LOOKS, context.cancellation());
        }
        whyLost().ifPresent(why -> {
            throw new Driver.LostException(why);
        });
    }

    private void keep() {
        Deadline grace = null;
        boolean renewed = true;
        try {
            while (whyLost().isEmpty()) {
                awaitNextRenewal(renewed ? Lease.RENEWED_EVERY : BETWEEN_RETRIES);
                if (isValid()) {
                    grace = null;
                } else if (grace == null) {
                    grace = context.scheduler().deadline(GRACE);
                    // The connections of a machine that has slept are dead, and there is no time to find that out.
                    context.fleet().reconnect();
                } else if (grace.hasPassed()) {
                    lose("it could not be renewed: " + trouble);
                    return;
                }
                renewed = tryRenewal(grace == null ? current().deadline() : grace);
                context.listener().leaseRenewal(renewed);
                grace = renewed ? null : grace;
            }
        } catch (CancelledException done) {
            // The roll has ended.
        }
    }

    /** A lease can run out at any moment, as when a laptop wakes. */
    private void awaitNextRenewal(Duration after) {
        Deadline due = context.scheduler().deadline(after);
        do {
            context.scheduler().sleep(BETWEEN_RETRIES, closed);
        } while (!due.hasPassed() && isValid());
    }

    /** A renewal that is overdue is left running, since the server may only be slow. */
    private boolean tryRenewal(Deadline latest) {
        Validity before = current();
        if (!context.scheduler()
                        .start("renewal", this::renew)
                        .await(Collections.min(List.of(PATIENCE, latest.remaining())))
                && !closed.isCancelled()) {
            context.fleet().reconnect();
        }
        return !current().equals(before);
    }

    /** The answer to an earlier renewal may come after that to a later one. */
    private void renew() {
        Validity next = fromNow();
        try {
            context.writer().storeRecord(anchor, cluster -> note.apply(driver.renew(cluster, now())));
            validity.updateAndGet(known ->
                    next.deadline().remaining().compareTo(known.deadline().remaining()) >= 0 ? next : known);
        } catch (Driver.LostException e) {
            if (!closed.isCancelled()) {
                lose(e.getMessage());
            }
        } catch (FedctlException e) {
            trouble = e.getMessage();
        }
    }

    private boolean isValid() {
        return !current().deadline().hasPassed() && now().isBefore(current().until());
    }

    private Validity current() {
        return requireNonNull(validity.get());
    }

    private Validity fromNow() {
        return new Validity(now().plus(Lease.VALID_FOR), context.scheduler().deadline(Lease.VALID_FOR));
    }

    private Instant now() {
        return context.clock().instant();
    }
}
