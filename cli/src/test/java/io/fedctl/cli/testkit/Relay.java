package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/** Relays TCP to one loopback port: with a delay, or as an HTTP proxy that takes any CONNECT there. */
public final class Relay implements AutoCloseable {
    private record Chunk(long due, byte[] bytes) {}

    private final ServerSocket listener =
            Unchecked.get(() -> new ServerSocket(0, 256, InetAddress.getLoopbackAddress()));
    private final List<String> connects = new CopyOnWriteArrayList<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final int target;
    private final long delayNanos;

    private Relay(int target, Duration oneWay, boolean proxy) {
        this.target = target;
        this.delayNanos = oneWay.toNanos();
        Unchecked.inBackground(() -> {
            while (true) {
                Socket client = listener.accept();
                Unchecked.inBackground(() -> serve(client, proxy));
            }
        });
    }

    public static Relay withRoundTrip(int target, Duration roundTrip) {
        return new Relay(target, roundTrip.dividedBy(2), false);
    }

    public static Relay asProxy(int target) {
        return new Relay(target, Duration.ZERO, true);
    }

    public String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    /** The head of each CONNECT request. */
    public List<String> connects() {
        return connects;
    }

    /** Breaks every open connection. */
    public void cut() throws IOException {
        for (Socket socket : sockets) {
            socket.close();
        }
    }

    private Void serve(Socket client, boolean proxy) throws IOException {
        if (proxy) {
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0 && head.length() < 8192) {
                head.append((char) client.getInputStream().read());
            }
            connects.add(head.toString());
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
        }
        Socket server = new Socket(InetAddress.getLoopbackAddress(), target);
        sockets.addAll(List.of(client, server));
        pump(client, server);
        pump(server, client);
        return null;
    }

    /** Reading and writing have a thread each, so that the delay does not limit throughput. */
    private void pump(Socket from, Socket to) throws IOException {
        to.setTcpNoDelay(true);
        BlockingQueue<Chunk> queue = new LinkedBlockingQueue<>();
        Unchecked.inBackground(() -> {
            byte[] buffer = new byte[1 << 16];
            try {
                for (int length = from.getInputStream().read(buffer);
                        length >= 0;
                        length = from.getInputStream().read(buffer)) {
                    queue.add(new Chunk(System.nanoTime() + delayNanos, Arrays.copyOf(buffer, length)));
                }
                return null;
            } finally {
                queue.add(new Chunk(0, null));
            }
        });
        Unchecked.inBackground(() -> {
            try (to) {
                for (Chunk chunk = queue.take(); chunk.bytes() != null; chunk = queue.take()) {
                    LockSupport.parkNanos(chunk.due() - System.nanoTime());
                    to.getOutputStream().write(chunk.bytes());
                }
                return null;
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
