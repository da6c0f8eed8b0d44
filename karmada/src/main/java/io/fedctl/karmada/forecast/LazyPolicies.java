package io.fedctl.karmada.forecast;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.PolicyRef;
import java.util.List;

/** Says where a toleration would not take effect in time. */
public final class LazyPolicies {
    static final String NO_EFFECT_YET =
            "its policy is Lazy, so a change of tolerations takes effect only when the workload next changes";

    private LazyPolicies() {}

    /** An edit of a policy that warns if the policy is Lazy. */
    public static Edit warning(Edit edit) {
        return policy -> edit.apply(policy)
                .warn(
                        PolicyRef.isLazy(policy)
                                ? List.of(
                                        policy
                                                + " is Lazy, so its tolerations take effect only when each of its workloads next changes")
                                : List.of());
    }

    /** The Lazy policies, as far as the account may list them. */
    static List<Resource> in(Inventory fleet) {
        try {
            return Karmada.POLICY_TYPES.stream()
                    .flatMap(type -> fleet.find(type).orElse(List.of()).stream())
                    .filter(PolicyRef::isLazy)
                    .toList();
        } catch (FedctlException unreadable) {
            return List.of();
        }
    }
}
