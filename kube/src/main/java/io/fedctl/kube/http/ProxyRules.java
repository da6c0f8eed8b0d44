package io.fedctl.kube.http;

import inet.ipaddr.IPAddress;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.IpLiteral;
import io.fedctl.kube.Environment;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a proxy by Go's rules, which are kubectl's. */
public final class ProxyRules {
    private static final Pattern HOST_AND_PORT = Pattern.compile("(\\[.*]|[^:]*):([0-9]+)");

    private ProxyRules() {}

    /** The proxy for a server; null to connect directly. A {@code proxy-url} applies whatever the variables say. */
    public static @Nullable URI choose(URI server, String proxyUrl, Environment environment) {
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
        int standard =
                switch (url.getScheme()) {
                    case "http" -> 80;
                    case "https" -> 443;
                    default -> 1080;
                };
        return url.getPort() < 0 ? standard : url.getPort();
    }

    /** The user and the password in a proxy's URL. */
    static Optional<Map.Entry<String, String>> login(URI proxy) {
        return Optional.ofNullable(proxy.getUserInfo())
                .map(info -> info.split(":", 2))
                .map(parts -> Map.entry(parts[0], parts.length > 1 ? parts[1] : ""));
    }

    /** Errors never quote the URL, which may hold a password. */
    private static URI parse(String setting, String url) {
        URI proxy = HttpCall.parseUrl(url)
                .orElseThrow(() -> new FedctlException(setting + " is not a valid URL; write it as http://HOST:PORT"));
        if (!List.of("http", "https", "socks5", "socks5h").contains(proxy.getScheme())) {
            throw new FedctlException(setting + ": a proxy with the scheme " + proxy.getScheme()
                    + " is not supported; use http://, https:// or socks5://");
        }
        return proxy;
    }

    private static boolean isExempt(URI server, String noProxy) {
        String host = server.getHost().toLowerCase(Locale.ROOT);
        return host.equals("localhost")
                || IpLiteral.ofHost(host).filter(IPAddress::isLoopback).isPresent()
                || Stream.of(noProxy.toLowerCase(Locale.ROOT).split(",", -1))
                        .map(String::strip)
                        .anyMatch(entry -> exempts(entry, host, port(server)));
    }

    private static boolean exempts(String entry, String host, int port) {

        Matcher withPort = HOST_AND_PORT.matcher(entry);
        if (withPort.matches()) {
            return withPort.group(2).equals(Integer.toString(port)) && exempts(withPort.group(1), host, port);
        }
        if (entry.equals("*") || entry.isEmpty()) {
            return entry.equals("*");
        }
        Optional<IPAddress> address = IpLiteral.ofHost(host);
        if (address.isPresent()) {
            return IpLiteral.ofHost(entry)
                    .filter(block -> block.toPrefixBlock().contains(address.get()))
                    .isPresent();
        }
        String domain = entry.startsWith("*.") ? entry.substring(1) : entry;
        return domain.startsWith(".") ? host.endsWith(domain) : host.equals(domain) || host.endsWith("." + domain);
    }
}
