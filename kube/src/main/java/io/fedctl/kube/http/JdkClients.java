package io.fedctl.kube.http;

import static java.util.Comparator.comparing;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/**
 * Builds fabric8's client over the JDK's without fabric8's {@code Config}, so that none of its variables, interceptors,
 * retries or redirects apply.
 */
final class JdkClients {
    private JdkClients() {}

    /** The JDK knows only plain HTTP proxies, and withholds a password from them unless the application allows it. */
    static boolean canUse(URI proxy) {
        return proxy.getScheme().equals("http")
                && (proxy.getUserInfo() == null
                        || "".equals(System.getProperty("jdk.http.auth.tunneling.disabledSchemes")));
    }

    static Transport open(SSLContext tls, @Nullable URI proxy, boolean multiplexed) {
        // The JDK's selector thread is born into this group. Left running, it holds up the JVM's exit for 300 ms.
        ThreadGroup threads = new ThreadGroup("fedctl-http");
        Executor inGroup = task -> new Thread(threads, task).start();
        HttpClient client = CompletableFuture.supplyAsync(() -> build(tls, proxy, multiplexed), inGroup)
                .join();
        CompletableFuture<Void> firstSocket = new CompletableFuture<>();
        CompletableFuture<java.net.http.HttpClient> forSockets =
                firstSocket.thenApplyAsync(unused -> buildForSockets(tls, proxy), inGroup);
        Fabric8Transport.Sockets sockets = (call, protocol, listener) -> {
            firstSocket.complete(null);
            return JdkSocket.open(forSockets.join(), proxy, call, protocol, listener);
        };
        return new Fabric8Transport(client, sockets, () -> {
            threads.interrupt();
            client.close();
        });
    }

    /** A client of its own keeps a volume's bytes from holding up other requests, and has the ciphers that suit a long run. */
    private static java.net.http.HttpClient buildForSockets(SSLContext tls, @Nullable URI proxy) {
        return java.net.http.HttpClient.newBuilder()
                .executor(Runnable::run)
                .sslContext(tls)
                .sslParameters(new SSLParameters(null, new String[] {"TLSv1.3", "TLSv1.2"}))
                .connectTimeout(Transport.CONNECT_TIMEOUT)
                .proxy(ProxySelector.of(
                        proxy == null ? null : new InetSocketAddress(proxy.getHost(), ProxyRules.port(proxy))))
                .build();
    }

    private static HttpClient build(SSLContext tls, @Nullable URI proxy, boolean multiplexed) {
        // Without the C2 compiler, which a short run never earns, ChaCha20 is several times faster than AES.
        String[] ciphers = Stream.of(tls.createSSLEngine().getEnabledCipherSuites())
                .sorted(comparing(suite -> !suite.contains("CHACHA20")))
                .toArray(String[]::new);
        HttpClient.Factory factory = new JdkHttpClientFactory() {
            @Override
            protected void additionalConfig(java.net.http.HttpClient.Builder jdk) {
                // Handing each step of an exchange to another thread costs more than the step does.
                jdk.executor(Runnable::run);
                jdk.version(
                        multiplexed
                                ? java.net.http.HttpClient.Version.HTTP_2
                                : java.net.http.HttpClient.Version.HTTP_1_1);
                jdk.sslContext(tls).sslParameters(new SSLParameters(ciphers, new String[] {"TLSv1.3", "TLSv1.2"}));
            }
        };
        HttpClient.Builder builder =
                factory.newBuilder().connectTimeout(Transport.CONNECT_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
        builder.tag(Fabric8Transport.noRetries());
        if (proxy == null) {
            return builder.proxyType(HttpClient.ProxyType.DIRECT).build();
        }
        ProxyRules.login(proxy)
                .ifPresent(login -> builder.proxyAuthorization(HttpCall.basic(login.getKey(), login.getValue())));
        return builder.proxyAddress(new InetSocketAddress(proxy.getHost(), ProxyRules.port(proxy)))
                .build();
    }
}
