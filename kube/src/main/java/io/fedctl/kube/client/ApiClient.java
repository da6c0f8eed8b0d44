package io.fedctl.kube.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.kube.Backoff;
import io.fedctl.kube.CancellationSignal;
import io.fedctl.kube.CancelledException;
import io.fedctl.kube.Environment;
import io.fedctl.kube.auth.Credentials;
import io.fedctl.kube.config.ConfigOverrides;
import io.fedctl.kube.http.HttpCall;
import io.fedctl.kube.http.MessageSocket;
import io.fedctl.kube.http.NetworkFailures;
import io.fedctl.kube.http.Transport;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests under one deadline that covers the body and the retries. A read is repeated after a fault. A write is
 * repeated only when the server says that it did not act; otherwise its caller must read and compare first.
 */
public final class ApiClient implements AutoCloseable {
    private static final int MOST_THROTTLINGS = 10;
    private static final Duration THROTTLE_PAUSE = Duration.ofMillis(500);
    /** A lasting fault is reported within this, however long the server asks to wait. */
    private static final Duration FAULT_PATIENCE = Duration.ofSeconds(7);
    /** How long a write in flight is awaited after a cancellation. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private static final Duration NO_LIMIT = Duration.ofDays(36_500);
    private static final long POLL_MILLIS = 50;
    private static final int MOST_RETIRED = 8;

    private final Endpoint endpoint;
    private final Duration requestTimeout;
    private final Environment environment;
    private final CancellationSignal cancellation;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();
    private final Map<Transport.Settings, Transport> transports = new HashMap<>();
    private final Deque<Transport> retired = new ArrayDeque<>();
    /**
     * HTTP/2 is used until a connection breaks or stalls. Java 17 drops every answer in flight on a GOAWAY, which
     * kube-apiserver sends with each 401, so only HTTP/1.1 can then learn what is wrong.
     */
    private volatile boolean multiplexed;

    private volatile boolean closed;
    private volatile String latestDate = "";

    /** Resolves the configuration. Nothing is sent, and no plugin is run, before the first request. */
    public ApiClient(
            ConfigOverrides flags, Duration requestTimeout, Environment environment, CancellationSignal cancellation) {
        this(Endpoint.resolve(flags, environment), requestTimeout, environment, cancellation);
    }

    /** Sends through an application's own client, which stays open when this is closed. */
    public ApiClient(KubernetesClient client, Duration requestTimeout, CancellationSignal cancellation) {
        this(Endpoint.of(client), requestTimeout, Environment.system(), cancellation);
    }

    private ApiClient(
            Endpoint endpoint, Duration requestTimeout, Environment environment, CancellationSignal cancellation) {
        this.endpoint = endpoint;
        this.multiplexed = endpoint.server().getScheme().equals("https");
        this.requestTimeout = requestTimeout;
        this.environment = environment;
        this.cancellation = cancellation;
    }

    /** The kubeconfig's context; empty if there is none. */
    public String context() {
        return endpoint.context();
    }

    public URI server() {
        return endpoint.server();
    }

    @Override
    public String toString() {
        return endpoint.toString();
    }

    /** The kubeconfig's name for the user. */
    public String user() {
        return endpoint.user();
    }

    /** The context's namespace; empty if it has none. */
    public String namespace() {
        return endpoint.namespace();
    }

    /** The time that the latest answer was dated with, to the second; empty if it had none. */
    public Optional<Instant> serverTime() {
        try {
            return Optional.of(ZonedDateTime.parse(latestDate, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant());
        } catch (DateTimeParseException undated) {
            return Optional.empty();
        }
    }

    /**
     * The body of a successful answer.
     *
     * @throws ApiException for any other
     * @throws CancelledException only if no write was sent
     */
    public JsonNode send(ApiRequest request) {
        Credentials.Proof proof = endpoint.credentials().current();
        long began = System.nanoTime();
        Duration limit = requestTimeout.isZero() ? NO_LIMIT : requestTimeout;
        Backoff faults = Backoff.forFaults(ThreadLocalRandom.current());
        boolean renewed = false;
        for (int throttlings = 0; ; ) {
            ApiException failure;
            int code = 0;
            try {
                ApiResponse response = exchange(request, proof, limit.minus(since(began)), null);
                JsonNode body = response.isSuccess() ? response.json() : MissingNode.getInstance();
                if (body.isObject()) {
                    return body;
                }
                code = response.code();
                failure = response.isSuccess() ? notJson(request, response) : response.failure(toString(), proof);
            } catch (ApiException unanswered) {
                failure = unanswered;
            }
            if (code == ApiResponse.UNAUTHORIZED
                    && !renewed
                    && endpoint.credentials().renew(proof)) {
                renewed = true;
                proof = endpoint.credentials().current();
                continue;
            }
            Optional<Duration> pause = Optional.empty();
            if (code == ApiResponse.TOO_MANY_REQUESTS && throttlings++ < MOST_THROTTLINGS) {
                pause = Optional.of(failure.atLeast(THROTTLE_PAUSE));
            } else if (failure.kind() == Kind.FAULT && request.isRead()) {
                pause = faults.next().map(failure::atLeast).filter(each -> fits(each, began, FAULT_PATIENCE));
            }
            if (pause.filter(each -> fits(each, began, limit)).isEmpty()) {
                throw failure;
            }
            cancellation.sleep(pause.get());
        }
    }

    /** Hands over each line of a watch as it arrives, until the server ends the stream or the time is up. */
    public void stream(ApiRequest request, Duration longest, Consumer<JsonNode> events) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        Credentials.Proof proof = endpoint.credentials().current();
        ApiResponse response = exchange(request, proof, longest, bytes -> {
            for (byte each : bytes) {
                line.write(each);
                if (each == '\n') {
                    events.accept(Json.tryParse(line.toByteArray()));
                    line.reset();
                }
            }
        });
        if (!response.isSuccess()) {
            throw response.failure(toString(), proof);
        }
    }

