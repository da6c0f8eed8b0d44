package io.fedctl.patch.internal.migration;

import io.fedctl.api.internal.karmada.model.FleetState;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Inventory;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import java.util.List;

/** Karmada's Works: a copy runs in a member for as long as its Work is there, whatever the binding says. */
final class Works {
    private final RunContext context;
    private boolean readable = true;

    Works(RunContext context) {
        this.context = context;
    }

    /** The workloads whose Works are still on a cluster although their bindings have let go of it. */
    List<String> lingering(String cluster, FleetState state) {
        try {
            return !readable
                    ? List.of()
                    : context.fleet().listIn(Work.TYPE, Work.namespaceFor(cluster)).stream()
                            .flatMap(work -> new Work(work).binding().stream())
                            .filter(key -> state.binding(key)
                                    .filter(binding -> binding.whereabouts().contains(cluster))
                                    .isEmpty())
                            .map(key -> state.binding(key)
                                    .map(binding -> binding.id().toString())
                                    .orElse("binding " + key))
                            .toList();
        } catch (Inventory.MissingTypeException none) {
            readable = false;
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.REFUSED) {
                return List.of("(unknown: " + e.getMessage() + ")");
            }
            readable = false;
            context.listener()
                    .warning("the Works may not be read, so old copies may still be shutting down: " + e.getMessage());
        }
        return List.of();
    }
}
