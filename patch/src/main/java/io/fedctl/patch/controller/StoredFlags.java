package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.text.Durations;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.WorkloadPattern;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A roll's options as the flags in its records, so that every driver goes on as the first began. */
final class StoredFlags {
    /** All that a driver is told. */
    record Settings(RollOptions roll, RunOptions run, Optional<Duration> ttl) {
        MoveOptions move() {
            return roll.move();
        }

        Settings with(RollOptions other) {
            return new Settings(other, run, ttl);
        }

        Settings with(MoveOptions other) {
            return with(roll.withMove(other));
        }

        Settings with(RunOptions other) {
            return new Settings(roll, other, ttl);
        }
    }

    private enum Kind {
        SWITCH,
        /** A driver's own value replaces the stored one. */
        VALUE,
        /** A driver's own values add to the stored ones. */
        LIST,
        /** Only a placeholder is stored, so every driver must give it. */
        COMMAND
    }

    /**
     * One flag.
     *
     * @param values those that some settings have for it; none where they have the default
     */
    private record Flag(
            String name,
            Kind kind,
            Function<Settings, List<String>> values,
            BiFunction<Settings, String, Settings> setter) {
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
    }

    private record Stored(Flag flag, String value) {}

    private static final Settings DEFAULTS = new Settings(RollOptions.DEFAULTS, RunOptions.DEFAULTS, Optional.empty());

    /** It stands for the approval, which every driver must give, as it must a command. */
    static final String APPROVAL = "-f";

    /** What a driver may set beside an approval: limits that change no step, and what only matters once the impact is worse. */
    private static final Set<String> ADJUSTABLE =
            Set.of("--timeout", "--move-timeout", "--max-moving", "--parallel", "--accept", "--fail-on");

