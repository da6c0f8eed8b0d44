package io.fedctl.api.resource;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The address of one object.
 *
 * @param namespace empty unless the type is namespaced
 */
public record Ref(ResourceType type, String namespace, String name) {
    public Ref {
        requireSegment("name", name);
        if (type.namespaced()) {
            requireSegment("namespace", namespace);
        }
    }

    public static Ref of(ResourceType type, Resource object) {
        return new Ref(type, type.namespaced() ? object.namespace() : "", object.name());
    }

    /** Refuses text that could leave its segment of a URL path, as kubectl does. */
    public static String requireSegment(String what, String text) {
        if (text.isEmpty() || text.equals(".") || text.equals("..") || text.contains("/") || text.contains("%")) {
            throw new FedctlException("invalid " + what + " " + Words.quote(text)
                    + ": it may not be empty, '.' or '..', or contain '/' or '%'");
        }
        return text;
    }

    /** As {@code cluster/foo}. */
    @Override
    public String toString() {
        return type.singular() + "/" + name;
    }

    // Written out because a record's own are linked at first use, which costs every command 80 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ref that
                && type.equals(that.type)
                && namespace.equals(that.namespace)
                && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return Objects.hash(type, namespace, name);
    }
}
