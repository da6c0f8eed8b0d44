package io.fedctl.api.plan;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which objects a rule is for: those that meet every part that is given.
 *
 * @param names objects by name or, failing that, by alias; together with {@code hostnames}, either will do
 * @param hostnames objects by alias or, failing that, by name
 */
record Target(List<String> names, List<Host> hostnames, List<Addresses> addresses, Selector selector) {
    /**
     * A node as RKE finds it.
     *
     * @param internalIp finds it when its hostname does not; null for no such fallback
     */
    record Host(String name, @Nullable String internalIp) {}

    /** Hears of the parts that match nothing. */
    interface Misses {
        void name(String name);

        void pattern(String description);
    }

    static Target at(List<Addresses> addresses) {
        return new Target(List.of(), List.of(), addresses, Selector.ALL);
    }

    List<Resource> pick(ObjectIndex objects, Misses misses) {
        boolean byName = !names.isEmpty() || !hostnames.isEmpty();
        Set<Resource> named = new LinkedHashSet<>();
        names.forEach(name -> objects.named(name)
                .or(() -> objects.aliased(name))
                .ifPresentOrElse(named::add, () -> misses.name(name)));
        for (Host host : hostnames) {
            objects.aliased(host.name())
                    .or(() -> Optional.ofNullable(host.internalIp()).flatMap(objects::withInternalIp))
                    .or(() -> objects.named(host.name()))
                    .ifPresentOrElse(named::add, () -> misses.name(host.name()));
        }
        Set<Resource> reached = new LinkedHashSet<>();
        for (Addresses range : addresses) {
            List<Resource> inRange = objects.within(range).stream()
                    .filter(node -> !byName || named.contains(node))
                    .toList();
            reached.addAll(inRange);
            if (inRange.isEmpty()) {
                misses.pattern("the address " + range);
            }
        }
        List<Resource> selected = !byName && addresses.isEmpty()
                ? objects.matching(selector)
                : (addresses.isEmpty() ? named : reached)
                        .stream().filter(selector::matches).toList();
        if (selected.isEmpty() && !selector.toString().isEmpty()) {
            misses.pattern("the selector " + selector);
        }
        return selected;
    }
}
