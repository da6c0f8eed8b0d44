package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Toleration;
import io.fedctl.api.text.Durations;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.List;

/** Waits for a Karmada policy's tolerations to reach its bindings. Until then, a taint would still evict them. */
public record TolerationWait(RunContext context) {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** Warns of the bindings that lag behind. It never fails, as the policy has been written. */
    public void until(Resource policy) {
        if (!PolicyRef.isPolicy(policy) || PolicyRef.isLazy(policy)) {
            return;
        }

        try (Fleet.Watch watch = context.fleet().watch(Binding.TYPES)) {
            if (!new StableWait(context.clock(), Duration.ZERO)
                    .await(
                            watch,
                            Deadline.after(PATIENCE),
                            () -> lagging(policy, watch).isEmpty())) {
                context.listener()
                        .warning("after " + Durations.format(PATIENCE) + ", the tolerations of " + policy
                                + " have not reached the bindings of " + Words.some(lagging(policy, watch))
                                + "; a taint acts on those as it did before");
            }
        } catch (FedctlException e) {
            context.listener()
                    .warning("could not check that the tolerations have reached the bindings: " + e.getMessage());
        }
    }

    private static List<Workload.Id> lagging(Resource policy, Inventory fleet) {
        List<Toleration> wanted = policy.tolerations(Karmada.TOLERATIONS);
        return Binding.all(fleet)
                .filter(binding -> PolicyRef.claims(policy, binding)
                        && !binding.appliedTolerations().equals(wanted))
                .map(Binding::id)
                .toList();
    }
}
