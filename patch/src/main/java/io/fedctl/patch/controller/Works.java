package io.fedctl.patch.controller;

import io.fedctl.api.resource.Query;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Work;
import io.fedctl.patch.run.RunContext;
import java.util.List;

/** Karmada's Works: a copy runs in a member for as long as its Work is there, whatever the binding says. */
final class Works {
    private final RunContext context;
    private boolean readable = true;

    Works(RunContext context) {
        this.context = context;
    }

    /** The workloads that are still on a cluster although their bindings have let go of it. */
    List<String> lingering(String cluster, FleetState state) {
        return !readable
                ? reported(cluster, state)
                : context.fleet()
                        .read(Query.list(Work.TYPE, Work.namespaceFor(cluster)))
                        .match(
                                works -> works.stream()
                                        .flatMap(work -> new Work(work).binding().stream())
                                        .filter(key -> state.binding(key)
                                                .filter(binding ->
                                                        binding.whereabouts().contains(cluster))
                                                .isEmpty())
                                        .map(key -> state.binding(key)
                                                .map(binding -> binding.id().toString())
                                                .orElse("binding " + key))
                                        .toList(),
                                List::of,
                                failure -> {
                                    readable = !failure.isLasting();
                                    return readable ? List.of("(unknown: " + failure + ")") : reported(cluster, state);
                                });
    }

    /** A binding reports a copy until its Work is gone, which must do for an account that may not read Works. */
    private static List<String> reported(String cluster, FleetState state) {
        return state.bindings().stream()
                .filter(binding -> binding.terminatingCopies().contains(cluster))
                .map(binding -> binding.id().toString())
                .toList();
    }
}
