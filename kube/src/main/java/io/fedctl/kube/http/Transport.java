package io.fedctl.kube.http;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fedctl.kube.tls.ClientCertificate;
import io.fedctl.kube.tls.ServerTrust;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An HTTP client that sends each request exactly once. */
public interface Transport extends AutoCloseable {
    /** The status and the headers of an answer. */
    record Head(int code, Function<String, List<String>> headers) {}

    /**
     * What a transport is made for.
     *
     * @param multiplexed whether HTTP/2 is offered, which spares parallel requests a handshake each
     */
    record Settings(@Nullable ClientCertificate certificate, boolean multiplexed) {
        // Written out because a record's own are linked at first use, which costs every command 80 ms.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Settings that
                    && Objects.equals(certificate, that.certificate)
                    && multiplexed == that.multiplexed;
        }

        @Override
        public int hashCode() {
            return Objects.hash(certificate, multiplexed);
        }
    }

    Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    /** The JDK's client wherever that will do, since it starts soonest. */
    static Transport open(ServerTrust trust, @Nullable URI proxy, Settings settings) {
        return proxy == null || JdkClients.canUse(proxy)
                ? JdkClients.open(trust.context(settings.certificate()), proxy, settings.multiplexed())
                : JettyTransport.open(trust, proxy, settings.certificate());
    }

    /** An application's own client, with its connections, credentials and impersonation. */
    static Transport borrow(KubernetesClient client) {
        return Fabric8Transport.borrow(client);
    }

    /** Why the transport for this proxy has no WebSockets. */
    static Optional<String> whyNoSockets(@Nullable URI proxy) {
        return proxy == null || JdkClients.canUse(proxy) ? Optional.empty() : Optional.of(JettyTransport.NO_SOCKETS);
    }

    /** Fails with {@link MessageSocket.NotUpgraded} if the server declines. */
    CompletableFuture<MessageSocket> openSocket(HttpCall call, String protocol, MessageSocket.Listener listener);

    /** Hands over the body as it arrives, and completes at its end. Cancelling the result drops the request. */
    CompletableFuture<Head> send(HttpCall call, Consumer<byte[]> body);

    @Override
    void close();
}
