package io.fedctl.patch.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The user's history and the team's, read as one. A run that is in both is read from the user's, unless a
 * colleague has finished it since, as happens to a roll.
 *
 * @param team null if no history namespace is set
 */
public record Archive(Environment environment, @Nullable TeamHistory team, Consumer<String> warnings)
        implements AutoCloseable {
    /** A smaller entry is read whole, so that a list warns of damage anywhere in it. */
    private static final int LARGE_FILE = 32 << 10;

    /**
     * A run in a list.
     *
     * @param outline has at least who ran what, when, and each object's result
     * @param whole reads the rest; empty, with a warning, if that is damaged
     * @param shared whether it is in the team's history
     */
    public record Listed(Report outline, Supplier<Optional<Report>> whole, boolean shared) {}

    /** A run as it was stored. */
    public Report get(String id) {
        return get(id, TeamHistory::read);
    }

    /** A run, to be held against the fleet. */
    public Report getAsMadeHere(String id) {
        return get(id, TeamHistory::readAsMadeHere);
    }

    /**
     * The runs since a time, the newest first. Each is read only when it is reached, and a damaged one is passed over.
     *
     * @param names only the runs on an object with one of these; empty for all
     */
    public Stream<Listed> since(Instant oldest, Set<String> names) {
        return since(oldest, names, TeamHistory::read);
    }

    /** As {@link #since}, for runs to be held against the fleet. */
    public Stream<Report> asMadeHereSince(Instant oldest, Set<String> names) {
        return since(oldest, names, TeamHistory::readAsMadeHere).flatMap(run -> run.whole().get().stream());
    }

    public LastRun lastRun() {
        return new LastRun(environment);
    }

    @Override
    public void close() {
        if (team != null) {
            team.close();
        }
    }

    private Report get(String id, BiFunction<TeamHistory, StoredRun, Report> reader) {
        Report own;
        try {
            own = History.of(environment).get(id);
        } catch (FedctlException notOurs) {
            if (team == null) {
                throw notOurs;
            }
            return reader.apply(team, team.run(id).orElseThrow(() -> notOurs));
        }
        StoredRun shared = own.succeeded()
                ? null
                : sharedRuns(Outlines.namesIn(own).limit(1).collect(toSet())).get(id);
        return isFinishedBy(shared, own) ? reader.apply(requireNonNull(team), requireNonNull(shared)) : own;
    }

    private boolean isFinishedBy(@Nullable StoredRun shared, Report own) {
        return shared != null
                && !own.succeeded()
                && unlessDamaged(own.id(), shared::outline)
                        .filter(Report::succeeded)
                        .isPresent();
    }

    private Stream<Listed> since(Instant oldest, Set<String> names, BiFunction<TeamHistory, StoredRun, Report> reader) {
        Set<String> own = Set.copyOf(History.of(environment).ids());
        Map<String, StoredRun> shared = sharedRuns(names);
        String first = History.idAt(oldest);
        List<String> ids = Stream.concat(own.stream(), shared.keySet().stream())
                .filter(id -> id.compareTo(first) >= 0)
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        return ids.stream()
                .flatMap(id -> listed(id, own.contains(id), shared.get(id), reader).stream())
                .filter(run ->
                        names.isEmpty() || Outlines.namesIn(run.outline()).anyMatch(names::contains));
    }

    private Optional<Listed> listed(
            String id, boolean isOwn, @Nullable StoredRun shared, BiFunction<TeamHistory, StoredRun, Report> reader) {
        Optional<Listed> own = isOwn ? ownRun(id, shared != null) : Optional.empty();
        if (shared == null
                || (own.isPresent() && !isFinishedBy(shared, own.get().outline()))) {
            return own;
        }
        Supplier<Optional<Report>> whole = () -> unlessDamaged(id, () -> reader.apply(requireNonNull(team), shared));
        return unlessDamaged(id, shared::outline).map(outline -> new Listed(outline, whole, true));
    }

    private Optional<Listed> ownRun(String id, boolean shared) {
        Path file = Folders.history(environment).resolve(id + ".json");
        long size = file.toFile().length();
        if (size == 0) {
            // The ID was claimed by a run that has not written anything.
            return Optional.empty();
        }
        Supplier<Report> whole = () -> History.of(environment).get(id);
        if (size <= LARGE_FILE) {
            return unlessDamaged(id, whole).map(report -> new Listed(report, () -> Optional.of(report), shared));
        }
        return unlessDamaged(id, () -> Outlines.read(file).orElseGet(whole))
                .map(outline -> new Listed(outline, () -> unlessDamaged(id, whole), shared));
    }

    private Map<String, StoredRun> sharedRuns(Set<String> names) {
        try {
            return team == null ? Map.of() : team.runs(names);
        } catch (CancelledException e) {
            throw e;
        } catch (FedctlException e) {
            warnings.accept("only your own runs are known, because " + team + " cannot be read: " + e.getMessage());
            return Map.of();
        }
    }

    private Optional<Report> unlessDamaged(String id, Supplier<Report> read) {
        try {
            return Optional.of(read.get());
        } catch (CancelledException e) {
            throw e;
        } catch (FedctlException e) {
            warnings.accept("skipping the damaged history entry " + id + ": " + e.getMessage());
            return Optional.empty();
        }
    }
}
