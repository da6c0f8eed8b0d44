package io.fedctl.api.plan;

import static java.util.stream.Collectors.groupingBy;

import inet.ipaddr.IPAddress;
import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import io.fedctl.api.text.IpLiteral;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** One platform's objects, indexed once so that a rule costs no more than the objects that it picks. */
final class ObjectIndex {
    private final Platform platform;
    private final List<Resource> objects;
    private final Map<String, List<Resource>> byName;
    private final Map<String, List<Resource>> byAlias = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, List<Resource>> byInternalIp = new HashMap<>();
    private final NavigableMap<IPAddress, List<Resource>> byAddress = new TreeMap<>();
    private final Map<String, List<Resource>> bySelector = new HashMap<>();
    private boolean addressesParsed;

    ObjectIndex(Platform platform, List<Resource> objects) {
        this.platform = platform;
        this.objects = objects;
        this.byName = objects.stream().collect(groupingBy(Resource::name));
        for (Resource object : objects) {
            platform.alias(object).ifPresent(alias -> add(byAlias, alias, object));
            object.at("status", "addresses")
                    .valueStream()
                    .filter(address -> Json.text(address, "type").equals("InternalIP"))
                    .forEach(address -> add(byInternalIp, Json.text(address, "address"), object));
        }
    }

    Optional<Resource> named(String name) {
        return platform.only(name, byName.getOrDefault(name, List.of()));
    }

    Optional<Resource> aliased(String alias) {
        return platform.only(alias, byAlias.getOrDefault(alias, List.of()));
    }

    Optional<Resource> withInternalIp(String address) {
        List<Resource> found = byInternalIp.getOrDefault(address, List.of()).stream()
                .distinct()
                .toList();
        if (found.size() > 1) {
            throw new FedctlException(
                    address + " is the InternalIP of " + Words.some(found) + "; set hostname_override");
        }
        return found.stream().findFirst();
    }

    /** Addresses are parsed only when a rule asks, because starting the IP library takes time. */
    List<Resource> within(Addresses range) {
        if (!addressesParsed) {
            addressesParsed = true;
            objects.forEach(node -> new Node(node)
                    .addresses()
                    .forEach(text -> IpLiteral.parse(text).ifPresent(address -> add(byAddress, address, node))));
        }
        return byAddress.subMap(range.range().getLower(), true, range.range().getUpper(), true).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    List<Resource> matching(Selector selector) {
        return bySelector.computeIfAbsent(
                selector.labelQuery() + "\n" + selector,
                key -> objects.stream().filter(selector::matches).toList());
    }

    private static <K> void add(Map<K, List<Resource>> index, K key, Resource object) {
        index.computeIfAbsent(key, absent -> new ArrayList<>()).add(object);
    }
}
