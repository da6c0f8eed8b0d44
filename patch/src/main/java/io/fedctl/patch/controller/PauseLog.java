package io.fedctl.patch.controller;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.DataCopy;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest that a run has heard of each stop of a workload. It keeps the Report's {@code copies}. */
final class PauseLog {
    private record Stop(Workload.Id workload, Instant since) {}

    private final Map<Stop, DataCopy> copies = new LinkedHashMap<>();

    /** Says whether it is news, which has to be stored at once: after a kill, nothing else tells of a pause that has ended. */
    synchronized boolean add(DataCopy copy) {
        return !copy.equals(copies.put(new Stop(copy.workload(), copy.stopped()), copy));
    }

    synchronized List<DataCopy> copies() {
        return List.copyOf(copies.values());
    }
}
