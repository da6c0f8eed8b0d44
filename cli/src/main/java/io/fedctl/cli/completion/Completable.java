package io.fedctl.cli.completion;

import io.fedctl.cli.flags.FleetFlags;
import io.fedctl.cli.view.Format;
import java.util.List;
import java.util.stream.Stream;

/** What completion asks of a command whose arguments so far have been parsed. */
public interface Completable {
    FleetFlags fleetFlags();

    /** What the next argument could be. */
    Stream<String> suggest(Suggestions suggestions);

    /** The formats that {@code -o} takes. */
    List<Format> formats();

    
}
