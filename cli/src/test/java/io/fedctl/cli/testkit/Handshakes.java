package io.fedctl.cli.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Base64;

/** What a proxy says before it relays. Each gives the client's request as text, and fails if the login is wrong. */
public final class Handshakes {
    /** One proxy protocol. */
    public interface Handshake {
        String greet(Socket client) throws IOException;
    }

    private static final int SOCKS5 = 5;
    private static final int USER_AND_PASSWORD = 2;
    private static final int HOST_NAME = 3;

    private Handshakes() {}

    /** HTTP's CONNECT. The login is {@code USER:PASSWORD}, or empty to let anyone in. */
    public static Handshake connect(String login) {
        return client -> {
            DataInputStream in = new DataInputStream(client.getInputStream());
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) in.readByte());
            }
            boolean admitted = login.isEmpty()
                    || head.indexOf("Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8))) > 0;
            String status = admitted
                    ? "200 OK"
                    : "407 Proxy Authentication Required\r\nProxy-Authenticate: Basic realm=\"test\"\r\nContent-Length: 0";
            client.getOutputStream().write(("HTTP/1.1 " + status + "\r\n\r\n").getBytes(UTF_8));
            return require(admitted, client, head.toString());
        };
    }

    public static Handshake socks5(String login) {
        return client -> {
            DataInputStream in = new DataInputStream(client.getInputStream());
            OutputStream out = client.getOutputStream();
            in.skipNBytes(1);
            counted(in);
            out.write(new byte[] {SOCKS5, (byte) (login.isEmpty() ? 0 : USER_AND_PASSWORD)});
            if (!login.isEmpty()) {
                in.skipNBytes(1);
                boolean admitted = login.equals(counted(in) + ":" + counted(in));
                out.write(new byte[] {1, (byte) (admitted ? 0 : 1)});
                require(admitted, client, "");
            }
            in.skipNBytes(3);
            String host = in.read() == HOST_NAME
                    ? counted(in)
                    : InetAddress.getByAddress(in.readNBytes(4)).getHostAddress();
            int port = in.readUnsignedShort();
            out.write(new byte[] {SOCKS5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
            return "CONNECT " + host + ":" + port;
        };
    }

    private static String counted(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }

    private static String require(boolean admitted, Socket client, String request) throws IOException {
        if (!admitted) {
            client.close();
            throw new IOException("wrong login");
        }
        return request;
    }
}
