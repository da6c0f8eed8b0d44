package io.fedctl.cli.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A real kube-apiserver, reached by a client that shares no code with fedctl's. It stops when this JVM does. */
public final class ControlPlane implements AutoCloseable {
    /** The server's programs are not on this machine. */
    public static final class UnavailableException extends RuntimeException {
        UnavailableException() {
            super("kube-apiserver, etcd and kubectl were not found");
        }
    }

    public static final String CLUSTERS = "/apis/cluster.karmada.io/v1alpha1/clusters";
    public static final String NODES = "/api/v1/nodes";

    private static final int UNAVAILABLE = 69;
    private static final String PASSWORD = "test";

    private final Process process;
    private final Path folder;
    private final String path;
    private final URI server;
    private final String token;
    private final SSLContext tls;
    private final HttpClient http;

    private ControlPlane() throws Exception {
        String script = "set -e; source \"$0\"; start_control_plane; echo \"$plane\"; echo \"$PATH\"; read -r _";
        process = new ProcessBuilder("bash", "-c", script, Checkout.path("scripts/control-plane.sh")).start();
        BufferedReader lines = process.inputReader();
        String plane = lines.readLine();
        if (plane == null) {
            Ran failure = Ran.of(process);
            throw failure.status() == UNAVAILABLE
                    ? new UnavailableException()
                    : new IllegalStateException(failure.err());
        }
        folder = Path.of(plane);
        path = lines.readLine();
        server = URI.create(Checkout.read(kubeconfig()).replaceFirst("(?s).*server: (\\S+).*", "$1"));
        token = Checkout.read(folder.resolve("tokens.csv")).split(",")[0];
        KeyStore store = serverKeys();
        tls = SSLContext.getInstance("TLS");
        KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
        keys.init(store, PASSWORD.toCharArray());
        tls.init(keys.getKeyManagers(), null, null);
        SSLContext trusting = SSLContext.getInstance("TLS");
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        trusting.init(null, trust.getTrustManagers(), null);
        http = HttpClient.newBuilder()
                .sslContext(trusting)
                .version(HttpClient.Version.HTTP_1_1)
                .build();
    }

    public static ControlPlane start() {
        return Unchecked.get(ControlPlane::new);
    }

    public Path kubeconfig() {
        return file("kubeconfig");
    }

    /** One of the server's files, such as {@code ca.crt} or {@code admin.key}. */
    public Path file(String name) {
        return folder.resolve(name);
    }

    public URI server() {
        return server;
    }

    /** The admin's bearer token. */
    public String token() {
        return token;
    }

    /** A {@code PATH} that has kubectl. */
    public String path() {
        return path;
    }

    /** A kubeconfig for the admin's token at another address that has this server's certificate. */
    public String kubeconfigFor(Object address) {
        return kubeconfigWith("server: " + address + ", certificate-authority: " + file("ca.crt"), "token: " + token);
    }

    /** A kubeconfig with these fields for its one cluster and its one user. */
    public static String kubeconfigWith(String cluster, String user) {
        return """
                apiVersion: v1
                kind: Config
                current-context: test
                contexts: [{name: test, context: {cluster: c, user: u}}]
                clusters: [{name: c, cluster: {%s}}]
                users: [{name: u, user: {%s}}]
                """.formatted(cluster, user);
    }

    public ProcessBuilder kubectlProcess(List<String> arguments) {
        String kubectl = Stream.of(path.split(":"))
                .map(each -> each + "/kubectl")
                .filter(each -> new File(each).canExecute())
                .findFirst()
                .orElseThrow();
        ProcessBuilder builder = new ProcessBuilder(
                Stream.concat(Stream.of(kubectl), arguments.stream()).toList());
        builder.environment()
                .putAll(Map.of(
                        "KUBECONFIG",
                        kubeconfig().toString(),
                        "KUBECACHEDIR",
                        file("cache").toString()));
        return builder;
    }

