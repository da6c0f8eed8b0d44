package io.fedctl.api.text;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Optional;

/** Reads IP addresses and CIDR blocks in their plain forms, without ever asking a name server. */
public final class IpLiteral {
    /** Starting the library takes long enough to be noticed, so a host name does not get this far. */
    private static final class Syntax {
        static final IPAddressStringParameters PLAIN = new IPAddressStringParameters.Builder()
                .allowEmpty(false)
                .allowAll(false)
                .allowMask(false)
                .allowPrefixOnly(false)
                .allowSingleSegment(false)
                .allow_inet_aton(false)
                .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
                .toParams();
    }

    private IpLiteral() {}

    /** An address, with the prefix length that follows it if there is one. */
    public static Optional<IPAddress> parse(String text) {
        boolean hostName =
                !text.contains(":") && (text.isEmpty() || !Character.isDigit(text.charAt(text.length() - 1)));
        return hostName ? Optional.empty() : Optional.ofNullable(new IPAddressString(text, Syntax.PLAIN).getAddress());
    }

    /** The host of a URL, where IPv6 stands in brackets. As in Go, an IPv4-mapped address is that IPv4 address. */
    public static Optional<IPAddress> ofHost(String host) {
        return parse(host.replace("[", "").replace("]", ""))
                .map(address -> address.isIPv4Convertible() ? address.toIPv4() : address);
    }
}
