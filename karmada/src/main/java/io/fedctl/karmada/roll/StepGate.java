package io.fedctl.karmada.roll;

import io.fedctl.api.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/**
 * What holds a roll between two steps. Nothing here ever cuts a step off.
 *
 * @param window empty if a step may start at any time
 */
public record StepGate(boolean pauseBetweenStages, Optional<MaintenanceWindow> window, ZoneId zone) {
    /** Why the next step does not start now. */
    sealed interface Hold {}

    /** The driver is to end, and the next one goes on. */
    record Pause(String why) implements Hold {}

    /** The window has no room for it until then. */
    record Wait(Instant until, String what) implements Hold {}

    /** No window is long enough. */
    record Never(String why) implements Hold {}

    /** Empty if a step of this stage may start. */
    Optional<Hold> hold(Roll roll, String stage, Instant now) {
        return roll.pausedBy()
                .<Hold>map(user -> new Pause(user + " asked for it"))
                .or(() -> endOfStage(roll, stage))
                .or(() -> window.flatMap(hours -> outside(hours, new RollTimeline(roll).longestStep(), now)));
    }

    /** Only a pause that is on record lets the next stage begin, so a driver that dies just before one does not skip it. */
    private Optional<Hold> endOfStage(Roll roll, String next) {
        return roll.latestStep()
                .filter(last -> pauseBetweenStages && !last.stage().equals(next))
                .filter(last -> roll.ofThisRun().stream().noneMatch(each -> each.pausedAfter() == last.step()))
                .map(last -> new Pause(describe(last.stage()) + " has ended, and " + describe(next) + " is next"));
    }

    private Optional<Hold> outside(MaintenanceWindow hours, Duration longest, Instant now) {
        String step = "the longest step so far took " + Durations.format(longest);
        Optional<Instant> start = hours.nextStart(now, longest, zone);
        if (start.isEmpty()) {
            return Optional.of(new Never(step + ", which no window has room for; widen the window"));
        }
        boolean open = hours.nextStart(now, Duration.ZERO, zone).equals(Optional.of(now));
        return start.filter(now::isBefore)
                .map(until -> new Wait(
                        until,
                        "the window to open on "
                                + DateTimeFormatter.ofPattern("EEE uuuu-MM-dd 'at' HH:mm VV", Locale.US)
                                        .format(until.atZone(zone))
                                + (open ? ", because " + step + " and would overrun this one" : "")));
    }

    private static String describe(String stage) {
        return stage.isEmpty() ? "the stage of unlabelled clusters" : "stage " + stage;
    }
}
