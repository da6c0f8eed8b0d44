package io.fedctl.patch.connect;

import io.fedctl.api.FedctlException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy by Go's rules, which are kubectl's. */
final class Proxies {
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*):([0-9]+)");

    private Proxies() {}

    /** The proxy for a server; null to connect directly. A {@code proxy-url} applies whatever the variables say. */
    static @Nullable URI choose(URI server, String proxyUrl, Environment environment) {
        if (!proxyUrl.isEmpty()) {
            return parse("proxy-url", proxyUrl);
        }
        String variable = server.getScheme().equals("https") ? "HTTPS_PROXY" : "HTTP_PROXY";
        String value = environment.variable(variable, variable.toLowerCase(Locale.ROOT));
        if (value.isEmpty() || isExempt(server, environment.variable("NO_PROXY", "no_proxy"))) {
            return null;
        }
        return parse(variable, value.contains("://") ? value : "http://" + value);
    }

    static int port(URI url) {
        int standard = url.getScheme().equals("https") ? 443 : 80;
        return url.getPort() < 0 ? standard : url.getPort();
    }

    /** Errors never quote the URL, which may hold a password. */
    private static URI parse(String setting, String url) {
        URI proxy;
        try {
            proxy = new URI(url);
        } catch (URISyntaxException e) {
            proxy = URI.create("");
        }
        if (proxy.getScheme() == null || proxy.getHost() == null || proxy.getPort() > 0xFFFF) {
            throw new FedctlException(setting + " is not a valid URL; write it as http://HOST:PORT");
        }
        if (!proxy.getScheme().equals("http")) {
            throw new FedctlException(setting + ": a proxy with the scheme " + proxy.getScheme()
                    + " is not supported; use an http:// proxy");
        }
        return proxy;
    }

    private static boolean isExempt(URI server, String noProxy) {
        String host = server.getHost().toLowerCase(Locale.ROOT);
        return host.equals("localhost")
                || IpLiteral.parse(host).filter(InetAddress::isLoopbackAddress).isPresent()
                || Stream.of(noProxy.toLowerCase(Locale.ROOT).split(",", -1))
                        .map(String::strip)
                        .anyMatch(entry -> exempts(entry, host, port(server)));
    }

    private static boolean exempts(String entry, String host, int port) {
        Optional<InetAddress> address = IpLiteral.parse(host);
        if (entry.contains("/")) {
            return address.filter(each -> inBlock(each, entry)).isPresent();
        }
        Matcher withPort = HOST_AND_PORT.matcher(entry);
        if (withPort.matches()) {
            return withPort.group(2).equals(Integer.toString(port)) && exempts(withPort.group(1), host, port);
        }
        if (entry.equals("*") || entry.isEmpty()) {
            return entry.equals("*");
        }
        if (address.isPresent()) {
            return address.equals(IpLiteral.parse(entry));
        }
        String domain = entry.startsWith("*.") ? entry.substring(1) : entry;
        return domain.startsWith(".") ? host.endsWith(domain) : host.equals(domain) || host.endsWith("." + domain);
    }

    private static boolean inBlock(InetAddress address, String cidr) {
        String bits = cidr.substring(cidr.indexOf('/') + 1);
        byte[] block = IpLiteral.parse(cidr.substring(0, cidr.indexOf('/')))
                .map(InetAddress::getAddress)
                .orElse(new byte[0]);
        if (block.length != address.getAddress().length || !bits.matches("[0-9]{1,3}")) {
            return false;
        }
        BigInteger differing = new BigInteger(1, block).xor(new BigInteger(1, address.getAddress()));
        return differing.bitLength() <= block.length * Byte.SIZE - Integer.parseInt(bits);
    }
}
