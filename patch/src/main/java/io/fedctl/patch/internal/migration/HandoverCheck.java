package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Role;
import io.fedctl.api.report.Terms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.internal.MoveRules;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** Whether this account and this Karmada let fedctl move the workloads itself, and what is left if not. */
record HandoverCheck(RunContext context, MoveOptions options) {
    /** The method to use. It refuses where Karmada's own eviction would do what the user has not agreed to. */
    Terms.Method method(List<Ref> clusters, Collection<Binding> bindings) {
        Set<String> names = clusters.stream().map(Ref::name).collect(toSet());
        List<Binding> there = bindings.stream()
                .filter(each -> !Collections.disjoint(each.whereabouts(), names))
                .toList();
        String obstacle = new BindingWriter(context).obstacle(there).orElse(null);
        // An account that may not even cordon is told that, and not of a fallback that it cannot use either.
        if (obstacle == null || !mayPatch(clusters.get(0))) {
            return Terms.Method.HANDOVER;
        }
        if (MoveRules.needsHandover(options)) {
            throw new FedctlException(obstacle + ", and only a handover can select, wait or call a command");
        }
        List<Binding> data = there.stream()
                .filter(each -> each.role().holdsData()
                        && !Collections.disjoint(each.placement().keySet(), names))
                .toList();
        boolean volumesOnly = data.stream().allMatch(each -> each.role() == Role.VOLUME);
        if (!data.isEmpty() && !(volumesOnly && options.deleteClaims())) {
            throw new FedctlException(obstacle + ", and Karmada's own eviction may delete "
                    + Words.some(data.stream().map(Binding::id).toList()) + "; pass "
                    + (volumesOnly ? "--delete-claims or " : "") + "--method taint to accept that");
        }
        context.listener()
                .warning(
                        "falling back to --method taint, which needs Karmada's eviction, deletes volume claims, and does not wait for ever for a replacement: "
                                + obstacle);
        return Terms.Method.TAINT;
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
