package io.fedctl.patch.controller;

import io.fedctl.api.edit.Result;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainOperation;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a drain leaves on one cluster that bears on its taint or its result.
 *
 * @param leftOut by {@code --only} or {@code --skip}
 * @param leftRunning by {@code preserveResourcesOnDeletion}
 * @param placed whether something stays placed there that the drain's taint would evict
 */
record Remains(List<Workload.Id> leftOut, List<Workload.Id> leftRunning, boolean placed) {
    static Remains of(DrainOperation drain, RecordedOptions.Method method, String cluster, FleetState state) {
        return new Remains(
                drain.leftOut(cluster, state).stream().map(Binding::id).toList(),
                drain.leftRunning(cluster, state).stream().map(Binding::id).toList(),
                method == RecordedOptions.Method.HANDOVER && drain.mustNotEvict(cluster, state));
    }

    boolean allowsEviction() {
        return leftOut.isEmpty() && !placed;
    }

    Result result() {
        return leftOut.isEmpty() && leftRunning.isEmpty() ? Result.DRAINED : Result.PARTLY_DRAINED;
    }

    /** With the Pods that were left running earlier in the same turn, of which a retirement keeps no record. */
    Remains after(Remains earlier) {
        return new Remains(
                leftOut,
                Stream.concat(earlier.leftRunning.stream(), leftRunning.stream())
                        .distinct()
                        .toList(),
                placed);
    }

    Stream<String> remarks(Resource cluster) {
        return Stream.concat(
                leftOut.isEmpty()
                        ? Stream.empty()
                        : Stream.of(DrainWatch.remark(cluster, new Cause.LeftOut(), leftOut)),
                leftRunning.isEmpty()
                        ? Stream.empty()
                        : Stream.of(DrainWatch.remark(cluster, new Cause.LeftRunning(), leftRunning)));
    }
}
