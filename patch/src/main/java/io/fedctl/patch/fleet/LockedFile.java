package io.fedctl.patch.fleet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Source;
import io.fedctl.kube.UserFiles;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A file that no other fedctl changes until this is closed. */
final class LockedFile implements AutoCloseable {
    /** A process loses its lock when it closes any channel on the file, so its own threads must take turns too. */
    private static final Set<Path> HELD_HERE = ConcurrentHashMap.newKeySet();

    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final Duration PAUSE = Duration.ofMillis(20);

    private final Path path;
    private final FileChannel channel;

    private LockedFile(Path path, FileChannel channel) {
        this.path = path;
        this.channel = channel;
    }

    static LockedFile acquire(Path file, Cancellation cancellation) {
        try {
            Path path = file.toRealPath();
            if (!Files.isRegularFile(path)) {
                throw new FedctlException("--in-place needs a regular file, and " + file + " is not one");
            }
            for (Deadline deadline = Deadline.after(PATIENCE); !deadline.hasPassed(); cancellation.sleep(PAUSE)) {
                LockedFile locked = HELD_HERE.add(path) ? tryLock(path) : null;
                if (locked != null) {
                    UserFiles.removeAbandonedDrafts(path);
                    return locked;
                }
            }
            throw new FedctlException(file + " has been locked by another fedctl for " + Durations.format(PATIENCE)
                    + "; try again when that one is done");
        } catch (IOException e) {
            throw UserFiles.failure("change", file, e);
        }
    }

    /** The last holder may have put a new file at the path, and then the lock is on one that nobody reads any more. */
    private static @Nullable LockedFile tryLock(Path path) throws IOException {
        FileChannel channel = null;
        boolean held = false;
        try {
            List<Object> identity = identity(path);
            channel = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
            held = channel.tryLock() != null && identity.equals(identity(path));
            return held ? new LockedFile(path, channel) : null;
        } finally {
            if (!held) {
                release(path, channel);
            }
        }
    }

    private static List<Object> identity(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        return List.of(String.valueOf(attributes.fileKey()), attributes.lastModifiedTime(), attributes.size());
    }

    Path path() {
        return path;
    }

    Source read(String name) {
        return UserFiles.read(name, Channels.newInputStream(channel));
    }

    @Override
    public void close() {
        try {
            release(path, channel);
        } catch (IOException e) {
            throw UserFiles.failure("unlock", path, e);
        }
    }

    private static void release(Path path, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD_HERE.remove(path);
        }
    }
}
