package io.fedctl.api.report;

import static java.util.function.Predicate.not;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run was allowed to do, and how it was steered. A Report keeps them, and an approval hands them on.
 *
 * @param method null unless the run is a drain or a restore
 * @param only the patterns of the workloads to move; empty for all
 * @param skip the patterns of the workloads to leave
 * @param beforeMove whether the run had such a command, which is itself never kept here
 * @param beforeRelease likewise
 * @param moverImage empty for none
 * @param mover whether the run had such a command
 * @param maxPause zero for no limit, and without {@code copyData}
 * @param traffic whether the run had such a command
 * @param trafficWait zero without {@code traffic}
 * @param operation null unless the run moves workloads, and in a Report of a release that did not record it
 */
public record RecordedOptions(
        @Nullable Method method,
        boolean allowStranded,
        boolean deleteClaims,
        Accepted accept,
        List<String> only,
        List<String> skip,
        Duration minReady,
        Duration waitForJobs,
        boolean permanent,
        boolean beforeMove,
        boolean beforeRelease,
        boolean copyData,
        String moverImage,
        boolean mover,
        Duration maxPause,
        boolean traffic,
        Duration trafficWait,
        boolean ignoreOwnerRules,
        @Nullable Operation operation) {

    /** What a run that moves workloads is. More may be added. */
    public enum Operation {
        DRAIN,
        RESTORE,
        ROLL;

        static Optional<Operation> named(String word) {
            return Stream.of(values())
                    .filter(each -> each.toString().equals(word))
                    .findFirst();
        }

        /** The word in reports. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
    /** Who moves the workloads. */
    public enum Method {
        /** fedctl does, make before break. */
        HANDOVER,
        /** Karmada's taint manager does. */
        TAINT;

        /** The word in flags and reports. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Those of a plain change, and of every Report from a release that recorded none. */
    public static final RecordedOptions NONE = accepting(Accepted.NOTHING);

    public RecordedOptions {
        only = List.copyOf(only);
        skip = List.copyOf(skip);
    }

    /** What a run with these options and gates may do. */
    public Consent consent(Set<Gate> gates) {
        // A restore is stopped only by a workload that is known to be stranded, not by one that cannot be judged.
        Consent consent = operation == Operation.RESTORE && gates.isEmpty()
                ? Consent.of(Set.of(Gate.STRANDED), new Accepted(accept.risks(), true))
                : Consent.of(gates, accept);
        return method == null ? consent : consent.ofMove(deleteClaims, !waitForJobs.isZero());
    }

    /** The flags whose commands the run had. */
    public List<String> commands() {
        return Stream.of(
                        beforeMove ? "--before-move" : "",
                        beforeRelease ? "--before-release" : "",
                        mover ? "--mover" : "",
                        traffic ? "--traffic" : "")
                .filter(not(String::isEmpty))
                .toList();
    }

    /** The options of a run that is no drain or restore. */
    public static RecordedOptions accepting(Accepted accept) {
        return of(null, false, accept);
    }

    static RecordedOptions of(@Nullable Method method, boolean allowStranded, Accepted accept) {
        return new RecordedOptions(
                method,
                allowStranded,
                false,
                accept,
                List.of(),
                List.of(),
                Duration.ZERO,
                Duration.ZERO,
                false,
                false,
                false,
                false,
                "",
                false,
                Duration.ZERO,
                false,
                Duration.ZERO,
                false,
                null);
    }
}
