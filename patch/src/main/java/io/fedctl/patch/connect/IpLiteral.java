package io.fedctl.patch.connect;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads an IP address without ever asking a name server. */
final class IpLiteral {
    private static final Pattern V4 = Pattern.compile("((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(\\.(?!$)|$)){4}");

    private IpLiteral() {}

    static Optional<InetAddress> parse(String host) {
        String bare = host.replace("[", "").replace("]", "");
        try {
            // In brackets, Java takes the text as an IPv6 literal or refuses it.
            return bare.contains(":") || V4.matcher(bare).matches()
                    ? Optional.of(InetAddress.getByName(bare.contains(":") ? "[" + bare + "]" : bare))
                    : Optional.empty();
        } catch (UnknownHostException notAnAddress) {
            return Optional.empty();
        }
    }
}
