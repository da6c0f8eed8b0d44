package io.fedctl.api.resource;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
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

    /** The version of Karmada that a snapshot or the user states. */
    default Optional<String> statedVersion() {
        return Optional.empty();
    }

    /** The server's OpenAPI document for a type's group and version; a missing node if there is none to be had. */
    default JsonNode openApi(ResourceType type) {
        return MissingNode.getInstance();
    }
}
