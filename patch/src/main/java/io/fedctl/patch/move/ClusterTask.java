package io.fedctl.patch.move;

/**
 * Work of your own on one cluster of a roll: its maintenance, or the check after it.
 *
 * <p>It runs on a thread of its own, which is interrupted when the roll is cancelled or loses its lease. It runs for the
 * clusters of one step at once, and again if it was cut off, so it must be thread-safe and idempotent.
 */
@FunctionalInterface
public interface ClusterTask {
    /** Stands for a command that was not given. It does for a dry run, and a real roll refuses it before any write. */
    ClusterTask MISSING = cluster -> {
        throw new IllegalStateException("no command was given");
    };

    /**
     * Returns once the work is done.
     *
     * @throws Exception to stop the roll, and leave the cluster drained; its message goes into the Report, so it must hold no secret
     */
    void run(String cluster) throws Exception;
}