    public Ran kubectl(String line) {
        return Ran.process(kubectlProcess(Cli.words(line)));
    }

    public JsonNode get(String target) {
        return call("GET", target, null);
    }

    public JsonNode patch(String target, Object patch) {
        return call("PATCH", target, patch);
    }

    public JsonNode delete(String target) {
        return call("DELETE", target, null);
    }

    /** Creates an object, and its namespace if need be. */
    public JsonNode create(JsonNode object) {
        ObjectNode fresh = object.deepCopy();
        fresh.withObjectProperty("metadata").remove("resourceVersion");
        String namespace = object.at("/metadata/namespace").asText();
        if (!namespace.isEmpty()) {
            send("POST", "/api/v1/namespaces", Map.of(), "{\"metadata\":{\"name\":\"" + namespace + "\"}}");
        }
        JsonNode created = call("POST", collectionOf(object), fresh);
        return object.has("status") && !created.has("status")
                ? patch(
                        collectionOf(object) + "/" + object.at("/metadata/name").asText() + "/status",
                        Json.object().set("status", object.get("status")))
                : created;
    }

    /** Creates the objects in a YAML or JSON text. */
    public void create(String manifest) {
        Fixtures.objects(manifest).forEach(this::create);
    }

    public static String collectionOf(JsonNode object) {
        String version = object.get("apiVersion").asText();
        String namespace = object.at("/metadata/namespace").asText();
        String plural = object.get("kind").asText().toLowerCase(Locale.ROOT).replaceFirst("y$", "ie") + "s";
        return (version.contains("/") ? "/apis/" : "/api/") + version
                + (namespace.isEmpty() ? "" : "/namespaces/" + namespace) + "/" + plural;
    }

    /** Deletes every object of the types that fedctl works with. */
    public void clear() {
        List<String> collections = new ArrayList<>(List.of(NODES, "/api/v1/pods"));
        for (JsonNode crd :
                get("/apis/apiextensions.k8s.io/v1/customresourcedefinitions").get("items")) {
            collections.add("/apis/" + crd.at("/spec/group").asText() + "/"
                    + crd.at("/status/storedVersions/0").asText() + "/"
                    + crd.at("/spec/names/plural").asText());
        }
        for (String collection : collections) {
            JsonNode list = get(collection);
            list.get("items")
                    .valueStream()
                    .map(item -> item.at("/metadata/namespace").asText())
                    .distinct()
                    .forEach(namespace -> delete((namespace.isEmpty()
                                    ? collection
                                    : collection.replaceFirst("/[^/]*$", "/namespaces/" + namespace + "$0"))
                            + "?gracePeriodSeconds=0"));
        }
    }

    HttpResponse<InputStream> send(String method, String target, Map<String, String> headers, String body) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(server + target))
                .method(
                        method,
                        body.isEmpty()
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", method.equals("PATCH") ? "application/merge-patch+json" : "application/json");
        headers.forEach(request::setHeader);
        return Unchecked.get(() -> http.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()));
    }

    /** Serves with the server's certificate. */
    public SSLContext tls() {
        return tls;
    }

    private JsonNode call(String method, String target, Object body) {
        HttpResponse<InputStream> response = send(method, target, Map.of(), body == null ? "" : body.toString());
        JsonNode answer = Json.tryParse(Unchecked.get(response.body()::readAllBytes));
        if (response.statusCode() >= 300) {
            throw new IllegalStateException(method + " " + target + ": " + answer);
        }
        return answer;
    }

    private KeyStore serverKeys() throws Exception {
        List<String> export = Cli.words(
                "openssl pkcs12 -export -in server.crt -inkey server.key -out server.p12 -passout pass:" + PASSWORD);
        Ran.process(new ProcessBuilder(export).directory(folder.toFile())).ok();
        return KeyStore.getInstance(file("server.p12").toFile(), PASSWORD.toCharArray());
    }

    @Override
    public void close() {
        Ran.of(process);
    }
}
