package io.fedctl.api.plan;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressSeqRange;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.IpLiteral;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** An IP address, a CIDR block or an inclusive range. It is only ever compared with, never expanded or looked up. */
record Addresses(String text, IPAddressSeqRange range) {

    /** Parses a comma list. */
    static List<Addresses> parseList(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(Addresses::parse)
                .toList();
    }

    private static Addresses parse(String text) {
        int dash = text.indexOf('-');
        if (dash < 0) {
            IPAddress address = address(text, text);
            return new Addresses(text, address.toPrefixBlock().toSequentialRange());
        }
        IPAddress first = address(text.substring(0, dash), text).getLower().withoutPrefixLength();
        IPAddress last = address(text.substring(dash + 1), text).getUpper().withoutPrefixLength();
        if (first.getIPVersion() != last.getIPVersion() || first.compareTo(last) > 0) {
            throw new FedctlException("invalid address range " + Words.quote(text)
                    + "; write the lower address first, both of one IP version");
        }
        return new Addresses(text, first.spanWithRange(last));
    }

    private static IPAddress address(String text, String whole) {
        return IpLiteral.parse(text.strip())
                .orElseThrow(() -> new FedctlException("invalid address " + Words.quote(whole)
                        + "; write an IP address, a range such as 10.0.0.3-10.0.0.7, or a CIDR block"));
    }

    @Override
    public String toString() {
        return text;
    }
}
