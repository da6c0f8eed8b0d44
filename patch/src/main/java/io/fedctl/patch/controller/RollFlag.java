package io.fedctl.patch.controller;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.controller.StoredFlags.Settings;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One flag of a roll, as it is stored.
 *
 * @param values those that some settings have for it; none where they have the default
 */
record RollFlag(
        String name,
        Kind kind,
        Function<Settings, List<String>> values,
        BiFunction<Settings, String, Settings> setter) {
    /** How a stored value and a driver's own go together. */
    enum Kind {
        SWITCH,
        /** A driver's own value replaces the stored one. */
        VALUE,
        /** A driver's own values add to the stored ones. */
        LIST,
        /** Only a placeholder is stored, so every driver must give it. */
        COMMAND
    }

    static final Settings DEFAULTS = new Settings(RollOptions.DEFAULTS, RunOptions.DEFAULTS, Optional.empty());

    static final List<RollFlag> ALL = List.of(
            new RollFlag(
                    StoredFlags.APPROVAL,
                    Kind.COMMAND,
                    s -> s.run().oversight().approval() == null ? List.of() : List.of("REPORT"),
                    (s, unused) -> s),
            value(
                    "--by",
                    s -> s.roll().by(),
                    (s, v) -> s.with(s.roll().withBy(constant(Resilience.Domain.values(), v)))),
            value(
                    "--max-unavailable",
                    s -> s.roll().maxUnavailable().orElse(0),
                    (s, v) -> s.with(s.roll().withMaxUnavailable(Integer.parseInt(v)))),
            duration("--soak", s -> s.roll().soak(), (s, v) -> s.with(s.roll().withSoak(v))),
            value(
                    "--stage-by",
                    s -> s.roll().stageBy().orElse(""),
                    (s, v) -> s.with(s.roll().withStageBy(v))),
            new RollFlag(
                    "--pause-between-stages",
                    Kind.SWITCH,
                    s -> s.roll().pauseBetweenStages() ? List.of("") : List.of(),
                    (s, unused) -> s.with(s.roll().withPauseBetweenStages(true))),
            value(
                    "--window",
                    s -> s.roll().window().orElse(""),
                    (s, v) -> s.with(s.roll().withWindow(v))),
            value(
                    "--time-zone",
                    s -> s.roll().timeZone(),
                    (s, v) -> s.with(s.roll().withTimeZone(ZoneId.of(v)))),
            value(
                    "--max-failed",
                    s -> s.roll().maxFailed(),
                    (s, v) -> s.with(s.roll().withMaxFailed(Integer.parseInt(v)))),
            new RollFlag(
                    "--only",
                    Kind.LIST,
                    s -> s.move().only(),
                    (s, v) -> s.with(s.move().withOnly(plus(s.move().only(), v)))),
            new RollFlag(
                    "--skip",
                    Kind.LIST,
                    s -> s.move().skip(),
                    (s, v) -> s.with(s.move().withSkip(plus(s.move().skip(), v)))),
            value(
                    "--method",
                    s -> s.move().method(),
                    (s, v) -> s.with(s.move().withMethod(constant(RecordedOptions.Method.values(), v)))),
            duration(
                    "--min-ready",
                    s -> s.move().minReady(),
                    (s, v) -> s.with(s.move().withMinReady(v))),
            duration(
                    "--wait-for-jobs",
                    s -> s.move().waitForJobs(),
                    (s, v) -> s.with(s.move().withWaitForJobs(v))),
            new RollFlag(
                    "--timeout",
                    Kind.VALUE,
                    s -> timeoutOf(s.move()),
                    (s, v) -> s.with(s.move().withTimeout(Durations.parse(v)))),
            duration(
                    "--move-timeout",
                    s -> s.move().moveTimeout(),
                    (s, v) -> s.with(s.move().withMoveTimeout(v))),
            value(
                    "--max-moving",
                    s -> s.move().maxMoving(),
                    (s, v) -> s.with(s.move().withMaxMoving(Integer.parseInt(v)))),
            value(
                    "--parallel",
                    s -> s.run().parallel(),
                    (s, v) -> s.with(s.run().withParallel(Integer.parseInt(v)))),
            duration(
                    "--ttl",
                    s -> s.ttl().orElse(Duration.ZERO),
                    (s, v) -> new Settings(s.roll(), s.run(), Optional.of(v))),
            toggle("--allow-stranded", MoveOptions::allowStranded, move -> move.withAllowStranded(true)),
            toggle("--delete-claims", MoveOptions::deleteClaims, move -> move.withDeleteClaims(true)),
            new RollFlag(
                    "--fail-on",
                    Kind.LIST,
                    s -> s.run().gates().stream().sorted().map(Gate::toString).toList(),
                    (s, v) -> s.with(s.run().withGate(constant(Gate.values(), v)))),
            new RollFlag(
                    "--accept",
                    Kind.LIST,
                    s -> s.run().terms().accept().words(),
                    (s, v) -> s.with(accepting(s.run(), v))),
            value(
                    "--max-failed-probes",
                    s -> s.move().maxFailedProbes(),
                    (s, v) -> s.with(s.move().withMaxFailedProbes(Integer.parseInt(v)))),
            new RollFlag(
                    "--probe",
                    Kind.COMMAND,
                    s -> s.move().probes().isEmpty() ? List.of() : List.of("URL"),
                    (s, unused) -> s),
            command("--before-move", s -> s.move().beforeMove()),
            command("--before-release", s -> s.move().beforeRelease()),
            toggle("--copy-data", MoveOptions::copyData, move -> move.withCopyData(true)),
            value(
                    "--mover-image",
                    s -> s.move().moverImage(),
                    (s, v) -> s.with(s.move().withMoverImage(v))),
            command("--mover", s -> s.move().mover()),
            duration(
                    "--max-pause",
                    s -> s.move().maxPause(),
                    (s, v) -> s.with(s.move().withMaxPause(v))),
            command("--traffic", s -> s.move().traffic()),
            duration(
                    "--traffic-wait",
                    s -> s.move().trafficWait(),
                    (s, v) -> s.with(s.move().withTrafficWait(v))),
            toggle("--ignore-owner-rules", MoveOptions::ignoreOwnerRules, move -> move.withIgnoreOwnerRules(true)),
            command("--check", s -> s.roll().check()),
            command("--notify", s -> s.roll().notifier()));

    List<String> words(String value) {
        return kind == Kind.SWITCH ? List.of(name) : List.of(name, value);
    }

    /** Only a command line tells a default that is asked for, as in {@code --soak 0}, from one that is left out. */
    boolean isSetBy(Settings settings) {
        return !values.apply(settings).isEmpty()
                || settings.run().command().stream()
                        .takeWhile(word -> !word.equals("--"))
                        .anyMatch(word -> word.equals(name) || word.startsWith(name + "="));
    }

    private static RollFlag value(
            String name, Function<Settings, Object> getter, BiFunction<Settings, String, Settings> setter) {
        return new RollFlag(
                name,
                Kind.VALUE,
                settings -> getter.apply(settings).equals(getter.apply(DEFAULTS))
                        ? List.of()
                        : List.of(getter.apply(settings).toString()),
                setter);
    }

    private static RollFlag duration(
            String name, Function<Settings, Duration> getter, BiFunction<Settings, Duration, Settings> setter) {
        return value(
                name,
                settings -> exactly(getter.apply(settings)),
                (settings, text) -> setter.apply(settings, Durations.parse(text)));
    }

    private static RollFlag toggle(String name, Predicate<MoveOptions> isOn, UnaryOperator<MoveOptions> switchOn) {
        return new RollFlag(
                name,
                Kind.SWITCH,
                settings -> isOn.test(settings.move()) ? List.of("") : List.of(),
                (settings, unused) -> settings.with(switchOn.apply(settings.move())));
    }

    private static RollFlag command(String name, Function<Settings, Optional<?>> getter) {
        return new RollFlag(
                name,
                Kind.COMMAND,
                settings -> getter.apply(settings).isPresent() ? List.of("CMD") : List.of(),
                (settings, unused) -> settings);
    }

    /** Its default grows with the waits. */
    private static List<String> timeoutOf(MoveOptions move) {
        Duration usual = MoveOptions.DEFAULTS
                .withMinReady(move.minReady())
                .withWaitForJobs(move.waitForJobs())
                .withTraffic(move.traffic().orElse(null))
                .withTrafficWait(move.trafficWait())
                .timeout();
        return move.timeout().equals(usual) ? List.of() : List.of(exactly(move.timeout()));
    }

    /** The form for people is rounded. */
    private static String exactly(Duration duration) {
        String rounded = Durations.format(duration);
        if (Durations.parse(rounded).equals(duration)) {
            return rounded;
        }
        return duration.toMillisPart() == 0 ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }

    private static RunOptions accepting(RunOptions run, String word) {
        return run.withTerms(
                RecordedOptions.accepting(Accepted.of(plus(run.terms().accept().words(), word))));
    }

    private static List<String> plus(List<String> values, String more) {
        return Stream.concat(values.stream(), Stream.of(more)).toList();
    }

    private static <E> E constant(E[] constants, String word) {
        return Stream.of(constants)
                .filter(each -> each.toString().equals(word))
                .findFirst()
                .orElseThrow();
    }
}
