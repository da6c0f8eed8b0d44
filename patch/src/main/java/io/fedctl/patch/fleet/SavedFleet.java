package io.fedctl.patch.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.text.Field;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Manifest;
import io.fedctl.api.text.Source;
import io.fedctl.api.text.Words;
import io.fedctl.kube.watch.Pager;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The objects in a fleet file, each with its place there. */
final class SavedFleet implements Manifest.Sink {
    /** An object as the file has it. */
    record Saved(Resource object, Manifest.Slot slot) {}

    private final String name;
    private final Map<String, Saved> objects = new LinkedHashMap<>();
    private final List<Saved> items = new ArrayList<>();
    private final Set<String> typesSeen = new HashSet<>();
    private final List<String> warnings = new ArrayList<>();
    private JsonNode header = MissingNode.getInstance();
    private int documents;

    private SavedFleet(String name) {
        this.name = name;
    }

    static SavedFleet read(Source source) {
        SavedFleet fleet = Manifest.read(source, () -> new SavedFleet(source.name()));
        if (fleet.documents == 0) {
            throw new FedctlException(source.name() + " is empty; make one with: fedctl snapshot > fleet.json");
        }
        return fleet;
    }

    static String key(Ref ref) {
        return key(ref.type().group(), ref.type().kind(), ref.namespace(), ref.name());
    }

    /** The key that the object has if its manifest leaves the namespace to whoever applies it. */
    static String keyWithoutNamespace(Ref ref) {
        return key(ref.type().group(), ref.type().kind(), "", ref.name());
    }

    /** The objects by {@link #key}, in the file's order. */
    Map<String, Saved> objects() {
        return objects;
    }

    /** What {@code fedctl snapshot} noted of the fleet; a missing node for any other file. */
    JsonNode header() {
        return header;
    }

    List<String> warnings() {
        return warnings;
    }

    @Override
    public void item(JsonNode item, Manifest.Slot slot) {
        items.add(checked(item, slot));
    }

    @Override
    public void document(JsonNode document, Manifest.Slot slot) {
        documents++;
        String kind = Json.text(document, "kind");
        if (!kind.endsWith("List") || !document.has("items")) {
            add(checked(document, slot));
        }
        for (Saved item : items) {
            boolean untyped =
                    item.object().kind().isEmpty() && !item.object().name().isEmpty();
            if (untyped) {
                String apiVersion = Json.text(document, "apiVersion");
                Resource typed = Pager.typed(
                        apiVersion,
                        kind.replaceFirst("List$", ""),
                        item.object().json());
                add(checked(typed.json(), item.slot()));
            } else {
                add(item);
            }
        }
        items.clear();
        if (document.has(Snapshot.HEADER)) {
            header = Field.at(name, () -> Snapshot.header(document));
        }
    }

    private Saved checked(JsonNode json, Manifest.Slot slot) {
        Resource object = Resource.of(json);
        ObjectChecks.overflow(json.path("spec"))
                .or(() -> CountChecks.problem(json))
                .ifPresent(problem -> {
                    throw new FedctlException(
                            name + ":" + slot.line() + ": in " + object + ", " + problem + "; correct it");
                });
        return new Saved(object, slot);
    }

    private void add(Saved saved) {
        Resource object = saved.object();
        String where = name + ":" + saved.slot().line() + ": ";
        if (object.apiVersion().isEmpty()
                || object.kind().isEmpty()
                || object.name().isEmpty()) {
            throw new FedctlException(
                    where + "this is not a Kubernetes object with an apiVersion, a kind and a metadata.name;"
                            + " --offline takes what fedctl snapshot or kubectl get -o yaml prints");
        }
        Optional<ResourceType> editable = Platforms.editableType(object.apiVersion(), object.kind());
        if (editable.isPresent() && !isWellFormed(object)) {
            throw new FedctlException(
                    where + "the spec.taints of " + object + " must be a list, each with a key and an effect");
        }
        if (editable.isEmpty() && typesSeen.add(object.apiVersion() + " " + object.kind())) {
            ObjectChecks.nearMiss(object.apiVersion(), object.kind())
                    .ifPresent(meant -> warnings.add(where + "objects of kind " + Words.quote(object.kind())
                            + " and apiVersion " + Words.quote(object.apiVersion()) + " are ignored; did you mean kind "
                            + meant.kind() + " of " + meant.apiVersion() + "?"));
        }
        String group =
                object.apiVersion().substring(0, Math.max(0, object.apiVersion().lastIndexOf('/')));
        String namespace = editable.isPresent() && !editable.get().namespaced() ? "" : object.namespace();
        Saved earlier = objects.put(key(group, object.kind(), namespace, object.name()), saved);
        if (earlier != null) {
            throw new FedctlException(where + object + " stands twice, first in line "
                    + earlier.slot().line() + "; remove one");
        }
    }

    private static boolean isWellFormed(Resource object) {
        JsonNode spec = object.at("spec");
        JsonNode taints = spec.path("taints");
        return (spec.isObject() || spec.isMissingNode() || spec.isNull())
                && (!spec.hasNonNull("taints")
                        || (taints.isArray()
                                && taints.valueStream()
                                        .allMatch(taint -> !Json.text(taint, "key")
                                                        .isEmpty()
                                                && !Json.text(taint, "effect").isEmpty())));
    }

    private static String key(String group, String kind, String namespace, String name) {
        return String.join("/", group, kind, namespace, name);
    }
}
