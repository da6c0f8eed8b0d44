package io.fedctl.patch.history;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Origin;
import io.fedctl.api.report.Report;
import io.fedctl.kube.Environment;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Tells which run the user made last, or that this cannot be told. The newest ID is not always that run's: the clock
 * may have stepped back, and a run may have gone unrecorded. So the order of runs is kept too, and so is a gap.
 */
public record LastRun(Environment environment) {
    /** Notes that a run has just got its entry in the history. */
    public void recorded(String id, Origin fleet) {
        try {
            for (Path mark : gapMarks(fleet)) {
                if (Files.exists(mark)) {
                    Files.delete(mark);
                }
            }
            Files.writeString(order(), id + "\n", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException unwritable) {
            // A mark that stays makes undo ask for an ID, and a run that is not in the order is judged by its time.
        }
    }

    /** Notes, outside the history, that a run is missing from it. */
    public void unrecorded(Origin fleet) {
        for (Path mark : gapMarks(fleet)) {
            try {
                Files.createDirectories(requireNonNull(mark.getParent()));
                Files.createFile(mark);
                return;
            } catch (IOException unwritable) {
                // The next place may do.
            }
        }
    }

    /** The latest run that passes a test; empty if none does. It fails rather than give an older one. */
    public Optional<Report> find(Origin fleet, Predicate<Report> test, Instant now) {
        if (gapMarks(fleet).stream().anyMatch(Files::exists)) {
            throw inDoubt("your last run on " + fleet + " could not be recorded");
        }
        History history = History.of(environment);
        List<String> ids = history.ids();
        Optional<Report> newest =
                ids.stream().map(id -> read(history, id)).filter(test).findFirst();
        if (newest.isPresent()) {
            String id = newest.get().id();
            List<String> order = readOrder();
            int place = order.indexOf(id);
            boolean steppedBack = place < 0
                    ? newest.get().time().isAfter(now)
                    : order.subList(place + 1, order.size()).stream()
                            .filter(later -> later.compareTo(id) < 0 && ids.contains(later))
                            .anyMatch(later -> test.test(read(history, later)));
            if (steppedBack) {
                throw inDoubt("the clock has stepped back since run " + id);
            }
        }
        return newest;
    }

    private static Report read(History history, String id) {
        try {
            return history.get(id);
        } catch (FedctlException e) {
            throw inDoubt("the history entry " + id + " is damaged (" + e.getMessage() + ")");
        }
    }

    private static FedctlException inDoubt(String why) {
        return new FedctlException(
                "cannot tell which run was your last, because " + why + "; name the run by an ID from fedctl history");
    }

    private List<String> readOrder() {
        try {
            return Files.readAllLines(order(), StandardCharsets.ISO_8859_1);
        } catch (IOException none) {
            return List.of();
        }
    }

    private Path order() {
        return Folders.state(environment).resolve("order");
    }

    private List<Path> gapMarks(Origin fleet) {
        String whose = environment.home() + " " + (fleet.file().isEmpty() ? fleet.server() : fleet.file());
        String name = "fedctl-unrecorded-" + Integer.toHexString(whose.hashCode());
        return List.of(
                Folders.cache(environment).resolve(name),
                Folders.temporary(environment).resolve(name));
    }
}
