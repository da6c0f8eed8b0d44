package io.fedctl.api.resource;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes resource and its place in the API. It is fixed here, so no discovery request is needed.
 *
 * @param group empty for the core group
 */
public record ResourceType(String group, String version, String kind, String plural, boolean namespaced) {
    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public String singular() {
        return kind.toLowerCase(Locale.ROOT);
    }

    /** As {@code clusters.cluster.karmada.io}. */
    public String qualifiedName() {
        return group.isEmpty() ? plural : plural + "." + group;
    }

    /** Whether an object with this {@code apiVersion} and {@code kind} is of this type, in any version. */
    public boolean describes(String apiVersion, String kind) {
        return this.kind.equals(kind) && group.equals(apiVersion.substring(0, Math.max(0, apiVersion.indexOf('/'))));
    }

    // Written out because a record's own are linked at first use, which costs every command 80 ms.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResourceType that
                && List.of(group, version, kind, plural, namespaced)
                        .equals(List.of(that.group, that.version, that.kind, that.plural, that.namespaced));
    }

    @Override
    public int hashCode() {
        return Objects.hash(group, kind);
    }
}
