package io.fedctl.api.resource;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.FedctlException;
import java.util.List;
import java.util.Optional;

/** Read access to the objects of a fleet. */
public interface Inventory {
    /** The fleet has no such type: its server does not serve it, or its file does not hold it. */
    final class MissingTypeException extends FedctlException {
        public MissingTypeException(String message) {
            super(message);
        }
    }

    /**
     * Every object of a type, in all namespaces.
     *
     * @throws MissingTypeException if the fleet has no such type
     */
    List<Resource> list(ResourceType type);

    /** The objects with a value in a field that the server can select by, such as {@code spec.nodeName}. */
    default List<Resource> listWhere(ResourceType type, String field, String value) {
        String[] path = field.split("\\.", -1);
        return list(type).stream()
                .filter(object -> object.text(path).equals(value))
                .toList();
    }

    /** As {@link #list}, but empty if the fleet has no such type. */
    default Optional<List<Resource>> find(ResourceType type) {
        try {
            return Optional.of(list(type));
        } catch (MissingTypeException absent) {
            return Optional.empty();
        }
    }

    /** A read that a guard relies on. It never throws: the caller decides what a failure means. */
    default Answer<List<Resource>> read(Query query) {
        if (!query.member().isEmpty()) {
            return Answer.unreadable(new ReadFailure(
                    ReadFailure.Type.NOT_SAVED, "a saved fleet does not show what is in " + query.member()));
        }
        try {
            return Answer.listing(
                    list(query.type()).stream().filter(query::matches).toList());
        } catch (MissingTypeException e) {
            return Answer.unreadable(new ReadFailure(ReadFailure.Type.NOT_SAVED, e.getMessage()));
        }
    }

    /** Those objects of a type that have one of fedctl's annotations. Only their metadata is sure to be there. */
    default Answer<List<Resource>> readAnnotated(ResourceType type) {
        return read(Query.list(type, ""))
                .flatMap(all -> Answer.listing(
                        all.stream().filter(Inventory::isAnnotated).toList()));
    }

    static boolean isAnnotated(Resource object) {
        return object.at("metadata", "annotations")
                .propertyStream()
                .anyMatch(each -> each.getKey().startsWith("fedctl.io/"));
    }

    /** The version of Karmada that a snapshot or the user states. */
    default Optional<String> statedVersion() {
        return Optional.empty();
    }

    /** The server's OpenAPI document for a type's group and version. */
    default Answer<JsonNode> openApi(ResourceType type) {
        return Answer.absent();
    }
}
