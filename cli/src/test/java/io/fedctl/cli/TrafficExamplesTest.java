package io.fedctl.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs examples/traffic: one against HAProxy, and the others against an API server, with the test as the controller. */
class TrafficExamplesTest extends OnRealServer {
    /**
     * An object that holds weights.
     *
     * @param field the name of a weight in its spec
     * @param status what its controller writes once it has read a generation
     */
    private record Weighted(String script, String group, String kind, String spec, String field, String status) {
        String plural() {
            return kind.toLowerCase(Locale.ROOT) + "s";
        }

        String path() {
            return "/apis/" + group + "/v1/namespaces/default/" + plural() + "/shop";
        }

        @Override
        public String toString() {
            return script;
        }
    }

    static Stream<Weighted> weighted() {
        return Stream.of(
                new Weighted(
                        "httproute.sh",
                        "gateway.networking.k8s.io",
                        "HTTPRoute",
                        "{rules: [{backendRefs: [{name: a, weight: 70}, {name: b, weight: 30}]}, {backendRefs: [{name: a}, {name: b, weight: 2}]}, {}]}",
                        "weight",
                        "{\"parents\": [{\"conditions\": [{\"type\": \"Accepted\", \"status\": \"True\", \"observedGeneration\": %s}]}]}"),
                new Weighted(
                        "external-dns.sh",
                        "externaldns.k8s.io",
                        "DNSEndpoint",
                        """
                        {endpoints: [
                          {dnsName: shop.test, setIdentifier: a, providerSpecific: [{name: aws/weight, value: "70"}]},
                          {dnsName: shop.test, setIdentifier: b, providerSpecific: [{name: aws/weight, value: "30"}]},
                          {dnsName: api.test, setIdentifier: a, providerSpecific: [{name: aws/weight, value: "1"}]},
                          {dnsName: api.test, setIdentifier: b, providerSpecific: [{name: aws/weight, value: "2"}]},
                          {dnsName: plain.test}]}""",
                        "value",
                        "{\"observedGeneration\": %s}"));
    }

    @ParameterizedTest
    @MethodSource("weighted")
    void aSwitchWaitsForTheControllerAndPutsTheSameWeightsBack(Weighted object) {
        create(object);

        flip(object, "a", "off").exited(1);
        assertThat(weights(object)).isEqualTo("0 30 0 2");
        observe(object, 2);
        flip(object, "a", "off").exited(0);

        assertThat(flip(object, "b", "off").exited(1).err()).contains("would have no");
        assertThat(flip(object, "c", "off").exited(1).err()).containsPattern("no (backendRef|weighted record)");
        assertThat(weights(object)).isEqualTo("0 30 0 2");

        flip(object, "a", "on").exited(1);
        observe(object, 3);
        flip(object, "a", "on").exited(0);
        assertThat(weights(object)).isEqualTo("70 30 1 2");
        assertThat(plane.get(object.path()).at("/metadata/annotations")).isEmpty();
    }

