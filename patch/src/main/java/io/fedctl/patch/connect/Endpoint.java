package io.fedctl.patch.connect;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.patch.UserFiles;
import io.fedctl.patch.connect.ConnectionOptions.Flag;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where and as whom to connect, resolved from the flags and the kubeconfig by kubectl's rules.
 *
 * @param server the URL without a final slash; it may have a path prefix
 * @param user the name that the kubeconfig gives the identity
 * @param headers sent with every request
 */
record Endpoint(
        String context,
        URI server,
        String namespace,
        String user,
        Trust trust,
        Credentials credentials,
        Map<String, List<String>> headers,
        @Nullable URI proxy,
        boolean compress) {

    static Endpoint resolve(ConnectionOptions options, Environment environment) {
        Kubeconfig config = Kubeconfig.load(options, environment);
        String contextName = options.getOr(Flag.CONTEXT, config.currentContext());
        Stanza context = config.context(contextName);
        String clusterName = context.text("cluster");
        boolean replaced = options.has(Flag.SERVER) && !config.hasCluster(clusterName);
        Stanza cluster = replaced ? Stanza.EMPTY : config.cluster(clusterName);
        String address = options.getOr(Flag.SERVER, cluster.text("server"));
        if (address.isEmpty()) {
            if (!contextName.isEmpty() || !clusterName.isEmpty() || options.has(Flag.USER)) {
                throw new FedctlException("no server is configured for context " + Words.quote(contextName)
                        + "; give its cluster a server, or pass --server");
            }
            return inCluster(options, environment);
        }
        URI server = serverUrl(address);
        boolean secure = server.getScheme().equals("https");
        String userName = options.getOr(Flag.USER, context.text("user"));
        boolean needless =
                !options.has(Flag.USER) && (!secure || options.has(Flag.TOKEN) || options.has(Flag.CLIENT_CERTIFICATE));
        Stanza user = needless && !config.hasUser(userName) ? Stanza.EMPTY : config.user(userName);
        Trust trust = Trust.resolve(server, cluster, options);
        Credentials credentials = UserCredentials.resolve(
                user, options, environment, () -> ExecPlugin.clusterInfo(server, cluster, trust));
        return new Endpoint(
                contextName,
                server,
                context.text("namespace"),
                options.getOr(Flag.AS, user.has("as") ? user.text("as") : userName),
                trust,
                secure ? credentials : Credentials.fixed(null, null),
                Impersonation.headers(user, options),
                Proxies.choose(server, cluster.text("proxy-url"), environment),
                !cluster.flag("disable-compression"));
    }

    /** With no kubeconfig, a Pod uses its service account. There is no other default. */
    private static Endpoint inCluster(ConnectionOptions options, Environment environment) {
        String host = environment.variable("KUBERNETES_SERVICE_HOST");
        String port = environment.variable("KUBERNETES_SERVICE_PORT");
        Path account = environment.serviceAccount();
        if (host.isEmpty() || port.isEmpty() || !Files.isRegularFile(account.resolve("token"))) {
            throw new FedctlException(
                    "no control plane is configured: there is no kubeconfig with a current context."
                            + " Set KUBECONFIG or pass --kubeconfig and --context; to work on a saved fleet, pass --offline FILE");
        }
        URI server = serverUrl("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
        boolean ownTrust = options.has(Flag.CERTIFICATE_AUTHORITY) || options.insecure();
        Path namespace = account.resolve("namespace");
        return new Endpoint(
                "",
                server,
                Files.exists(namespace) ? UserFiles.read(namespace).text().strip() : "",
                options.getOr(Flag.AS, "service account"),
                Trust.resolve(
                        server,
                        Stanza.EMPTY,
                        ownTrust
                                ? options
                                : options.with(
                                        Flag.CERTIFICATE_AUTHORITY,
                                        account.resolve("ca.crt").toString())),
                options.has(Flag.TOKEN) || options.has(Flag.CLIENT_CERTIFICATE)
                        ? UserCredentials.resolve(Stanza.EMPTY, options, environment, Json::object)
                        : new TokenFile(account.resolve("token"), "", null),
                Impersonation.headers(Stanza.EMPTY, options),
                Proxies.choose(server, "", environment),
                true);
    }

    private static URI serverUrl(String address) {
        if (address.replaceFirst("^[a-z]+://", "").replaceFirst("(?s)/.*", "").contains("@")) {
            throw new FedctlException(
                    "a user or password in the server URL is not supported; put the credential in the kubeconfig's user");
        }
        try {
            URI url = new URI(address.replaceFirst("/+$", ""));
            if (List.of("http", "https").contains(String.valueOf(url.getScheme()))
                    && url.getHost() != null
                    && url.getPort() <= 0xFFFF
                    && url.getRawQuery() == null
                    && url.getRawFragment() == null) {
                return url;
            }
        } catch (URISyntaxException malformed) {
            // Reported below, like any other address that cannot be used.
        }
        throw new FedctlException("the server " + Words.quote(address)
                + " is not a URL with a scheme and a host; write it as https://HOST:PORT");
    }
}
