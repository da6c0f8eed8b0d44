package io.fedctl.patch.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** The temporary files from which a file is replaced. Their names tell which file they are for. */
public final class Drafts {
    private static final String SUFFIX = ".tmp";

    private Drafts() {}

    /** An empty file beside another, which only its owner may read. */
    public static Path create(Path file) throws IOException {
        return Files.createTempFile(folder(file), prefix(file), SUFFIX);
    }

    /** Removes the drafts that killed processes left. The caller must hold the file's lock. */
    public static void removeAbandoned(Path file) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folder(file), prefix(file) + "*" + SUFFIX)) {
            for (Path draft : drafts) {
                Files.deleteIfExists(draft);
            }
        } catch (IOException notOursToRemove) {
            // A leftover does no harm, and must not stop a change.
        }
    }

    private static Path folder(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** A digest, because the file's own name may be as long as a name can be. */
    private static String prefix(Path file) {
        CRC32 digest = new CRC32();
        digest.update(String.valueOf(file.getFileName()).getBytes(UTF_8));
        return ".fedctl-" + Long.toHexString(digest.getValue()) + "-";
    }
}
