package io.fedctl.api.plan;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressSeqRange;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Words;
import java.util.List;
import java.util.stream.Stream;

/** An IP address, a CIDR block or an inclusive range. It is only ever compared with, never expanded or looked up. */
record Addresses(String text, IPAddressSeqRange range) {
    private static final IPAddressStringParameters PLAIN = new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowAll(false)
            .allowMask(false)
            .allowPrefixOnly(false)
            .allowSingleSegment(false)
            .allow_inet_aton(false)
            .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
            .toParams();

    /** Parses a comma list. */
    static List<Addresses> parseList(String text) {
        return Stream.of(text.split(",", -1))
                .map(String::strip)
                .map(Addresses::parse)
                .toList();
    }

    boolean contains(String address) {
        IPAddress parsed = new IPAddressString(address, PLAIN).getAddress();
        return parsed != null && parsed.getIPVersion() == range.getLower().getIPVersion() && range.contains(parsed);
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
        IPAddress address = new IPAddressString(text.strip(), PLAIN).getAddress();
        if (address == null) {
            throw new FedctlException("invalid address " + Words.quote(whole)
                    + "; write an IP address, a range such as 10.0.0.3-10.0.0.7, or a CIDR block");
        }
        return address;
    }

    @Override
    public String toString() {
        return text;
    }
}
