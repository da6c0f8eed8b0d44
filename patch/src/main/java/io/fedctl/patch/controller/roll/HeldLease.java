package io.fedctl.patch.controller.roll;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Lease;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.RunContext;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A roll's lease while this process holds it. It is renewed in the background, and stands before every write. */
final class HeldLease implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(100);
    /** How long a lease that has run out may take to be renewed after all, as when a laptop wakes. Writes wait meanwhile. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final Duration BETWEEN_RETRIES = Duration.ofSeconds(1);
    /** How long a renewal may go unanswered before another is sent beside it, on a new connection. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Set<String> WRITES = Set.of("patch", "patchStatus", "update", "create", "delete");

    /** Until when writes may be sent. A sleeping machine stops the one clock, and the other may be set back. */
    private record Validity(Instant until, Deadline deadline) {}

    private record Renewal(Thread thread, Deadline overdue) {}

    private final RunContext context;
    private final RollStore store;
    private final Driver driver;
    private final String anchor;
    private final Cancellation stop = new Cancellation();
    private final ScheduledExecutorService threads = Executors.newSingleThreadScheduledExecutor(HeldLease::daemon);
    private volatile Validity validity;
    private volatile Deadline nextRenewal = Deadline.after(Lease.RENEWED_EVERY);
    private volatile String trouble = "the server does not answer";
    private volatile @Nullable String lost;
    private @Nullable Deadline grace;
    private @Nullable Renewal latest;

    /** Takes the lease, on a cluster as it was when the roll was judged to have no driver. */
    HeldLease(RollStore store, Driver driver, Resource judged) {
        this.context = store.context();
        this.store = store;
        this.driver = driver;
        this.anchor = judged.name();
        this.validity = fromNow();
        store.update(
                judged,
                cluster -> driver.claim(cluster, judged, true, context.clock().instant()));
        for (Runnable work : List.<Runnable>of(this::renewIfDue, this::supervise)) {
            var unused = threads.scheduleWithFixedDelay(work, 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** A context that writes only under this lease, is cancelled when it is lost, and keeps no history. */
    RunContext guarding(RunContext.Listener listener) {
        Fleet fenced = (Fleet) Proxy.newProxyInstance(
                Fleet.class.getClassLoader(), new Class<?>[] {Fleet.class}, (proxy, method, arguments) -> {
                    if (WRITES.contains(method.getName())) {
                        awaitValid();
                    }
                    try {
                        return method.invoke(context.fleet(), arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
        return new RunContext(fenced, context.clock(), stop, null, listener);
    }

    /** Why the lease is lost; empty while it is not. */
    Optional<String> whyLost() {
        return Optional.ofNullable(lost);
    }

    void lose(String why) {
        lost = lost == null ? why : lost;
        stop.cancel();
    }

    /** Stops renewing, and gives the lease up, so that the next driver need not wait. */
    @Override
    public void close() {
        threads.shutdown();
        if (lost == null) {
            try {
                store.update(anchor, driver::release);
            } catch (FedctlException unreachable) {
                // The next driver takes the lease over once it has seen no renewal.
            }
        }
    }

    private void awaitValid() {
        context.cancellation().check();
        stop.check();
        while (!isValid()) {
            stop.sleep(TICK);
        }
    }

    /** A renewal that is overdue is left running, since the server may only be slow. */
    private void renewIfDue() {
        if (lost != null || (!nextRenewal.hasPassed() && isValid())) {
            return;
        }
        if (latest != null && latest.thread().isAlive()) {
            if (!latest.overdue().hasPassed()) {
                return;
            }
            context.fleet().reconnect();
        }
        Thread thread = daemon(this::renew);
        latest = new Renewal(thread, Deadline.after(PATIENCE));
        thread.start();
    }

    private void renew() {
        Validity next = fromNow();
        try {
            store.update(
                    anchor, cluster -> driver.renew(cluster, context.clock().instant()));
            extendTo(next);
        } catch (Driver.LostException e) {
            lose(e.getMessage());
        } catch (FedctlException e) {
            trouble = e.getMessage();
            nextRenewal = Deadline.after(BETWEEN_RETRIES);
        }
    }

    /** The answer to an earlier renewal may come after that to a later one. */
    private synchronized void extendTo(Validity next) {
        if (next.deadline().remaining().compareTo(validity.deadline().remaining()) > 0) {
            validity = next;
            nextRenewal = Deadline.after(Lease.RENEWED_EVERY);
        }
    }

    private void supervise() {
        if (context.cancellation().isCancelled()) {
            stop.cancel();
        }
        if (isValid()) {
            grace = null;
        } else if (grace == null) {
            grace = Deadline.after(GRACE);
            // The connections of a machine that has slept are dead, and there is no time to find that out.
            context.fleet().reconnect();
            latest = null;
        } else if (grace.hasPassed()) {
            lose("it could not be renewed: " + trouble);
        }
    }

    private boolean isValid() {
        Validity now = validity;
        return !now.deadline().hasPassed() && context.clock().instant().isBefore(now.until());
    }

    private Validity fromNow() {
        return new Validity(context.clock().instant().plus(Lease.VALID_FOR), Deadline.after(Lease.VALID_FOR));
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "fedctl-lease");
        thread.setDaemon(true);
        return thread;
    }
}
