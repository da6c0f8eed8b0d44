package io.fedctl.api.report;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * What a roll was asked to do, and its course so far under all its drivers.
 *
 * @param flags its options as on a command line, with a placeholder for each command; an approval hands them on
 * @param sessions one for each process that has driven it, in order
 * @param spans in the order of the steps
 */
public record RollLog(List<String> flags, List<Session> sessions, List<Span> spans) {
    /** How a driver has ended. More may be added. */
    public enum Ending {
        /** It has not. */
        RUNNING,
        FINISHED,
        PAUSED,
        FAILED,
        /** By a signal, or a cancellation. */
        INTERRUPTED,
        /** It fell silent: it was killed, or cut off from the server. */
        LOST;

        /** The word in output and reports. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * One process's time as the driver.
     *
     * @param term its number among the drivers, from 1
     * @param ended when it was last heard of, if it is running or lost
     * @param why the cause of a pause or a failure; empty otherwise
     */
    public record Session(
            int term, String user, Instant began, Instant ended, Ending ending, String why, List<ProbeResult> probes) {
        public Session {
            probes = List.copyOf(probes);
        }

        /** The same, of a driver that another has replaced. */
        public Session replaced() {
            return ending == Ending.RUNNING ? new Session(term, user, began, ended, Ending.LOST, why, probes) : this;
        }
    }

    /**
     * One cluster's time in one phase, under the driver of one term.
     *
     * @param finished false if the phase failed, was cut off, or is under way
     */
    public record Span(
            int step, String cluster, String phase, int term, Instant began, Instant ended, boolean finished) {
        public Duration length() {
            return Duration.between(began, ended);
        }
    }

    public RollLog {
        flags = List.copyOf(flags);
        sessions = List.copyOf(sessions);
        spans = List.copyOf(spans);
    }

    /** The last driver's session, if that ended with a pause. */
    public Optional<Session> pause() {
        return sessions.stream().max(comparingInt(Session::term)).filter(last -> last.ending() == Ending.PAUSED);
    }

    /** By URL, the sums of all the drivers. */
    public List<ProbeResult> probes() {
        return List.copyOf(sessions.stream()
                .flatMap(session -> session.probes().stream())
                .collect(toMap(ProbeResult::url, each -> each, RollLog::sum, LinkedHashMap::new))
                .values());
    }

    private static ProbeResult sum(ProbeResult earlier, ProbeResult later) {
        return new ProbeResult(
                later.url(),
                earlier.requests() + later.requests(),
                earlier.failed() + later.failed(),
                earlier.failedInPauses() + later.failedInPauses(),
                later.maxFailed(),
                Collections.max(List.of(earlier.longestGap(), later.longestGap())));
    }
}
