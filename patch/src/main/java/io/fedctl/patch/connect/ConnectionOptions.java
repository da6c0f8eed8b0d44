package io.fedctl.patch.connect;

import io.fedctl.patch.connect.internal.kubeconfig.Overrides;
import java.time.Duration;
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
            new ConnectionOptions(new Overrides(Map.of(), List.of(), false), Duration.ofSeconds(30));

    private final Overrides overrides;
    private final Duration requestTimeout;

    private ConnectionOptions(Overrides overrides, Duration requestTimeout) {
        this.overrides = overrides;
        this.requestTimeout = requestTimeout;
    }

    /** Sets a flag. An empty value leaves it to the kubeconfig, as in kubectl. */
    public ConnectionOptions with(Flag flag, String value) {
        return new ConnectionOptions(overrides.with(flag, value), requestTimeout);
    }

    public ConnectionOptions withAsGroups(List<String> groups) {
        return new ConnectionOptions(new Overrides(overrides.flags(), groups, overrides.insecure()), requestTimeout);
    }

    public ConnectionOptions withInsecureSkipTlsVerify(boolean skip) {
        return new ConnectionOptions(new Overrides(overrides.flags(), overrides.asGroups(), skip), requestTimeout);
    }

    /** Sets the limit for one request with its body and its retries. Zero means none. */
    public ConnectionOptions withRequestTimeout(Duration timeout) {
        return new ConnectionOptions(overrides, timeout);
    }

    Overrides overrides() {
        return overrides;
    }

    Duration requestTimeout() {
        return requestTimeout;
    }
}
