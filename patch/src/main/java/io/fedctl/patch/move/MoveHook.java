package io.fedctl.patch.move;

import io.fedctl.api.impact.Workload;
import java.util.Collections;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * A step of your own in a workload's move, such as shifting traffic or taking a snapshot.
 *
 * <p>It runs on a thread of its own, which is interrupted when the move's time is up. It may run for several workloads at
 * once, and more than once for the same move, so it must be thread-safe and idempotent.
 */
@FunctionalInterface
public interface MoveHook {
    /** Why a workload moves. */
    enum Operation {
        DRAIN,
        RESTORE,
        /** A move that could not be finished is going back. */
        ROLLBACK;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One workload's move. The clusters are sorted by name.
     *
     * @param from the clusters that it leaves
     * @param to the clusters that it is on afterwards; a prediction, until the move has begun
     */
    record Call(Operation operation, Workload.Id workload, Set<String> from, Set<String> to) {
        public Call {
            from = Collections.unmodifiableSet(new TreeSet<>(from));
            to = Collections.unmodifiableSet(new TreeSet<>(to));
        }
    }

    /**
     * Returns to let the move go on.
     *
     * @throws Exception to hold the move back and be called again later; the last message is reported if time runs out
     */
    void run(Call call) throws Exception;
}