    private static final List<Flag> FLAGS = List.of(
            new Flag(
                    APPROVAL,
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
            new Flag(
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
            new Flag(
                    "--only",
                    Kind.LIST,
                    s -> s.move().only(),
                    (s, v) -> s.with(s.move().withOnly(plus(s.move().only(), v)))),
            new Flag(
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
            new Flag(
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
            new Flag(
                    "--fail-on",
                    Kind.LIST,
                    s -> s.run().gates().stream().sorted().map(Gate::toString).toList(),
                    (s, v) -> s.with(s.run().withGate(constant(Gate.values(), v)))),
            new Flag(
                    "--accept",
                    Kind.LIST,
                    s -> s.run().terms().accept().words(),
                    (s, v) -> s.with(accepting(s.run(), v))),
            value(
                    "--max-failed-probes",
                    s -> s.move().maxFailedProbes(),
                    (s, v) -> s.with(s.move().withMaxFailedProbes(Integer.parseInt(v)))),
            new Flag(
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

    private final List<Stored> stored;

    private StoredFlags(List<Stored> stored) {
        this.stored = stored;
    }

    /** The words to store. */
    static List<String> wordsOf(Settings settings) {
        return FLAGS.stream()
                .flatMap(flag -> flag.values().apply(settings).stream().map(flag::words))
                .flatMap(List::stream)
                .toList();
    }

    /** Those of a roll, which has none unless it is unfinished. A flag that is not understood might be a safeguard, so it is an error. */
    static StoredFlags of(Roll roll) {
        return parse(
                roll.header().map(RollRecord.Header::flags).orElse(List.of()),
                name -> roll.describe() + " was begun with a " + name
                        + " that this fedctl cannot read. Upgrade fedctl, or run: " + roll.abortCommand());
    }

    /** Those that a dry run has recorded. */
    static StoredFlags of(RollLog approved) {
        return parse(
                approved.flags(),
                name -> "the report has a " + name
                        + " that this fedctl cannot read; it is damaged, or from a later fedctl");
    }

    private static StoredFlags parse(List<String> flags, UnaryOperator<String> unreadable) {
        List<Stored> stored = new ArrayList<>();
        Iterator<String> words = flags.iterator();
        while (words.hasNext()) {
            String name = words.next();
            try {
                Flag flag = FLAGS.stream()
                        .filter(each -> each.name().equals(name))
                        .findFirst()
                        .orElseThrow();
                String value = flag.kind() == Kind.SWITCH ? "" : words.next();
                var unused = flag.setter().apply(DEFAULTS, value);
                stored.add(new Stored(flag, value));
            } catch (NoSuchElementException | IllegalArgumentException | DateTimeException | FedctlException e) {
                throw new FedctlException(unreadable.apply(name), e);
            }
        }
        return new StoredFlags(stored);
    }

    /** The flags whose commands the roll was begun with, and that these settings lack. */
    List<String> commandsMissingFrom(Settings given) {
        return stored.stream()
                .map(Stored::flag)
                .filter(flag -> flag.kind() == Kind.COMMAND
                        && flag.values().apply(given).isEmpty())
                .map(Flag::name)
                .toList();
    }

    /** Takes these for the approved ones, and refuses settings that depart from them. A command or a mover may be added. */
    void requireSameAs(Settings given) {
        for (Flag flag : FLAGS) {
            List<String> approved = stored.stream()
                    .filter(each -> each.flag().equals(flag))
                    .map(Stored::value)
                    .toList();
            List<String> own = flag.values().apply(given);
            boolean free = flag.kind() == Kind.COMMAND
                    || ADJUSTABLE.contains(flag.name())
                    || (flag.name().equals("--mover-image") && approved.isEmpty());
            if (!free
                    && flag.isSetBy(given)
                    && !(flag.kind() == Kind.LIST ? approved.containsAll(own) : approved.equals(own))) {
                throw new FedctlException("the report was not approved with this " + flag.name()
                        + "; leave it out, or have the roll approved again");
            }
        }
    }

    /** Those on which an approval has no last word. */
    StoredFlags adjustable() {
        return keeping(each ->
                ADJUSTABLE.contains(each.flag().name()) || each.flag().name().equals("--mover-image"));
    }

    /** Those that a driver has left out. */
    StoredFlags notIn(Settings given) {
        return keeping(each -> each.flag().kind() == Kind.LIST
                ? !each.flag().values().apply(given).contains(each.value())
                : !each.flag().isSetBy(given));
    }

    /** Without any {@code --skip} whose workloads are gone, which would pass for a typing error that nobody can correct. */
    StoredFlags withoutIdleSkips(Inventory fleet) {
        return keeping(each -> !each.flag().name().equals("--skip")
                || Binding.all(fleet).anyMatch(WorkloadPattern.parse(each.value())::matches));
    }

    Settings applyTo(Settings given) {
        Settings settings = given;
        for (Stored each : stored) {
            settings = each.flag().setter().apply(settings, each.value());
        }
        return settings;
    }

    List<String> words() {
        return stored.stream()
                .flatMap(each -> each.flag().words(each.value()).stream())
                .toList();
    }

    private StoredFlags keeping(Predicate<Stored> test) {
        return new StoredFlags(stored.stream().filter(test).toList());
    }

    private static Flag value(
            String name, Function<Settings, Object> getter, BiFunction<Settings, String, Settings> setter) {
        return new Flag(
                name,
                Kind.VALUE,
                settings -> getter.apply(settings).equals(getter.apply(DEFAULTS))
                        ? List.of()
                        : List.of(getter.apply(settings).toString()),
                setter);
    }

    private static Flag duration(
            String name, Function<Settings, Duration> getter, BiFunction<Settings, Duration, Settings> setter) {
        return value(
                name,
                settings -> exactly(getter.apply(settings)),
                (settings, text) -> setter.apply(settings, Durations.parse(text)));
    }

    private static Flag toggle(String name, Predicate<MoveOptions> isOn, UnaryOperator<MoveOptions> switchOn) {
        return new Flag(
                name,
                Kind.SWITCH,
                settings -> isOn.test(settings.move()) ? List.of("") : List.of(),
                (settings, unused) -> settings.with(switchOn.apply(settings.move())));
    }

    private static Flag command(String name, Function<Settings, Optional<?>> getter) {
        return new Flag(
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
