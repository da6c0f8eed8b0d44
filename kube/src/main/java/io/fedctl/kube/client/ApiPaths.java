package io.fedctl.kube.client;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.ResourceType;
import java.util.ArrayList;
import java.util.List;

/**
 * The URL paths of Kubernetes resources.
 *
 * @param root the segments before {@code api} or {@code apis}
 */
public record ApiPaths(List<String> root) {
    public static final ApiPaths DIRECT = new ApiPaths(List.of());

    /** The paths of the server behind an object's {@code proxy} subresource. */
    public static ApiPaths through(Ref member) {
        return new ApiPaths(DIRECT.segments(member.type(), member.type().plural(), member.name(), "proxy"));
    }

    public String prefix() {
        return root.stream().map(segment -> "/" + segment).collect(joining());
    }

    public ApiRequest discovery(ResourceType type) {
        return ApiRequest.get(segments(type));
    }

    public ApiRequest openApi(ResourceType type) {
        List<String> segments = new ArrayList<>(root);
        segments.addAll(List.of("openapi", "v3"));
        segments.addAll(DIRECT.segments(type));
        return ApiRequest.get(segments);
    }

    public ApiRequest collection(ResourceType type) {
        return ApiRequest.get(segments(type, type.plural()));
    }

    /** The objects in one namespace, or in all if it is empty. */
    public ApiRequest collection(ResourceType type, String namespace) {
        return namespace.isEmpty()
                ? collection(type)
                : ApiRequest.get(segments(type, "namespaces", namespace, type.plural()));
    }

    /** An object, or one of its subresources. */
    public ApiRequest object(Ref ref, String... below) {
        ResourceType type = ref.type();
        List<String> segments = type.namespaced()
                ? segments(type, "namespaces", ref.namespace(), type.plural(), ref.name())
                : segments(type, type.plural(), ref.name());
        segments.addAll(List.of(below));
        return ApiRequest.get(segments);
    }

    /** Runs a command with all three streams. None of its words may be empty. */
    public ApiRequest exec(Ref pod, String container, List<String> command) {
        ApiRequest request = object(pod, "exec").query("container", container);
        for (String word : command) {
            request = request.query("command", word);
        }
        return request.query("stdin", "true").query("stdout", "true").query("stderr", "true");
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
