package io.fedctl.karmada.roll;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Whether a process may become a roll's driver. It goes by two readings and its own clock, never by the holder's. */
public sealed interface LeaseTakeover {
    /** Nobody drives the roll. */
    record Free() implements LeaseTakeover {}

    /** There is a lease, and it is too early to tell whether its holder lives. */
    record Undecided(String holder) implements LeaseTakeover {}

    /** A driver has written since the first reading. */
    record Held(String holder) implements LeaseTakeover {}

    /** Judges by the time between the answer to the first reading and the request for the latest. */
    static LeaseTakeover of(Roll first, Roll latest, Duration between) {
        Optional<Lease> lease = latest.lease();
        if (lease.isEmpty()) {
            return new Free();
        }
        if (!signsOfLife(first).equals(signsOfLife(latest))) {
            return new Held(lease.get().holder());
        }
        return between.compareTo(Lease.TAKEN_OVER_AFTER) < 0
                ? new Undecided(lease.get().holder())
                : new Free();
    }

    private static List<List<Object>> signsOfLife(Roll roll) {
        return roll.records().values().stream()
                .map(record -> List.<Object>of(record.driver(), record.lease(), record.phase()))
                .toList();
    }
}
