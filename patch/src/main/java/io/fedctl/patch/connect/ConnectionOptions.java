package io.fedctl.patch.connect;

import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** kubectl's connection flags. What is not set comes from the kubeconfig. */
public final class ConnectionOptions {
    /** The flags that take one text value. */
    public enum Flag {
        KUBECONFIG,
        CONTEXT,

        USER,
        SERVER,
        TOKEN,
        CERTIFICATE_AUTHORITY,
        CLIENT_CERTIFICATE,
        CLIENT_KEY,
        TLS_SERVER_NAME,
        AS,
        AS_UID
    }

    public static final ConnectionOptions DEFAULTS =
            new ConnectionOptions(Map.of(), List.of(), false, Duration.ofSeconds(30));

    private final Map<Flag, String> flags;
    private final List<String> asGroups;
    private final boolean insecure;
    private final Duration requestTimeout;

    private ConnectionOptions(
            Map<Flag, String> flags, List<String> asGroups, boolean insecure, Duration requestTimeout) {
        this.flags = Map.copyOf(flags);
        this.asGroups = List.copyOf(asGroups);
        this.insecure = insecure;
        this.requestTimeout = requestTimeout;
    }

    /** Sets a flag. An empty value leaves it to the kubeconfig, as in kubectl. */
    public ConnectionOptions with(Flag flag, String value) {
        Map<Flag, String> changed = new EnumMap<>(Flag.class);
        changed.putAll(flags);
        changed.put(flag, value);
        return new ConnectionOptions(changed, asGroups, insecure, requestTimeout);
    }

    public ConnectionOptions withAsGroups(List<String> groups) {
        return new ConnectionOptions(flags, groups, insecure, requestTimeout);
    }

    public ConnectionOptions withInsecureSkipTlsVerify(boolean skip) {
        return new ConnectionOptions(flags, asGroups, skip, requestTimeout);
    }

    /** Sets the limit for one request with its body and its retries. Zero means none. */
    public ConnectionOptions withRequestTimeout(Duration timeout) {
        return new ConnectionOptions(flags, asGroups, insecure, timeout);
    }

    String get(Flag flag) {
        return flags.getOrDefault(flag, "");
    }

    boolean has(Flag flag) {
        return !get(flag).isEmpty();
    }

    String getOr(Flag flag, String fallback) {
        return has(flag) ? get(flag) : fallback;
    }

    List<String> asGroups() {
        return asGroups;
    }

    boolean insecure() {
        return insecure;
    }

    Duration requestTimeout() {
        return requestTimeout;
    }
}
