package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps finished work on a drained cluster. A NoExecute taint, such as one that a ClusterTaintPolicy adds during the maintenance,
 * would run it again elsewhere. A hold would not do, as the scheduler replaces a held copy, so the binding tolerates them all.
 */
final class FinishedWork {
    static final String ANNOTATION = "fedctl.io/pinned";
    private static final String TOLERATIONS = "clusterTolerations";
    private static final ObjectNode TOLERATION =
            Json.object().put("operator", "Exists").put("effect", "NoExecute");

    /** Earlier releases pinned against the drain's taint alone. */
    private static final JsonNode NARROW_TOLERATION = TOLERATION.deepCopy().put("key", Cluster.DRAIN.key());

    private FinishedWork() {}

    static boolean isPinned(Binding binding) {
        return !binding.annotation(ANNOTATION).isEmpty();
    }

    static Resource pinned(Binding binding) {
        return edited(binding, true).withAnnotation(ANNOTATION, "1");
    }

    static Resource unpinned(Binding binding) {
        return edited(binding, false).withAnnotation(ANNOTATION, null);
    }

    /** The applied placement changes too. The taint manager reads that, and the scheduler runs if the two differ. */
    private static Resource edited(Binding binding, boolean pin) {
        Resource resource = binding.resource();
        JsonNode applied = Json.tryParse(binding.annotation(Binding.APPLIED_PLACEMENT));
        if (binding.rules().isObject()) {
            resource = resource.with(edited(binding.rules(), pin), "spec", "placement");
        }
        return applied.isObject()
                ? resource.withAnnotation(Binding.APPLIED_PLACEMENT, Json.compact(edited(applied, pin)))
                : resource;
    }

    /** A taint picks the first toleration that matches it. */
    private static JsonNode edited(JsonNode rules, boolean pin) {
        ObjectNode edited = rules.deepCopy();
        List<JsonNode> tolerations = Stream.concat(
                        pin ? Stream.of(TOLERATION) : Stream.empty(),
                        rules.path(TOLERATIONS)
                                .valueStream()
                                .filter(each -> !each.equals(TOLERATION) && !each.equals(NARROW_TOLERATION)))
                .toList();
        return tolerations.isEmpty()
                ? edited.without(TOLERATIONS)
                : edited.set(TOLERATIONS, Json.array(tolerations, each -> each));
    }
}
