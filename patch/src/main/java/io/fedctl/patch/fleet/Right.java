package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;

/** Something that RBAC may allow. The subresource, the namespace and the name may be empty. */
public record Right(String verb, ResourceType type, String subresource, String namespace, String name) {
    static final ResourceType REVIEW = new ResourceType(
            "authorization.k8s.io", "v1", "SelfSubjectAccessReview", "selfsubjectaccessreviews", false);

    ObjectNode review() {
        ObjectNode review = Json.object().put("apiVersion", REVIEW.apiVersion()).put("kind", REVIEW.kind());
        review.putObject("spec")
                .putObject("resourceAttributes")
                .put("verb", verb)
                .put("group", type.group())
                .put("resource", type.plural())
                .put("subresource", subresource)
                .put("namespace", namespace)
                .put("name", name);
        return review;
    }

    @Override
    public String toString() {
        return verb + " " + type.plural() + (subresource.isEmpty() ? "" : "/" + subresource)
                + (namespace.isEmpty() ? "" : " in " + namespace);
    }
}
