package io.fedctl.patch.connect.internal.kubeconfig;

import io.fedctl.patch.connect.ConnectionOptions.Flag;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The connection flags that were given, which take precedence over the kubeconfig. An empty value is not given. */
public record Overrides(Map<Flag, String> flags, List<String> asGroups, boolean insecure) {
    public Overrides {
        flags = Map.copyOf(flags);
        asGroups = List.copyOf(asGroups);
    }

    public Overrides with(Flag flag, String value) {
        Map<Flag, String> changed = new EnumMap<>(Flag.class);
        changed.putAll(flags);
        changed.put(flag, value);
        return new Overrides(changed, asGroups, insecure);
    }

    public String get(Flag flag) {
        return flags.getOrDefault(flag, "");
    }

    public boolean has(Flag flag) {
        return !get(flag).isEmpty();
    }

    public String getOr(Flag flag, String fallback) {
        return has(flag) ? get(flag) : fallback;
    }
}
