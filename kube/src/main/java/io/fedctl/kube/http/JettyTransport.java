package io.fedctl.kube.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.kube.ApiException;
import io.fedctl.kube.tls.ClientCertificate;
import io.fedctl.kube.tls.ServerTrust;
import java.net.URI;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.eclipse.jetty.client.BasicAuthentication;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.HttpProxy;
import org.eclipse.jetty.client.Origin;
import org.eclipse.jetty.client.ProxyConfiguration;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Socks5;
import org.eclipse.jetty.client.Socks5Proxy;
import org.eclipse.jetty.client.StringRequestContent;
import org.eclipse.jetty.http.HttpCookieStore;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.BufferUtil;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.eclipse.jetty.util.thread.ScheduledExecutorScheduler;
import org.jspecify.annotations.Nullable;

/** Jetty's client, for the proxies that the JDK's cannot use. It is loaded only for those. */
record JettyTransport(HttpClient client) implements Transport {
    static final String NO_SOCKETS =
            "fedctl cannot run a command in a Pod through a socks5:// or https:// proxy, nor through"
                    + " one with a password unless the property jdk.http.auth.tunneling.disabledSchemes is empty; take another route, or use a mover of your own";

    private static final int MAX_HEADER_BYTES = 1 << 20;

    static Transport open(ServerTrust trust, URI proxy, @Nullable ClientCertificate certificate) {
        QueuedThreadPool threads = new QueuedThreadPool();
        threads.setName("fedctl-http");
        threads.setDaemon(true);
        threads.setMinThreads(2);
        threads.setStopTimeout(0);
        HttpClient client = new HttpClient();
        client.setExecutor(threads);
        client.setScheduler(new ScheduledExecutorScheduler("fedctl-http-timer", true));
        client.setSslContextFactory(tls(trust, certificate));
        client.setConnectTimeout(CONNECT_TIMEOUT.toMillis());
        client.setIdleTimeout(0);
        client.setMaxRequestHeadersSize(MAX_HEADER_BYTES);
        client.setMaxResponseHeadersSize(MAX_HEADER_BYTES);
        client.setUserAgentField(null);
        client.setHttpCookieStore(new HttpCookieStore.Empty());
        client.getProxyConfiguration()
                .addProxy(
                        proxy.getScheme().startsWith("socks")
                                ? socks(proxy)
                                : http(proxy, client, tls(trust.inProxy(proxy), certificate)));
        LifeCycle.start(client);
        // Starting installs these, and they would follow redirects, answer a 401 and unzip.
        client.getProtocolHandlers().clear();
        client.getContentDecoderFactories().clear();
        return new JettyTransport(client);
    }

    private static SslContextFactory.Client tls(ServerTrust trust, @Nullable ClientCertificate certificate) {
        SslContextFactory.Client tls = new SslContextFactory.Client();
        tls.setSslContext(trust.context(certificate));
        LifeCycle.start(tls);
        return tls;
    }

    private static ProxyConfiguration.Proxy socks(URI url) {
        Socks5Proxy proxy = new Socks5Proxy(url.getHost(), ProxyRules.port(url));
        ProxyRules.login(url)
                .ifPresent(login -> proxy.putAuthenticationFactory(
                        new Socks5.UsernamePasswordAuthenticationFactory(login.getKey(), login.getValue(), UTF_8)));
        return proxy;
    }

    private static ProxyConfiguration.Proxy http(URI url, HttpClient client, SslContextFactory.Client tls) {
        Origin.Address address = new Origin.Address(url.getHost(), ProxyRules.port(url));
        HttpProxy proxy = url.getScheme().equals("https") ? new HttpProxy(address, tls) : new HttpProxy(address, false);
        ProxyRules.login(url)
                .ifPresent(login -> client.getAuthenticationStore()
                        .addAuthenticationResult(new BasicAuthentication.BasicResult(
                                proxy.getURI(),
                                HttpHeader.PROXY_AUTHORIZATION,
                                login.getKey(),
                                login.getValue(),
                                UTF_8)));
        return proxy;
    }

    @Override
    public CompletableFuture<Head> send(HttpCall call, Consumer<byte[]> body) {
        Request request = client.newRequest(call.url())
                .method(call.method())
                .headers(fields ->
                        call.headers().forEach((name, values) -> values.forEach(value -> fields.add(name, value))))
                .onResponseContent((response, bytes) -> body.accept(BufferUtil.toArray(bytes)));
        if (call.body() != null) {
            request.body(new StringRequestContent(call.contentType(), call.body(), UTF_8));
        }
        CompletableFuture<Head> head = new CompletableFuture<>();
        request.send(result -> {
            if (result.isFailed()) {
                head.completeExceptionally(result.getFailure());
            } else {
                head.complete(new Head(
                        result.getResponse().getStatus(), result.getResponse().getHeaders()::getValuesList));
            }
        });
        var unused = head.exceptionallyCompose(failure -> request.abort(failure).thenApply(aborted -> null));
        return head;
    }

    @Override
    public CompletableFuture<MessageSocket> openSocket(
            HttpCall call, String protocol, MessageSocket.Listener listener) {
        throw new ApiException(ApiException.Kind.UNSUPPORTED, NO_SOCKETS);
    }

    @Override
    public void close() {
        LifeCycle.stop(client);
    }
}
