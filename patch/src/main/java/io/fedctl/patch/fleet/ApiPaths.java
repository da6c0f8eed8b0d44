package io.fedctl.patch.fleet;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.connect.ApiRequest;
import java.util.ArrayList;
import java.util.List;

/**
 * The URL paths of Kubernetes resources.
 *
 * @param root the segments before {@code api} or {@code apis}
 */
record ApiPaths(List<String> root) {
    static final ApiPaths DIRECT = new ApiPaths(List.of());

    /** The paths of a member cluster behind Karmada's proxy. */
    static ApiPaths through(Ref member) {
        return new ApiPaths(DIRECT.segments(member.type(), member.type().plural(), member.name(), "proxy"));
    }

    String prefix() {
        return root.stream().map(segment -> "/" + segment).collect(joining());
    }

    ApiRequest discovery(ResourceType type) {
        return ApiRequest.get(segments(type));
    }

    ApiRequest openApi(ResourceType type) {
        List<String> segments = new ArrayList<>(root);
        segments.addAll(List.of("openapi", "v3"));
        segments.addAll(DIRECT.segments(type));
        return ApiRequest.get(segments);
    }

    ApiRequest collection(ResourceType type) {
        return ApiRequest.get(segments(type, type.plural()));
    }

    ApiRequest collection(ResourceType type, String namespace) {
        return ApiRequest.get(segments(type, "namespaces", namespace, type.plural()));
    }

    /** An object, or one of its subresources. */
    ApiRequest object(Ref ref, String... below) {
        ResourceType type = ref.type();
        List<String> segments = type.namespaced()
                ? segments(type, "namespaces", ref.namespace(), type.plural(), ref.name())
                : segments(type, type.plural(), ref.name());
        segments.addAll(List.of(below));
        return ApiRequest.get(segments);
    }

    private List<String> segments(ResourceType type, String... rest) {
        List<String> segments = new ArrayList<>(root);
        segments.addAll(
                type.group().isEmpty()
                        ? List.of("api", type.version())
                        : List.of("apis", type.group(), type.version()));
        segments.addAll(List.of(rest));
        return segments;
    }
}
