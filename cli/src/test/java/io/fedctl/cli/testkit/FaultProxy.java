package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsServer;
import io.fedctl.api.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;

/** Stands between fedctl and the real server: records every request, and makes the faults that a server will not. */
public final class FaultProxy implements AutoCloseable {
    /** Decides what happens to a request. Unless it answers or throws, the request is forwarded afterwards. */
    public interface Fault {
        void strike(Call call) throws IOException;
    }

    /** One request, and the ways to answer it. */
    public final class Call {
        private final HttpsExchange exchange;
        private final String body;
        private String target;
        private boolean answered;

        private Call(HttpsExchange exchange) throws IOException {
            this.exchange = exchange;
            this.body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            this.target = exchange.getRequestURI().toString();
        }

        public String method() {
            return exchange.getRequestMethod();
        }

        public String target() {
            return exchange.getRequestURI().toString();
        }

        public String header(String name) {
            return exchange.getRequestHeaders().getFirst(name);
        }

        public JsonNode body() {
            return Json.tryParse(body);
        }

        public String text() {
            return body;
        }

        public String serverName() {
            return ((ExtendedSSLSession) exchange.getSSLSession())
                    .getRequestedServerNames().stream()
                            .map(name -> ((SNIHostName) name).getAsciiName())
                            .collect(joining());
        }

        public void rewrite(String regex, String replacement) {
            target = target.replaceFirst(regex, replacement);
        }

        public void addHeader(String name, String value) {
            exchange.getResponseHeaders().add(name, value);
        }

        public void reply(int code, String text) throws IOException {
            answered = true;
            exchange.sendResponseHeaders(code, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }

        public void replyStatus(int code, String reason) throws IOException {
            reply(
                    code,
                    Json.object()
                            .put("kind", "Status")
                            .put("reason", reason)
                            .put("message", "made by the test")
                            .toString());
        }

        /** Lets the server act on the request, and throws its answer away. */
        public void applyUnseen() throws IOException {
            upstream().body().close();
        }

        /** Closes the connection without an answer. */
        public void drop() throws IOException {
            throw new IOException("dropped by the test");
        }

        /** Starts a body, and never finishes it. */
        public void stall() throws IOException {
            reply(200, "{\"kind\":");
            exchange.getResponseBody().flush();
            closed.join();
        }

        private HttpResponse<InputStream> upstream() {
            Map<String, String> headers = new HashMap<>();
            Stream.of("Authorization", "Content-Type", "User-Agent", "Impersonate-User")
                    .filter(name -> header(name) != null)
                    .forEach(name -> headers.put(name, header(name)));
            return plane.send(method(), target, headers, body);
        }

        private void forward() throws IOException {
            HttpResponse<InputStream> response = upstream();
            addHeader("Content-Type", "application/json");
            exchange.sendResponseHeaders(response.statusCode(), 0);
            try (InputStream in = response.body()) {
                byte[] chunk = new byte[1 << 16];
                for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
                    exchange.getResponseBody().write(chunk, 0, length);
                    exchange.getResponseBody().flush();
                }
            }
        }
    }

    private final ControlPlane plane;
    private final HttpsServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Call> calls = new CopyOnWriteArrayList<>();
    private final List<Call> userReviews = new CopyOnWriteArrayList<>();
    private final List<Fault> faults = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> closed = new CompletableFuture<>();

    public FaultProxy(ControlPlane plane) {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        this.plane = plane;
        this.server =
                Unchecked.get(() -> HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0));
        server.setHttpsConfigurator(new HttpsConfigurator(plane.tls()));
        server.setExecutor(threads);
        server.createContext("/", exchange -> handle(new Call((HttpsExchange) exchange)));
        server.start();
    }

    public String url() {
        return "https://127.0.0.1:" + server.getAddress().getPort();
    }

    /** Strikes every request whose {@code METHOD target} has a match for the pattern. */
    public FaultProxy always(String pattern, Fault fault) {
        return first(Integer.MAX_VALUE, pattern, fault);
    }

    public FaultProxy once(String pattern, Fault fault) {
        return first(1, pattern, fault);
    }

    public FaultProxy first(int times, String pattern, Fault fault) {
        AtomicInteger left = new AtomicInteger(times);
        faults.add(call -> {
            if (Pattern.compile(pattern)
                            .matcher(call.method() + " " + call.target())
                            .find()
                    && left.getAndDecrement() > 0) {
                fault.strike(call);
            }
        });
        return this;
    }

    /** The requests for the user's name, which go alongside the others in no fixed order. */
    public List<Call> userReviews() {
        return userReviews;
    }

    /** Every other request. */
    public List<Call> calls() {
        return calls;
    }

    public List<Call> calls(String method) {
        return calls.stream().filter(call -> call.method().equals(method)).toList();
    }

    public List<String> methods() {
        return calls.stream().map(Call::method).toList();
    }

    private void handle(Call call) throws IOException {
        (call.target().contains("selfsubjectreviews") ? userReviews : calls).add(call);
        for (Fault fault : faults) {
            if (!call.answered) {
                fault.strike(call);
            }
        }
        if (!call.answered) {
            call.forward();
        }
        call.exchange.close();
    }

    @Override
    public void close() {
        closed.complete(null);
        server.stop(0);
        threads.shutdownNow();
    }
}
