package io.fedctl.kube;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.zip.CRC32;

/** Reads and replaces users' files, with errors that say what is wrong in plain words. */
public final class UserFiles {
    private static final int MAX_MEBIBYTES = 512;
    private static final int MAX_BYTES = MAX_MEBIBYTES << 20;

    private static final int CHUNK = 1 << 20;

    private UserFiles() {}

    public static Source read(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new FedctlException(file + " is a folder; name a file");
            }
            long size = Files.isRegularFile(file) ? Files.size(file) : 0;
            requireWithinLimit(file.toString(), size);
            try (InputStream in = Files.newInputStream(file)) {
                return size == 0
                        ? read(file.toString(), in)
                        : new Source(file.toString(), readInChunks(in, (int) size));
            }
        } catch (IOException e) {
            throw failure("read", file, e);
        }
    }

    /** Reads a stream to its end, and leaves it open. */
    public static Source read(String name, InputStream in) {
        try {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            requireWithinLimit(name, bytes.length);
            return new Source(name, bytes);
        } catch (IOException e) {
            throw new FedctlException("cannot read " + name + ": " + e.getMessage(), e);
        }
    }

    /** Replaces a file so that, whenever the power fails, it has either all the old content or all the new. */
    public static void replace(Path file, byte[] content) throws IOException {
        Path folder = folderOf(file);
        Path draft = createDraft(file);
        try {
            try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                Channels.newOutputStream(channel).write(content);
                channel.force(true);
            }
            if (isPosix(file) && Files.exists(file)) {
                copyAccess(file, draft);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
        if (isPosix(folder)) {
            try (FileChannel entries = FileChannel.open(folder)) {
                entries.force(true);
            }
        }
    }

    /** An empty file beside another, which only its owner may read. Its name tells which file it is to replace. */
    public static Path createDraft(Path file) throws IOException {
        return Files.createTempFile(folderOf(file), draftPrefix(file), ".tmp");
    }

    /** Removes the drafts that killed processes left. The caller must hold the file's lock. */
    public static void removeAbandonedDrafts(Path file) {
        try (DirectoryStream<Path> drafts = Files.newDirectoryStream(folderOf(file), draftPrefix(file) + "*.tmp")) {
            for (Path draft : drafts) {
                Files.deleteIfExists(draft);
            }
        } catch (IOException notOursToRemove) {
            // A leftover does no harm, and must not stop a change.
        }
    }

    public static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }

    /** As {@code cannot read plan.yaml: no such file}. */
    public static FedctlException failure(String verb, Path file, IOException cause) {
        String why = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
        if (cause instanceof NoSuchFileException) {
            why = "no such file or folder";
        } else if (cause instanceof AccessDeniedException) {
            why = "permission denied";
        } else if (cause instanceof FileAlreadyExistsException e) {
            why = e.getFile() + " is in the way";
        }
        return new FedctlException("cannot " + verb + " " + file + ": " + why, cause);
    }

    private static Path folderOf(Path file) {
        return requireNonNull(file.toAbsolutePath().getParent());
    }

    /** A digest, because the file's own name may be as long as a name can be. */
    private static String draftPrefix(Path file) {
        CRC32 digest = new CRC32();
        digest.update(String.valueOf(file.getFileName()).getBytes(UTF_8));
        return ".fedctl-" + Long.toHexString(digest.getValue()) + "-";
    }

    /** Reading a large file in one call would take as much memory again, for a native buffer. */
    private static byte[] readInChunks(InputStream in, int size) throws IOException {
        byte[] bytes = new byte[size];
        for (int offset = 0; offset < size; offset += CHUNK) {
            int wanted = Math.min(CHUNK, size - offset);
            if (in.readNBytes(bytes, offset, wanted) < wanted) {
                throw new IOException("it shrank while it was read; try again");
            }
        }
        return bytes;
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException onlyRootGivesFilesAway) {
            // The new file is the writer's own, as with any editor.
        }
    }

    private static void requireWithinLimit(String name, long size) {
        if (size > MAX_BYTES) {
            throw new FedctlException(name + " is too large: the limit is " + MAX_MEBIBYTES + " MiB");
        }
    }
}
