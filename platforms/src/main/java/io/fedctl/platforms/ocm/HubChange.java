package io.fedctl.platforms.ocm;

import io.fedctl.api.edit.Change;
import io.fedctl.api.resource.Resource;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A hub's clusters before and after a change.
 *
 * @param written the clusters that the change updates
 */
record HubChange(Hub before, Hub after, Bounds written, OcmClusterSets sets, Instant now) {
    static HubChange of(
            List<Resource> clusters, Stream<String> decided, List<Change> changes, OcmClusterSets sets, Instant now) {
        Hub before = Hub.of(
                Stream.concat(clusters.stream(), changes.stream().map(Change::before))
                        .toList(),
                decided);
        Hub after = before.with(changes.stream().map(Change::after).toList());
        List<String> written = changes.stream()
                .filter(Change::needsWrite)
                .map(change -> change.after().name())
                .toList();
        return new HubChange(before, after, after.numbers(written), sets, now);
    }

    /** The controller does not wait for the last of several writes, so it may see any of them without the others. */
    boolean isGradual() {
        return written.certain().cardinality() > 1;
    }
}
