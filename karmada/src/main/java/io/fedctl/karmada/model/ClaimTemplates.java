package io.fedctl.karmada.model;

import java.util.List;

/**
 * The claims that a workload makes for itself in each member. They have no bindings, so only its manifest tells.
 *
 * @param names empty if it makes none
 * @param goWithIt whether deleting the workload deletes them
 * @param goWithReplicas whether scaling it down deletes those of the replicas that go
 */
public record ClaimTemplates(List<String> names, boolean goWithIt, boolean goWithReplicas) {
    /** Whether a claim has the name that a StatefulSet gives to one of these: TEMPLATE-WORKLOAD-ORDINAL. */
    public boolean includes(String claim, String workload) {
        return names.stream()
                .map(name -> name + "-" + workload + "-")
                .anyMatch(prefix -> claim.startsWith(prefix)
                        && claim.substring(prefix.length()).matches("[0-9]+"));
    }
}
