package io.fedctl.kube.client;

import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.kube.Environment;
import io.fedctl.kube.UserFiles;
import io.fedctl.kube.auth.Credentials;
import io.fedctl.kube.auth.ExecPlugin;
import io.fedctl.kube.auth.Impersonation;
import io.fedctl.kube.auth.TokenFile;
import io.fedctl.kube.auth.UserCredentials;
import io.fedctl.kube.config.ConfigOverrides;
import io.fedctl.kube.config.Kubeconfig;
import io.fedctl.kube.config.KubeconfigEntry;
import io.fedctl.kube.http.HttpCall;
import io.fedctl.kube.http.ProxyRules;
import io.fedctl.kube.http.Transport;
import io.fedctl.kube.tls.Pem;
import io.fedctl.kube.tls.ServerTrust;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where and as whom to connect, resolved from the flags and the kubeconfig by kubectl's rules.
 *
 * @param server the URL without a final slash; it may have a path prefix
 * @param user the name that the kubeconfig gives the identity
 * @param impersonation the headers sent with every request
 */
record Endpoint(
        String context,
        URI server,
        String namespace,
        String user,
        Function<Transport.Settings, Transport> transports,
        Credentials credentials,
        Map<String, List<String>> impersonation,
        @Nullable URI proxy,
        boolean compress) {

    static Endpoint resolve(ConfigOverrides flags, Environment environment) {
        Kubeconfig config = Kubeconfig.load(flags, environment);
        String contextName = flags.context().orElse(config.currentContext());
        KubeconfigEntry context = config.context(contextName);
        String clusterName = context.text("cluster");
        boolean replaced = flags.server().isPresent() && !config.hasCluster(clusterName);
        KubeconfigEntry cluster = replaced ? KubeconfigEntry.EMPTY : config.cluster(clusterName);
        String address = flags.server().orElse(cluster.text("server"));
        if (address.isEmpty()) {
            if (!contextName.isEmpty() || !clusterName.isEmpty() || flags.user().isPresent()) {
                throw new FedctlException("no server is configured for context " + Words.quote(contextName)
                        + "; give its cluster a server, or pass --server");
            }
            return inCluster(flags, environment);
        }
        URI server = serverUrl(address);
        boolean secure = server.getScheme().equals("https");
        String userName = flags.user().orElse(context.text("user"));
        boolean needless = flags.user().isEmpty()
                && (!secure
                        || flags.token().isPresent()
                        || flags.clientCertificate().isPresent());
        KubeconfigEntry user = needless && !config.hasUser(userName) ? KubeconfigEntry.EMPTY : config.user(userName);
        ServerTrust trust = trust(server, cluster, flags, () -> cluster.pem("certificate-authority"));
        Credentials credentials =
                UserCredentials.resolve(user, flags, environment, () -> ExecPlugin.clusterInfo(server, cluster, trust));
        URI proxy = ProxyRules.choose(server, cluster.text("proxy-url"), environment);
        return new Endpoint(
                contextName,
                server,
                context.text("namespace"),
                flags.as().orElse(user.has("as") ? user.text("as") : userName),
                settings -> Transport.open(trust, proxy, settings),
                secure ? credentials : Credentials.fixed(null, null),
                Impersonation.headers(user, flags),
                proxy,
                !cluster.flag("disable-compression"));
    }

    /** The server of an application's client, which adds its own credentials. */
    static Endpoint of(KubernetesClient client) {
        Config config = client.getConfiguration();
        Optional<NamedContext> context = Optional.ofNullable(config.getCurrentContext());
        Transport transport = Transport.borrow(client);
        return new Endpoint(
                context.map(NamedContext::getName).orElse(""),
                serverUrl(client.getMasterUrl().toString()),
                Objects.requireNonNullElse(client.getNamespace(), ""),
                Optional.ofNullable(config.getRequestConfig().getImpersonateUsername())
                        .filter(name -> !name.isEmpty())
                        .or(() -> context.map(NamedContext::getContext).map(Context::getUser))
                        .orElse(""),
                settings -> transport,
                Credentials.fixed(null, null),
                Map.of(),
                null,
                true);
    }

    /** As errors name it. */
    @Override
    public String toString() {
        return context.isEmpty() ? server.toString() : "context " + Words.quote(context) + " (" + server + ")";
    }

    /** The headers of one request. */
    Map<String, List<String>> headers(Credentials.Proof proof, boolean compressible) {
        Map<String, List<String>> all = new LinkedHashMap<>(impersonation);
        all.put("Accept", List.of("application/json"));
        all.put("User-Agent", List.of("fedctl"));
        if (proof.authorization() != null) {
            all.put("Authorization", List.of(proof.authorization()));
        }
        if (compressible && compress) {
            all.put("Accept-Encoding", List.of("gzip"));
        }
        return all;
    }

    /** With no kubeconfig, a Pod uses its service account. There is no other default. */
    private static Endpoint inCluster(ConfigOverrides flags, Environment environment) {
        String host = environment.variable("KUBERNETES_SERVICE_HOST");
        String port = environment.variable("KUBERNETES_SERVICE_PORT");
        Path account = environment.serviceAccount();
        if (host.isEmpty() || port.isEmpty() || !Files.isRegularFile(account.resolve("token"))) {
            throw new FedctlException(
                    "no control plane is configured: there is no kubeconfig with a current context."
                            + " Set KUBECONFIG or pass --kubeconfig and --context; to work on a saved fleet, pass --offline FILE");
        }
        URI server = serverUrl("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);

        Path namespace = account.resolve("namespace");
        ServerTrust trust = trust(server, KubeconfigEntry.EMPTY, flags, () -> Pem.read(account.resolve("ca.crt")));
        URI proxy = ProxyRules.choose(server, "", environment);
        return new Endpoint(
                "",
                server,
                Files.exists(namespace) ? UserFiles.read(namespace).text().strip() : "",
                flags.as().orElse("service account"),
                settings -> Transport.open(trust, proxy, settings),
                flags.token().isPresent() || flags.clientCertificate().isPresent()
                        ? UserCredentials.resolve(KubeconfigEntry.EMPTY, flags, environment, Json::object)
                        : new TokenFile(account.resolve("token"), "", null),
                Impersonation.headers(KubeconfigEntry.EMPTY, flags),
                proxy,
                true);
    }

    /** As in kubectl, a flag for either the CA or skipping it replaces both settings, and a new server a server name. */
    private static ServerTrust trust(
            URI server, KubeconfigEntry cluster, ConfigOverrides flags, Supplier<byte @Nullable []> ownAuthority) {
        boolean byFlag = flags.certificateAuthority().isPresent() || flags.insecure();
        boolean insecure = byFlag ? flags.insecure() : cluster.flag("insecure-skip-tls-verify");
        byte[] authority = byFlag ? null : ownAuthority.get();
        if (flags.certificateAuthority().isPresent()) {
            authority = Pem.read(Path.of(flags.certificateAuthority().get()));
        }
        if (insecure && authority != null) {
            throw new FedctlException(
                    "a certificate authority together with insecure-skip-tls-verify is not allowed; keep one");
        }
        return new ServerTrust(
                server,
                flags.tlsServerName().orElse(flags.server().isPresent() ? "" : cluster.text("tls-server-name")),
                authority,
                insecure);
    }

    private static URI serverUrl(String address) {
        if (address.replaceFirst("^[a-z]+://", "").replaceFirst("(?s)/.*", "").contains("@")) {
            throw new FedctlException(
                    "a user or password in the server URL is not supported; put the credential in the kubeconfig's user");
        }
        return HttpCall.parseUrl(address.replaceFirst("/+$", ""))
                .filter(url -> List.of("http", "https").contains(url.getScheme()))
                .filter(url -> url.getRawQuery() == null && url.getRawFragment() == null)
                .orElseThrow(() -> new FedctlException("the server " + Words.quote(address)
                        + " is not a URL with a scheme and a host; write it as https://HOST:PORT"));
    }
}
