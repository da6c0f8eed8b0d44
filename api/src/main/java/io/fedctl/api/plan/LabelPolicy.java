package io.fedctl.api.plan;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a plan's labels and annotations are enforced on a node. */
public enum LabelPolicy {
    /** Every planned label and annotation is set. */
    ENFORCE,
    /** Rancher's rule: only on pure workers that have checked in, and a user's edit of an ordinary label stays. */
    RANCHER;

    public static LabelPolicy parse(String name) {
        return switch (name) {
            case "enforce" -> ENFORCE;
            case "rancher" -> RANCHER;
            default ->
                throw new FedctlException("unknown label policy " + Words.quote(name) + "; it is enforce or rancher");
        };
    }

    /** Whether a node's labels and annotations are touched at all. */
    boolean covers(Resource node, Map<String, Optional<String>> planned) {
        if (this == ENFORCE) {
            return true;
        }
        Map<String, String> labels = new HashMap<>(node.labels());
        planned.forEach((key, value) -> labels.compute(key, (same, old) -> value.orElse(null)));
        boolean checkedIn = node.annotations().keySet().stream().anyMatch(key -> !key.equals(Notes.ANNOTATION));
        return checkedIn && Node.roles(labels).equals(Set.of("worker"));
    }

    /** Whether a planned label is enforced on a node that is covered. */
    boolean sets(Resource node, String key) {
        return this == ENFORCE
                || key.contains("kubernetes.io")
                || !node.labels().containsKey(key);
    }
}
