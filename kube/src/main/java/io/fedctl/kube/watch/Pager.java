package io.fedctl.kube.watch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.client.ApiClient;
import io.fedctl.kube.client.ApiRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Reads a list a page at a time. */
public record Pager(ApiClient client) {
    /** A consistent list, and the version to watch it from. */
    public record Listing(List<Resource> items, String resourceVersion) {}

    private static final int PAGE_SIZE = 500;

    /** If a continue token expires, the list starts again; if that happens twice, it is read in one piece. */
    public Listing list(ResourceType type, ApiRequest request, Predicate<Resource> keep) {
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                return pages(type, request.query("limit", Integer.toString(PAGE_SIZE)), keep, Integer.MAX_VALUE);
            } catch (ApiException e) {
                if (e.kind() != ApiException.Kind.GONE) {
                    throw e;
                }
            }
        }
        return pages(type, request, keep, Integer.MAX_VALUE);
    }

    /** The start of a list. */
    public List<Resource> first(ResourceType type, ApiRequest request, int most) {
        return pages(type, request.query("limit", Integer.toString(Math.min(most, PAGE_SIZE))), object -> true, most)
                .items()
                .stream()
                .limit(most)
                .toList();
    }

    /** The items of a built-in type's list come without their type. */
    public static Resource typed(String apiVersion, String kind, JsonNode item) {
        ObjectNode typed = Json.object().put("apiVersion", apiVersion).put("kind", kind);
        return Resource.of(!item.has("kind") && item instanceof ObjectNode fields ? typed.setAll(fields) : item);
    }

    private Listing pages(ResourceType type, ApiRequest request, Predicate<Resource> keep, int enough) {
        List<Resource> items = new ArrayList<>();
        JsonNode position = MissingNode.getInstance();
        do {
            JsonNode page = client.send(request.query("continue", Json.text(position, "continue")));
            if (!page.has("items")) {
                throw new ApiException(
                        ApiException.Kind.UNREACHABLE,
                        client + " did not answer with a list of " + type.plural() + "; is it an API server?");
            }
            page.path("items")
                    .valueStream()
                    .map(item -> typed(type.apiVersion(), type.kind(), item))
                    .filter(keep)
                    .forEach(items::add);
            position = page.path("metadata");
        } while (items.size() < enough && !Json.text(position, "continue").isEmpty());
        return new Listing(items, Json.text(position, "resourceVersion"));
    }
}
