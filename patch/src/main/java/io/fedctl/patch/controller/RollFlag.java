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

    private static final Group<RollOptions> ROLL = new Group<>(Settings::roll, Settings::with);
    private static final Group<MoveOptions> MOVE = new Group<>(Settings::move, Settings::with);
    private static final Group<RunOptions> RUN = new Group<>(Settings::run, Settings::with);
    private static final Group<Optional<Duration>> TTL =
            new Group<>(Settings::ttl, (settings, ttl) -> new Settings(settings.roll(), settings.run(), ttl));

    static final List<RollFlag> ALL = List.of(
            RUN.placeholder(
                    StoredFlags.APPROVAL, "REPORT", run -> run.oversight().approval() != null),
            ROLL.value("--by", RollOptions::by, (roll, by) -> roll.withBy(constant(Resilience.Domain.values(), by))),
            ROLL.number("--max-unavailable", roll -> roll.maxUnavailable().orElse(0), RollOptions::withMaxUnavailable),
            ROLL.duration("--soak", RollOptions::soak, RollOptions::withSoak),
            ROLL.value("--stage-by", roll -> roll.stageBy().orElse(""), RollOptions::withStageBy),
            ROLL.toggle("--pause-between-stages", RollOptions::pauseBetweenStages, RollOptions::withPauseBetweenStages),
            ROLL.value("--window", roll -> roll.window().orElse(""), RollOptions::withWindow),
            ROLL.value("--time-zone", RollOptions::timeZone, (roll, zone) -> roll.withTimeZone(ZoneId.of(zone))),
            ROLL.number("--max-failed", RollOptions::maxFailed, RollOptions::withMaxFailed),
            MOVE.list("--only", MoveOptions::only, MoveOptions::withOnly),
            MOVE.list("--skip", MoveOptions::skip, MoveOptions::withSkip),
            MOVE.value(
                    "--method",
                    MoveOptions::method,
                    (move, method) -> move.withMethod(constant(RecordedOptions.Method.values(), method))),
            MOVE.duration("--min-ready", MoveOptions::minReady, MoveOptions::withMinReady),
            MOVE.duration("--wait-for-jobs", MoveOptions::waitForJobs, MoveOptions::withWaitForJobs),
            MOVE.flag(
                    "--timeout",
                    Kind.VALUE,
                    RollFlag::timeoutOf,
                    (move, timeout) -> move.withTimeout(Durations.parse(timeout))),
            MOVE.duration("--move-timeout", MoveOptions::moveTimeout, MoveOptions::withMoveTimeout),
            MOVE.number("--max-moving", MoveOptions::maxMoving, MoveOptions::withMaxMoving),
            RUN.number("--parallel", RunOptions::parallel, RunOptions::withParallel),
            TTL.duration("--ttl", ttl -> ttl.orElse(Duration.ZERO), (old, ttl) -> Optional.of(ttl)),
            MOVE.toggle("--allow-stranded", MoveOptions::allowStranded, MoveOptions::withAllowStranded),
            MOVE.toggle("--delete-claims", MoveOptions::deleteClaims, MoveOptions::withDeleteClaims),
            RUN.flag(
                    "--fail-on",
                    Kind.LIST,
                    run -> run.gates().stream().sorted().map(Gate::toString).toList(),
                    (run, gate) -> run.withGate(constant(Gate.values(), gate))),
            RUN.list(
                    "--accept",
                    run -> run.terms().accept().words(),
                    (run, words) -> run.withTerms(RecordedOptions.accepting(Accepted.of(words)))),
            MOVE.number("--max-failed-probes", MoveOptions::maxFailedProbes, MoveOptions::withMaxFailedProbes),
            MOVE.placeholder("--probe", "URL", move -> !move.probes().isEmpty()),
            MOVE.command("--before-move", MoveOptions::beforeMove),
            MOVE.command("--before-release", MoveOptions::beforeRelease),
            MOVE.toggle("--copy-data", MoveOptions::copyData, MoveOptions::withCopyData),
            MOVE.value("--mover-image", MoveOptions::moverImage, MoveOptions::withMoverImage),
            MOVE.command("--mover", MoveOptions::mover),
            MOVE.duration("--max-pause", MoveOptions::maxPause, MoveOptions::withMaxPause),
            MOVE.command("--traffic", MoveOptions::traffic),
            MOVE.duration("--traffic-wait", MoveOptions::trafficWait, MoveOptions::withTrafficWait),
            MOVE.toggle("--ignore-owner-rules", MoveOptions::ignoreOwnerRules, MoveOptions::withIgnoreOwnerRules),
            ROLL.command("--check", RollOptions::check),
            ROLL.command("--notify", RollOptions::notifier));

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

    /** Makes the flags of one part of the settings, from that part's getters and withers. */
    private record Group<O>(Function<Settings, O> part, BiFunction<Settings, O, Settings> withPart) {
        RollFlag flag(String name, Kind kind, Function<O, List<String>> values, BiFunction<O, String, O> with) {
            return new RollFlag(
                    name,
                    kind,
                    part.andThen(values),
                    (settings, value) -> withPart.apply(settings, with.apply(part.apply(settings), value)));
        }

        RollFlag value(String name, Function<O, ?> get, BiFunction<O, String, O> with) {
            Function<O, String> text = get.andThen(Object::toString);
            String usual = text.apply(part.apply(DEFAULTS));
            return flag(name, Kind.VALUE, text.andThen(own -> own.equals(usual) ? List.of() : List.of(own)), with);
        }

        RollFlag number(String name, Function<O, Integer> get, BiFunction<O, Integer, O> with) {
            return value(name, get, (options, text) -> with.apply(options, Integer.parseInt(text)));
        }

        RollFlag duration(String name, Function<O, Duration> get, BiFunction<O, Duration, O> with) {
            return value(
                    name,
                    get.andThen(RollFlag::exactly),
                    (options, text) -> with.apply(options, Durations.parse(text)));
        }

        RollFlag list(String name, Function<O, List<String>> get, BiFunction<O, List<String>, O> with) {
            return flag(name, Kind.LIST, get, (options, more) -> with.apply(options, plus(get.apply(options), more)));
        }

        RollFlag toggle(String name, Predicate<O> isOn, BiFunction<O, Boolean, O> with) {
            return flag(name, Kind.SWITCH, onlyIf(isOn, ""), (options, unused) -> with.apply(options, true));
        }

        RollFlag command(String name, Function<O, Optional<?>> get) {
            return placeholder(name, "CMD", options -> get.apply(options).isPresent());
        }

        RollFlag placeholder(String name, String word, Predicate<O> isGiven) {
            return flag(name, Kind.COMMAND, onlyIf(isGiven, word), (options, unused) -> options);
        }

        private Function<O, List<String>> onlyIf(Predicate<O> test, String value) {
            return options -> test.test(options) ? List.of(value) : List.of();
        }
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
