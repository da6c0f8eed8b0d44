package io.fedctl.cli.flags;

import io.fedctl.patch.history.Archive;
import java.time.Instant;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that narrow a list of past runs. */
public final class HistoryFilter {
    @Option(
            names = "--cluster",
            order = 1,
            paramLabel = "NAME",
            description = "Only the runs on the cluster, or other object, of this name, or through it with --member.")
    @Nullable
    String cluster;

    @Option(
            names = "--since",
            order = 2,
            paramLabel = "D",
            description = "Only the runs of the last 24h, 7d and so on.")
    @Nullable
    String since;

    @Option(names = "--limit", order = 3, paramLabel = "N", description = "At most this many runs.")
    int limit = Integer.MAX_VALUE;

    public boolean isGiven() {
        return cluster != null || since != null || limit != Integer.MAX_VALUE;
    }

    /**
     * The runs that pass, the newest first.
     *
     * @param context the only one whose runs count; empty for all
     * @param parallel whether they may be read in parallel, where all of them are wanted
     */
    public Stream<Archive.Listed> runs(Archive archive, String context, Instant now, boolean parallel) {
        int most = MoveFlags.atLeastOne("--limit", limit);
        Instant oldest = since == null ? Instant.EPOCH : now.minus(FlagValues.duration("--since", since));
        Stream<Archive.Listed> runs = archive.since(oldest, cluster == null ? Set.of() : Set.of(cluster));
        // A colleague's name for the context says nothing here: all of the team's runs are of the chosen one.
        return (parallel && most == Integer.MAX_VALUE ? runs.parallel() : runs)
                .filter(run -> run.shared()
                        || context.isEmpty()
                        || run.outline().origin().context().equals(context))
                .limit(most);
    }
}
