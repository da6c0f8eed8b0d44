package io.fedctl.patch.history;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.report.ReportJson;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with one file for each run, readable by its owner only. File names sort by time. */
public final class History {
    private static final String SUFFIX = ".json";
    private static final Pattern ID = Pattern.compile("([0-9]{8}T[0-9]{6}Z)-([0-9a-f]{4})");
    private static final long TICKS_A_SECOND = 0x10000;
    private static final Duration TICK =
            Duration.ofSeconds(1).dividedBy(TICKS_A_SECOND).plusNanos(1);

    private final Path folder;

    private History(Path folder) {
        this.folder = folder;
    }

    /** The user's history, under {@code $XDG_STATE_HOME/fedctl}. */
    public static History of(Environment environment) {
        return new History(Folders.history(environment));
    }

    /** The id of a run at this time: the second in UTC, and its fraction in hexadecimal. */
    public static String idAt(Instant time) {
        String second =
                time.truncatedTo(ChronoUnit.SECONDS).toString().replace("-", "").replace(":", "");
        return second + "-"
                + HexFormat.of()
                        .toHexDigits(time.getLong(ChronoField.NANO_OF_SECOND) * TICKS_A_SECOND / 1_000_000_000, 4);
    }

    /** The first moment that has this ID. Anyone may have edited it, so it never reaches a file name as it is. */
    public static Optional<Instant> timeOf(String id) {
        Matcher parts = ID.matcher(id);
        if (!parts.matches()) {
            return Optional.empty();
        }
        try {
            Instant second = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmssX").parse(parts.group(1), Instant::from);
            long ticks = Long.parseLong(parts.group(2), 16);
            return Optional.of(second.plusNanos(ticks * 1_000_000_000 / TICKS_A_SECOND + 1));
        } catch (DateTimeParseException damaged) {
            return Optional.empty();
        }
    }

    /** Claims an id that no other run has, at or just after a time. */
    public String reserve(Instant time) {
        try {
            Files.createDirectories(folder, ownerOnly("rwx------"));
            for (Instant candidate = time; ; candidate = candidate.plus(TICK)) {
                if (claim(idAt(candidate))) {
                    return idAt(candidate);
                }
            }
        } catch (IOException e) {
            throw UserFiles.failure("write", folder, e);
        }
    }

    /** Stores a report under its reserved id, in place of what was there. It is on disk when this returns. */
    public void save(Report report) {
        try {
            UserFiles.replace(file(report.id()), Json.bytes(ReportJson.toJson(report)));
        } catch (IOException e) {
            release(report.id());
            throw UserFiles.failure("write", folder, e);
        }
    }

    /** Gives up a reserved id, unless a report is stored under it. */
    public void release(String id) {
        File entry = file(id).toFile();
        if (ID.matcher(id).matches() && entry.length() == 0) {
            var unused = entry.delete();
        }
    }

    public Report get(String id) {
        if (!ID.matcher(id).matches() || !Files.exists(file(id))) {
            throw new FedctlException("the history has no run " + Words.quote(id) + "; fedctl history lists them");
        }
        return ReportJson.read(UserFiles.read(file(id)))
                .orElseThrow(() -> new FedctlException(file(id) + " is not a Report"));
    }

    /** The runs since a time, the newest first. Each is read only when it is reached, and a damaged one is passed over. */
    public Stream<Report> since(Instant oldest, Consumer<String> warnings) {
        String first = idAt(oldest);
        return ids().stream().filter(id -> id.compareTo(first) >= 0).flatMap(id -> {
            try {
                return Stream.of(get(id));
            } catch (FedctlException e) {
                // An empty file is an id that was claimed by a run that has not written anything.
                if (file(id).toFile().length() > 0) {
                    warnings.accept("skipping the damaged history entry " + id + ": " + e.getMessage());
                }
                return Stream.empty();
            }
        });
    }

    /** The ids of all runs, the newest first. */
    public List<String> ids() {
        try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(SUFFIX))
                    .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                    .filter(ID.asMatchPredicate())
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (IOException e) {
            throw UserFiles.failure("read", folder, e);
        }
    }

    private boolean claim(String id) throws IOException {
        try {
            Files.createFile(file(id), ownerOnly("rw-------"));
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }

    private FileAttribute<?>[] ownerOnly(String permissions) {
        return UserFiles.isPosix(folder)
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    private Path file(String id) {
        return folder.resolve(id + SUFFIX);
    }
}
