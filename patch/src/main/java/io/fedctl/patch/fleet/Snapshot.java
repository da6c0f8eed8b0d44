package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.kube.ApiException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A fleet as a file for {@code --offline}: a Kubernetes List with a versioned header that says where it is from. */
public final class Snapshot {
    static final String HEADER = "fedctl.io/snapshot";

    static final String KARMADA_VERSION = "karmadaVersion";
    private static final int VERSION = 1;

    private Snapshot() {}

    /** A platform's objects and all that predicting their impact needs, as a tree for printing. */
    public static JsonNode take(Fleet source, Platform platform, Instant now, Consumer<String> warnings) {
        PlacementModel model = PlacementModels.of(platform);
        Inventory fleet = new CachedLister(source);
        List<Resource> objects = new ArrayList<>(fleet.list(platform.type()));
        ObjectNode list = Json.object().put("apiVersion", "v1").put("kind", "List");
        ArrayNode captured = list.putObject(HEADER)
                .put("version", VERSION)
                .put("time", now.truncatedTo(ChronoUnit.SECONDS).toString())
                .put("context", source.origin().context())
                .put("server", source.origin().server())
                .putArray("types")
                .add(platform.type().qualifiedName());
        model.version(fleet)
                .ifPresent(version -> list.withObjectProperty(HEADER).put(KARMADA_VERSION, version));
        Predicate<ResourceType> capture = type -> {
            Optional<List<Resource>> found = fleet.find(type);
            found.ifPresent(all -> {
                captured.add(type.qualifiedName());
                all.stream().map(model::essentials).forEach(objects::add);
            });
            return found.isPresent();
        };
        for (ResourceType type : model.workloadTypes()) {
            if (!capture.test(type)) {
                warnings.accept(source.origin() + " has no " + type.qualifiedName() + ", so the snapshot has none");
            }
        }
        for (ResourceType type : model.contextTypes()) {
            try {
                var unused = capture.test(type);
            } catch (ApiException unreadable) {
                warnings.accept("the snapshot lacks " + type.qualifiedName() + ": " + unreadable.getMessage());
            }
        }
        objects.addAll(model.templates(fleet, warnings));
        return list.set(
                "items",
                Json.lazyArray(
                        objects,
                        object -> object.with(null, "metadata", "managedFields").json()));
    }

    static JsonNode header(JsonNode list) {
        JsonNode header = list.path(HEADER);
        if (header.path("version").asInt() != VERSION) {
            throw new FedctlException("this fedctl reads snapshots of version " + VERSION + ", not "
                    + Words.quote(Json.text(header, "version")) + "; upgrade fedctl");
        }
        return header;
    }
}
