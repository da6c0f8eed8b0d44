package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Replays the server's log, a little late. One that has died in silence shows nothing more, and does not say so. */
final class LaggingWatch implements Fleet.Watch {
    /** Those of the real watch, which hands changes on in batches. */
    private static final long SHORTEST_WAIT = 100;

    private static final long LONGEST_WAIT = 2000;

    private final Simulation simulation;
    private final VirtualProcess process;
    private final Timeline time;
    private final List<ApiServer.Change> log;
    private final SortedMap<String, JsonNode> view;
    private final long lag;
    private final boolean dead;
    private int position;
    private int announced;

    LaggingWatch(Simulation simulation, VirtualProcess process, boolean dead) {
        this.simulation = simulation;
        this.process = process;
        this.time = simulation.world.time;
        this.log = simulation.world.server.log;
        this.view = new TreeMap<>(simulation.world.server.objects);
        this.lag = simulation.world.lag() / 2;
        this.dead = dead;
        this.position = log.size();
        this.announced = position;
    }

    @Override
    public List<Resource> list(ResourceType type) {
        process.requireAlive();
        catchUp();
        return simulation.list(view, type).toList();
    }

    @Override
    public boolean awaitChange(Deadline deadline) {
        if (deadline.hasPassed()) {
            return false;
        }
        long start = time.now();
        long most = Math.min(LONGEST_WAIT, VirtualProcess.millis(deadline.remaining()));
        process.await(most, process.cancellation, () -> !dead && announced < log.size());
        long arrives = !dead && announced < log.size() ? log.get(announced).time() + lag : start;
        long end = Math.max(start + SHORTEST_WAIT, Math.min(start + most, arrives));
        process.await(Math.max(0, end - time.now()), process.cancellation, () -> false);
        catchUp();
        announced = position;
        return true;
    }

    @Override
    public Optional<String> whyStale() {
        return Optional.empty();
    }

    @Override
    public void close() {}

    private void catchUp() {
        while (!dead && position < log.size() && log.get(position).time() + lag <= time.now()) {
            ApiServer.Change change = log.get(position++);
            view.compute(change.path(), (path, old) -> change.after().isMissingNode() ? null : change.after());
        }
    }
}
