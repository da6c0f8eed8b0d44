package io.fedctl.cli.testkit;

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
import javax.net.ServerSocketFactory;

/** Relays TCP to one loopback port: with a delay, or as a proxy that takes any CONNECT there. */
public final class Relay implements AutoCloseable {
    private record Chunk(long due, byte[] bytes) {}

    private final ServerSocket listener;
    private final List<String> connects = new CopyOnWriteArrayList<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final List<Socket> silenced = new CopyOnWriteArrayList<>();
    private final int target;
    private final long delayNanos;

    private Relay(ServerSocketFactory sockets, int target, Duration oneWay, Handshakes.Handshake proxy) {
        this.listener = Unchecked.get(() -> sockets.createServerSocket(0, 256, InetAddress.getLoopbackAddress()));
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
        return new Relay(ServerSocketFactory.getDefault(), target, roundTrip.dividedBy(2), null);
    }

    public static Relay asProxy(int target) {
        return asProxy(ServerSocketFactory.getDefault(), Handshakes.connect(""), target);
    }

    public static Relay asProxy(ServerSocketFactory sockets, Handshakes.Handshake handshake, int target) {
        return new Relay(sockets, target, Duration.ZERO, handshake);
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

    /** Lets every open connection swallow what is sent, as a firewall does that has forgotten it. */
    public void silence() {
        silenced.addAll(sockets);
    }

    private Void serve(Socket client, Handshakes.Handshake proxy) throws IOException {
        if (proxy != null) {
            connects.add(proxy.greet(client));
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
                    if (!silenced.contains(to)) {
                        to.getOutputStream().write(chunk.bytes());
                    }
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
