package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Cause;
import io.fedctl.api.internal.karmada.model.ClaimTemplates;
import io.fedctl.api.internal.karmada.model.Placement;
import io.fedctl.api.internal.karmada.model.Work;
import java.util.Optional;

/** The volumes that a StatefulSet makes for itself. Its retention policy may delete them with a copy, or with a replica. */
final class OwnVolumes {
    private OwnVolumes() {}

    /** What stands in the way of leaving a binding with just the target's copies; empty if no volume goes, or they may. */
    static Optional<Step> guard(Pass pass, Binding binding, Placement target) {
        if (pass.limits().deleteClaims() || !binding.id().kind().equals(ClaimTemplates.STATEFUL_SET.kind())) {
            return Optional.empty();
        }
        Placement copies = Copies.own(binding);
        return copies.clusters().stream()
                .filter(cluster -> copies.exceeds(target, cluster))
                .flatMap(cluster -> pass
                        .judge(
                                new Probe.WorkOf(binding.key(), cluster),
                                works -> works.stream()
                                        .map(work -> ClaimTemplates.of(new Work(work).manifest()))
                                        .filter(claims -> !claims.names().isEmpty()
                                                && (target.has(cluster)
                                                        ? claims.goWithReplicas()
                                                        : claims.goWithIt() && !binding.preservesResources()))
                                        .findFirst()
                                        .map(claims -> Cause.Type.WOULD_DELETE_VOLUMES.of(cluster)),
                                Optional::empty)
                        .stream())
                .findFirst()
                .map(why -> why.is(Cause.Type.WOULD_DELETE_VOLUMES) ? new Step.Blocked(why) : new Step.Wait(why));
    }
}