    @Test
    void haproxyIsSwitchedOffOnlyOnceItHasSomewhereElseToSend() throws Exception {
        Set<String> healthy = new CopyOnWriteArraySet<>(List.of("a"));
        HttpServer clusters = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        clusters.createContext("/", exchange -> {
            String server = exchange.getRequestHeaders()
                    .getFirst("X-Haproxy-Server-State")
                    .replaceFirst(".*name=web/(\\w+).*", "$1");
            exchange.sendResponseHeaders(healthy.contains(server) ? 200 : 503, -1);
            exchange.close();
        });
        clusters.start();
        int admin = freePort();
        Path config = fedctl.file("haproxy.cfg", """
                global
                  maxconn 50
                  stats socket ipv4@127.0.0.1:%d level admin
                listen web
                  bind 127.0.0.1:%d
                  timeout client 1m
                  mode http
                  timeout connect 1m
                  timeout server 1m
                  timeout check 1m
                  option httpchk
                  http-check send-state
                  default-server check inter 100ms fall 1 rise 1
                  server a 127.0.0.1:%d
                  server b 127.0.0.1:%<d
                  server c 127.0.0.1:%<d disabled
                """.formatted(
                        admin, freePort(), clusters.getAddress().getPort()));
        Process haproxy = fedctl.process(List.of(Inputs.program("haproxy"), "-db", "-f", config.toString()))
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("haproxy.log").toFile())
                .start();
        fedctl.with("HAPROXY", "127.0.0.1:" + admin);
        try {
            Unchecked.until(() -> statuses(admin).equals("UP DOWN MAINT"));
            assertThat(flip("haproxy.sh", "a", "off").exited(1).err()).contains("no healthy server for: web");
            assertThat(flip("haproxy.sh", "d", "off").exited(1).err()).contains("no server called d");
            flip("haproxy.sh", "c", "on").exited(0);
            assertThat(statuses(admin)).isEqualTo("UP DOWN MAINT");

            healthy.add("b");
            Unchecked.until(() -> statuses(admin).equals("UP UP MAINT"));
            flip("haproxy.sh", "a", "off").exited(0);
            assertThat(statuses(admin)).isEqualTo("DRAIN UP MAINT");

            healthy.clear();
            Unchecked.until(() -> statuses(admin).equals("DOWN DOWN MAINT"));
            flip("haproxy.sh", "b", "off").exited(0);
            flip("haproxy.sh", "a", "on").exited(1);
            healthy.addAll(List.of("a", "b"));
            Unchecked.until(() -> statuses(admin).equals("UP DRAIN MAINT"));
            flip("haproxy.sh", "a", "on").exited(0);
        } finally {
            haproxy.destroyForcibly().waitFor();
            clusters.stop(0);
        }
        assertThat(flip("haproxy.sh", "a", "on").exited(1).err()).contains("HAProxy does not answer");
    }

    private static void create(Weighted object) {
        plane.create("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: %1$s.%2$s, annotations: {api-approved.kubernetes.io: "unapproved, for a test"}}
                spec:
                  group: %2$s
                  scope: Namespaced
                  names: {plural: %1$s, kind: %3$s}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      subresources: {status: {}}
                      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                """.formatted(object.plural(), object.group(), object.kind()));
        plane.kubectl("wait crd/" + object.plural() + "." + object.group() + " --for condition=Established")
                .ok();
        plane.create("{apiVersion: %s/v1, kind: %s, metadata: {name: shop, namespace: default}, spec: %s}"
                .formatted(object.group(), object.kind(), object.spec()));
        observe(object, 1);
    }

    private static void observe(Weighted object, int generation) {
        plane.patch(object.path() + "/status", "{\"status\": " + object.status().formatted(generation) + "}");
    }

    private static String weights(Weighted object) {
        return String.join(" ", plane.get(object.path()).get("spec").findValuesAsText(object.field()));
    }

    private Ran flip(Weighted object, String cluster, String position) {
        return flip(object.script(), cluster, position, "shop", "--namespace", "default");
    }

    private Ran flip(String script, String cluster, String position, String... arguments) {
        ProcessBuilder command = fedctl.process(
                Stream.concat(Stream.of(Checkout.path("examples/traffic/" + script)), Stream.of(arguments))
                        .toList());
        command.environment()
                .putAll(Map.of("FEDCTL_CLUSTER", cluster, "FEDCTL_TRAFFIC", position, "PATIENCE_SECONDS", "0"));
        return Ran.process(command);
    }

    /** As {@code UP DOWN}; empty while HAProxy starts. */
    private static String statuses(int admin) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), admin)) {
            socket.getOutputStream().write("show stat -1 4 -1\n".getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("web,"))
                    .map(line -> line.split(",", -1)[17])
                    .collect(joining(" "));
        } catch (IOException notYet) {
            return "";
        }
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
