package io.fedctl.kube.config;

import java.util.List;
import java.util.Optional;

/** kubectl's connection flags, which take precedence over the kubeconfig where they are given. */
public record ConfigOverrides(
        Optional<String> kubeconfig,
        Optional<String> context,
        Optional<String> user,
        Optional<String> server,
        Optional<String> token,
        Optional<String> certificateAuthority,
        Optional<String> clientCertificate,
        Optional<String> clientKey,
        Optional<String> tlsServerName,
        Optional<String> as,
        Optional<String> asUid,
        List<String> asGroups,
        boolean insecure) {
    /** Leaves out the token. */
    @Override
    public String toString() {
        return "Overrides[redacted]";
    }
}
