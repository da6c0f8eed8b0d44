package io.fedctl.cli;

import com.fasterxml.jackson.databind.node.TextNode;
import io.fedctl.api.text.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManager;

/**
 * Gets a cold JVM's one-time work done on another core while picocli parses. Nothing here touches a file or the network,
 * and a failure here is ignored.
 */
final class Warmup {
    private static final List<String> LOCAL =
            List.of("--offline", "--help", "-h", "help", "history", "completion", "version", "--version");

    private Warmup() {}

    static void start(List<String> words) {
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        // The JDK reads this once, with its first HTTP class, and otherwise withholds a proxy's password from a tunnel.
        System.setProperty("jdk.http.auth.tunneling.disabledSchemes", "");
        // On two cores the JDK has no common pool, and its HTTP client then starts a thread for every answer.
        System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "2");
        boolean connects = !words.isEmpty() && Collections.disjoint(words, LOCAL);
        Thread thread = new Thread("fedctl-warmup") {
            @Override
            public void run() {
                if (connects) {
                    tls();
                }
                readers();
            }
        };
        thread.setDaemon(true);
        thread.start();
    }

    private static void readers() {
        Json.bytes(Json.tryParse("{\"key\": [\"value\"]}"));
        Json.time(TextNode.valueOf(Instant.EPOCH.toString()));
    }

    /** Makes a ClientHello, which is thrown away. */
    private static void tls() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[0], new TrustManager[0], null);
            java.net.http.HttpRequest.newBuilder().header("Accept", "application/json");
            SSLEngine engine = context.createSSLEngine();
            engine.setUseClientMode(true);
            engine.wrap(
                    ByteBuffer.allocate(0),
                    ByteBuffer.allocate(engine.getSession().getPacketBufferSize()));
        } catch (GeneralSecurityException | SSLException e) {
            // The real connection meets the same problem, and reports it.
        }
    }
}
