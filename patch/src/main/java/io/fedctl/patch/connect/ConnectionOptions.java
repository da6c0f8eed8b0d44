package io.fedctl.patch.connect;

import io.fedctl.kube.config.ConfigOverrides;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        this.flags = flags;
        this.asGroups = asGroups;
        this.insecure = insecure;
        this.requestTimeout = requestTimeout;
    }

    /** Sets a flag. An empty value leaves it to the kubeconfig, as in kubectl. */
    public ConnectionOptions with(Flag flag, String value) {
        Map<Flag, String> changed = new HashMap<>(flags);
        changed.put(flag, value);
        return new ConnectionOptions(changed, asGroups, insecure, requestTimeout);
    }

    public ConnectionOptions withAsGroups(List<String> groups) {
        return new ConnectionOptions(flags, List.copyOf(groups), insecure, requestTimeout);
    }

    public ConnectionOptions withInsecureSkipTlsVerify(boolean skip) {
        return new ConnectionOptions(flags, asGroups, skip, requestTimeout);
    }

    /** Sets the limit for one request with its body and its retries. Zero means none. */
    public ConnectionOptions withRequestTimeout(Duration timeout) {
        return new ConnectionOptions(flags, asGroups, insecure, timeout);
    }

    public Duration requestTimeout() {
        return requestTimeout;
    }

    public ConfigOverrides overrides() {
        return new ConfigOverrides(
                given(Flag.KUBECONFIG),
                given(Flag.CONTEXT),
                given(Flag.USER),
                given(Flag.SERVER),
                given(Flag.TOKEN),
                given(Flag.CERTIFICATE_AUTHORITY),
                given(Flag.CLIENT_CERTIFICATE),
                given(Flag.CLIENT_KEY),
                given(Flag.TLS_SERVER_NAME),
                given(Flag.AS),
                given(Flag.AS_UID),
                asGroups,
                insecure);
    }

    private Optional<String> given(Flag flag) {
        String value = flags.getOrDefault(flag, "");
        return value.isEmpty() ? Optional.empty() : Optional.of(value);
    }
}
