package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.RollLog;
import io.fedctl.api.resource.Inventory;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.WorkloadPattern;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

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

    private record Stored(RollFlag flag, String value) {}

    /** It stands for the approval, which every driver must give, as it must a command. */
    static final String APPROVAL = "-f";

    /** What a driver may set beside an approval: limits that change no step, and what only matters once the impact is worse. */
    private static final Set<String> ADJUSTABLE =
            Set.of("--timeout", "--move-timeout", "--max-moving", "--parallel", "--accept", "--fail-on");

    private final List<Stored> stored;

    private StoredFlags(List<Stored> stored) {
        this.stored = stored;
    }

    /** The words to store. */
    static List<String> wordsOf(Settings settings) {
        return RollFlag.ALL.stream()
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
                RollFlag flag = RollFlag.ALL.stream()
                        .filter(each -> each.name().equals(name))
                        .findFirst()
                        .orElseThrow();
                String value = flag.kind() == RollFlag.Kind.SWITCH ? "" : words.next();
                var unused = flag.setter().apply(RollFlag.DEFAULTS, value);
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
                .filter(flag -> flag.kind() == RollFlag.Kind.COMMAND
                        && flag.values().apply(given).isEmpty())
                .map(RollFlag::name)
                .toList();
    }

    /** Takes these for the approved ones, and refuses settings that depart from them. A command or a mover may be added. */
    void requireSameAs(Settings given) {
        for (RollFlag flag : RollFlag.ALL) {
            List<String> approved = stored.stream()
                    .filter(each -> each.flag().equals(flag))
                    .map(Stored::value)
                    .toList();
            List<String> own = flag.values().apply(given);
            boolean free = flag.kind() == RollFlag.Kind.COMMAND
                    || ADJUSTABLE.contains(flag.name())
                    || (flag.name().equals("--mover-image") && approved.isEmpty());
            if (!free
                    && flag.isSetBy(given)
                    && !(flag.kind() == RollFlag.Kind.LIST ? approved.containsAll(own) : approved.equals(own))) {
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
        return keeping(each -> each.flag().kind() == RollFlag.Kind.LIST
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
}
