package io.fedctl.api.edit;

import io.fedctl.api.resource.ResourceType;
import java.util.List;

/**
 * Where a platform's tolerations live.
 *
 * @param types the policy types that carry tolerations
 * @param timedEffects the effects whose tolerations may have a time limit; an empty one stands for "any effect"
 */
public record PolicyRules(List<ResourceType> types, List<String> tolerationPath, List<String> timedEffects) {
    /** For a platform whose tolerations fedctl does not edit. */
    public static final PolicyRules NONE = new PolicyRules(List.of(), List.of("spec", "tolerations"), List.of());

    public PolicyRules {
        types = List.copyOf(types);
        tolerationPath = List.copyOf(tolerationPath);
        timedEffects = List.copyOf(timedEffects);
    }
}
