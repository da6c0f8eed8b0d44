package io.fedctl.api.plan;

import io.fedctl.api.platform.Platform;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Which objects a rule is for: those that meet every part that is given.
 *
 * @param names objects by name or, failing that, by alias; together with {@code hostnames}, either will do
 * @param hostnames objects by alias or, failing that, by name
 */
record Target(List<String> names, List<String> hostnames, List<Addresses> addresses, Selector selector) {
    /** Hears of the parts that match nothing. */
    interface Misses {
        void name(String name);

        void pattern(String description);
    }

    static Target at(List<Addresses> addresses) {
        return new Target(List.of(), List.of(), addresses, Selector.ALL);
    }

    List<Resource> pick(Platform platform, List<Resource> objects, Misses misses) {
        Collection<Resource> picked = objects;
        if (!names.isEmpty() || !hostnames.isEmpty()) {
            Set<Resource> named = new LinkedHashSet<>();
            names.forEach(name -> platform.only(name, platform.find(name, objects))
                    .ifPresentOrElse(named::add, () -> misses.name(name)));
            for (String hostname : hostnames) {
                platform.only(hostname, platform.findByAlias(hostname, objects))
                        .or(() -> platform.only(hostname, platform.find(hostname, objects)))
                        .ifPresentOrElse(named::add, () -> misses.name(hostname));
            }
            picked = named;
        }
        if (!addresses.isEmpty()) {
            Set<Resource> reached = new LinkedHashSet<>();
            for (Addresses range : addresses) {
                List<Resource> inRange = picked.stream()
                        .filter(node -> new Node(node).addresses().stream().anyMatch(range::contains))
                        .toList();
                reached.addAll(inRange);
                if (inRange.isEmpty()) {
                    misses.pattern("the address " + range);
                }
            }
            picked = reached;
        }
        List<Resource> selected = picked.stream().filter(selector::matches).toList();
        if (selected.isEmpty() && !selector.toString().isEmpty()) {
            misses.pattern("the selector " + selector);
        }
        return selected;
    }
}
