package io.fedctl.patch.controller;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.run.RunContext;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Whether this account and this Karmada let fedctl move the workloads itself. */
record HandoverCheck(RunContext context) {
    /** Fails if they do not. Karmada's own eviction guards nothing, so a drain never turns to it unasked. */
    void require(List<Ref> clusters, Collection<Binding> bindings) {
        Set<String> names = clusters.stream().map(Ref::name).collect(toSet());
        List<Binding> there = bindings.stream()
                .filter(each -> !Collections.disjoint(each.whereabouts(), names))
                .toList();
        // An account that may not even cordon is told that.
        new BindingWriter(context)
                .obstacle(there)
                .filter(obstacle -> mayPatch(clusters.get(0)))
                .ifPresent(obstacle -> {
                    throw new FedctlException(
                            "cannot move workloads: " + obstacle
                                    + "; nothing was written. Use an account with the operator role, or pass --method taint to leave the moves to Karmada's eviction");
                });
    }

    private boolean mayPatch(Ref cluster) {
        try {
            context.fleet().patch(cluster, Json.object(), true);
            return true;
        } catch (ApiException e) {
            return e.kind() != ApiException.Kind.REFUSED;
        }
    }
}
