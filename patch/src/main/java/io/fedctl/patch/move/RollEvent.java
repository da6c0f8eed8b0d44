package io.fedctl.patch.move;

import java.time.Instant;
import java.util.Locale;

/**
 * News of one cluster of a roll: it has entered a phase, or waits for something else than before. Each cluster has a first
 * event when the roll starts or goes on.
 *
 * @param step the number of its step, from 1; a forecast while it is pending, and 0 if there is none
 * @param steps how many steps the roll has, as far as is known
 * @param waitingFor in words for people, which may change between releases; empty for nothing
 */
public record RollEvent(Instant time, String cluster, Phase phase, int step, int steps, String waitingFor) {
    /** What a cluster passes through, in order. More phases may be added. */
    public enum Phase {
        PENDING,
        DRAINING,
        /** The command runs. */
        MAINTAINING,
        AWAITING_READY,
        CHECKING,
        RESTORING,
        SOAKING,
        DONE,
        /** Its command or its check has failed, and the roll goes on without it. */
        FAILED;

        /** The word in output. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
