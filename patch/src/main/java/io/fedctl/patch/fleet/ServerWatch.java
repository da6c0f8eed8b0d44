package io.fedctl.patch.fleet;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.kube.watch.ListWatchCache;
import io.fedctl.patch.Deadline;
import java.util.List;
import java.util.Optional;

/** The view of a server that its watches keep up to date. */
record ServerWatch(ListWatchCache cache) implements Fleet.Watch {
    @Override
    public List<Resource> list(ResourceType type) {
        return cache.list(type);
    }

    @Override
    public boolean awaitChange(Deadline deadline) {
        if (deadline.hasPassed()) {
            return false;
        }
        cache.awaitChange(deadline.remaining());
        return true;
    }

    @Override
    public Optional<String> whyStale() {
        return cache.whyStale();
    }

    @Override
    public void close() {
        cache.close();
    }
}