    /** Why {@link #upgrade} cannot work on this route. */
    public Optional<String> whyNoUpgrade() {
        return Transport.whyNoSockets(endpoint.proxy());
    }

    /** Opens a WebSocket. The request's time limit covers only the handshake. */
    public MessageSocket upgrade(ApiRequest request, String protocol, MessageSocket.Listener listener) {
        for (boolean renewed = false; ; renewed = true) {
            cancellation.check();
            Credentials.Proof proof = endpoint.credentials().current();
            HttpCall call = request.to(endpoint.server(), endpoint.headers(proof, false));
            environment.trace().accept("GET " + call.url().getRawPath() + " as a WebSocket");
            CompletableFuture<MessageSocket> opening = transport(proof).openSocket(call, protocol, listener);
            try {
                return await(opening, request, requestTimeout.isZero() ? NO_LIMIT : requestTimeout);
            } catch (FedctlException givenUp) {
                var unused = opening.thenAccept(MessageSocket::abort);
                throw givenUp;
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof MessageSocket.NotUpgraded refusal)) {
                    throw NetworkFailures.explain(e, toString(), endpoint.proxy());
                }
                ApiResponse response =
                        new ApiResponse(refusal.head(), refusal.body().getBytes(StandardCharsets.UTF_8));
                if (renewed
                        || response.code() != ApiResponse.UNAUTHORIZED
                        || !endpoint.credentials().renew(proof)) {
                    throw response.failure(toString(), proof);
                }
            }
        }
    }

    private ApiResponse exchange(
            ApiRequest request, Credentials.Proof proof, Duration limit, @Nullable Consumer<byte[]> stream) {
        cancellation.check();
        long start = System.nanoTime();
        String outcome = "no answer";
        HttpCall call = request.to(endpoint.server(), endpoint.headers(proof, request.isRead() && stream == null));
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        CompletableFuture<Transport.Head> answer = start(call, proof, stream == null ? body::writeBytes : stream);
        try {
            ApiResponse response = new ApiResponse(await(answer, request, limit), body.toByteArray());
            outcome = Integer.toString(response.code());
            latestDate = response.date();
            response.warnings().stream().filter(warned::add).map(proof::scrub).forEach(environment.warnings());
            return response;
        } catch (ExecutionException e) {
            multiplexed = false;
            throw NetworkFailures.explain(e, toString(), endpoint.proxy());
        } finally {
            answer.cancel(true);
            environment
                    .trace()
                    .accept(call + " " + outcome + " in " + since(start).toMillis() + " ms");
        }
    }

    private <T> T await(CompletableFuture<T> answer, ApiRequest request, Duration limit) throws ExecutionException {
        long began = System.nanoTime();
        long lastUncancelled = began;
        while (since(began).compareTo(limit) < 0) {
            try {
                return answer.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw abandoned(request);
            } catch (TimeoutException notYet) {
                if (!cancellation.isCancelled()) {
                    lastUncancelled = System.nanoTime();
                } else if (request.isRead() || since(lastUncancelled).compareTo(GRACE) > 0) {
                    throw abandoned(request);
                }
            }
        }
        multiplexed = false;
        throw new ApiException(
                Kind.UNANSWERED,
                "the request to " + endpoint + " timed out: no complete answer within "
                        + requestTimeout.toMillis() / 1000.0 + "s"
                        + "; raise --request-timeout if the server is only slow");
    }

    /** Whether a pause would end within the limit of a request that began at this reading of the clock. */
    private static boolean fits(Duration pause, long began, Duration limit) {
        return since(began).plus(pause).compareTo(limit) < 0;
    }

    private static Duration since(long nanoTime) {
        return Duration.ofNanos(System.nanoTime() - nanoTime);
    }

    private static FedctlException abandoned(ApiRequest request) {
        return request.isRead()
                ? new CancelledException()
                : new ApiException(Kind.UNANSWERED, "interrupted before the server answered");
    }

    private ApiException notJson(ApiRequest request, ApiResponse response) {
        if (response.isCutShort()) {
            return new ApiException(
                    Kind.FAULT,
                    "the response from " + endpoint
                            + " was cut short; check the proxies and load balancers on the way");
        }
        return new ApiException(
                request.isRead() ? Kind.UNREACHABLE : Kind.FAULT,
                endpoint + " did not answer with JSON; is it an API server, and not a login page?");
    }

    /** A watch's thread may get here while the client is being closed, and is then told to stop. */
    private CompletableFuture<Transport.Head> start(HttpCall call, Credentials.Proof proof, Consumer<byte[]> body) {
        try {
            return transport(proof).send(call, body);
        } catch (IllegalStateException e) {
            throw closed ? new CancelledException() : e;
        }
    }

    /** A connection keeps the certificate that it was opened with, so a renewed one needs a new client. */
    private synchronized Transport transport(Credentials.Proof proof) {
        if (closed) {
            throw new CancelledException();
        }
        return transports.computeIfAbsent(new Transport.Settings(proof.key(), multiplexed), endpoint.transports());
    }

    /** Sends later requests on new connections. The last few old ones stay open for the requests in flight. */
    public synchronized void reconnect() {
        retired.addAll(transports.values());
        transports.clear();
        while (retired.size() > MOST_RETIRED) {
            retired.removeFirst().close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        retired.forEach(Transport::close);
        transports.values().forEach(Transport::close);
    }
}
