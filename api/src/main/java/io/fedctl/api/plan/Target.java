package io.fedctl.api.plan;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.Selector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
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

    /**
     * The objects that it is for.
     *
     * @param unknownName hears of each name that no object has
     * @param unmatched hears, in words, of each other part that matches nothing
     */
    List<Resource> pick(ObjectIndex objects, Consumer<String> unknownName, Consumer<String> unmatched) {
        boolean byName = !names.isEmpty() || !hostnames.isEmpty();
        Set<Resource> named = new LinkedHashSet<>();
        names.forEach(name -> objects.named(name)
                .or(() -> objects.aliased(name))
                .ifPresentOrElse(named::add, () -> unknownName.accept(name)));
        for (Host host : hostnames) {
            objects.aliased(host.name())
                    .or(() -> Optional.ofNullable(host.internalIp()).flatMap(objects::withInternalIp))
                    .or(() -> objects.named(host.name()))
                    .ifPresentOrElse(named::add, () -> unknownName.accept(host.name()));
        }
        Set<Resource> reached = new LinkedHashSet<>();
        for (Addresses range : addresses) {
            List<Resource> inRange = objects.within(range).stream()
                    .filter(node -> !byName || named.contains(node))
                    .toList();
            reached.addAll(inRange);
            if (inRange.isEmpty()) {
                unmatched.accept("the address " + range);
            }
        }
        List<Resource> selected = !byName && addresses.isEmpty()
                ? objects.matching(selector)
                : (addresses.isEmpty() ? named : reached)
                        .stream().filter(selector::matches).toList();
        if (selected.isEmpty() && !selector.toString().isEmpty()) {
            unmatched.accept("the selector " + selector);
        }
        return selected;
    }
}
