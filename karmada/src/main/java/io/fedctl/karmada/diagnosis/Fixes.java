package io.fedctl.karmada.diagnosis;

import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.SuggestedRestore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The command lines that answers suggest. */
final class Fixes {
    private Fixes() {}

    static String fedctl(String verb, List<String> arguments) {
        return "fedctl " + verb + " " + Words.shell(arguments);
    }

    static String fedctl(String verb, Collection<String> arguments, Stream<String> more) {
        return fedctl(verb, Stream.concat(arguments.stream(), more).toList());
    }

    /** What to do about a run that has not ended: wait for it while it lives, and otherwise go on with it. */
    static String goingOn(OperationRecord record, String cluster, Instant now) {
        // A cluster where something is left out never counts as drained.
        boolean empties = record.operation() == Move.Direction.DRAIN
                && record.only().isEmpty()
                && record.skip().isEmpty();
        return record.looksAlive(now)
                ? fedctl("wait clusters", List.of(cluster, empties ? "--for=drained" : "--for=healthy"))
                : fedctl(record.operation().toString(), record.arguments(cluster));
    }

    static String restore(String cluster, FleetState state) {
        return SuggestedRestore.of(cluster, state).toString();
    }

    static String awaitReady(String cluster) {
        return fedctl("wait clusters", List.of(cluster, "--for=ready"));
    }

    static String why(Workload.Id workload) {
        return fedctl("why", arguments(workload));
    }

    /** Shows a copy with its events, as the member has it. */
    static String describe(Workload.Id workload, String cluster) {
        return "karmadactl describe " + Words.shell(arguments(workload)) + " --operation-scope members --cluster "
                + Words.shell(List.of(cluster));
    }

    /**
     * Takes these taints off a cluster.
     *
     * @param restoring whether the workload must then be brought back, since Karmada will not
     */
    static String opening(String cluster, List<Taint> taints, boolean restoring, FleetState state) {
        List<String> foreign = taints.stream()
                .filter(taint -> !Cluster.CORDON.sameKeyAndEffect(taint) && !Cluster.DRAIN.sameKeyAndEffect(taint))
                .map(taint -> taint.key() + ":" + taint.effect().name() + "-")
                .toList();
        List<String> steps = new ArrayList<>();
        if (!foreign.isEmpty()) {
            steps.add(fedctl("taint clusters", List.of(cluster), foreign.stream()));
        }
        if (restoring || foreign.size() < taints.size()) {
            steps.add(restoring ? restore(cluster, state) : fedctl("uncordon", List.of(cluster)));
        }
        return String.join(" && ", steps);
    }

    private static List<String> arguments(Workload.Id workload) {
        String name = workload.kind().toLowerCase(Locale.ROOT) + "/" + workload.name();
        return workload.namespace().isEmpty() ? List.of(name) : List.of(name, "-n", workload.namespace());
    }
}
