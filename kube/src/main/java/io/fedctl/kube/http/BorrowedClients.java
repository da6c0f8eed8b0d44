package io.fedctl.kube.http;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.http.HttpClient;

/** Sends through an application's own client, with its connections, credentials and impersonation. */
public final class BorrowedClients {
    private BorrowedClients() {}

    /** Retries are turned off in a derived client, so the application's keeps them. Neither is ever closed. */
    public static Transport transport(KubernetesClient client) {
        RequestConfig own = client.getConfiguration().getRequestConfig();
        RequestConfig once = Fabric8Transport.noRetries();
        once.setImpersonateUsername(own.getImpersonateUsername());
        once.setImpersonateGroups(own.getImpersonateGroups());
        once.setImpersonateExtras(own.getImpersonateExtras());
        HttpClient derived = client.getHttpClient().newBuilder().tag(once).build();
        return new Fabric8Transport(derived, () -> {});
    }
}
