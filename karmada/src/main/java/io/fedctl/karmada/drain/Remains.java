package io.fedctl.karmada.drain;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.MoveRequest;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a drain leaves on one cluster that bears on its taint or its result.
 *
 * @param leftOut by {@code --only} or {@code --skip}
 * @param leftRunning by {@code preserveResourcesOnDeletion}
 * @param placed whether something stays placed there that the drain's taint would evict
 */
record Remains(List<Workload.Id> leftOut, List<Workload.Id> leftRunning, boolean placed) {
    /** By cluster. */
    static Map<String, Remains> of(DrainOperation drain, MoveRequest request, FleetState state) {
        Map<String, Remains> remains = new HashMap<>();
        for (String cluster : drain.clusters()) {
            List<Workload.Id> leftOut = idsOf(drain.leftOut(cluster, state));
            List<Workload.Id> leftRunning = idsOf(drain.leftRunning(cluster, state));
            boolean placed = !request.evicts() && drain.mustNotEvict(cluster, state);
            remains.put(cluster, new Remains(leftOut, leftRunning, placed));
        }
        return remains;
    }

    private static List<Workload.Id> idsOf(Collection<Binding> bindings) {
        return bindings.stream().map(Binding::id).toList();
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

    /** The edit that ends the handover. It never sets the cordon again, whose note may be a colleague's by now. */
    Edit seal(TaintAttribution attribution) {
        Cordon taint = new Cordon.ByTaint(Cluster.TAINT_RULES, Cluster.DRAIN, null);
        return cluster -> {
            if (!Karmada.CORDON.isOn(cluster)) {
                throw new FedctlException(new Cause.Uncordoned(cluster.name()).text());
            }
            Change change = allowsEviction()
                    ? taint.on(attribution).apply(cluster)
                    : placed ? taint.off().apply(cluster) : Change.of(cluster, cluster, Result.UNCHANGED);
            return change.needsWrite() ? change.withResult(Result.TAINTED) : change;
        };
    }

    List<String> remarks(String cluster) {
        return Stream.concat(
                        EvictionWait.remark(cluster, new Cause.LeftOut(), leftOut).stream(),
                        EvictionWait.remark(cluster, new Cause.LeftRunning(), leftRunning).stream())
                .toList();
    }
}
