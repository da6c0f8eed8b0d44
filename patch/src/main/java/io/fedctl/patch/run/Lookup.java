package io.fedctl.patch.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Node;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.kube.ApiException;
import io.fedctl.kube.ApiException.Kind;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.concurrent.Parallel;
import io.fedctl.patch.fleet.Fleet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a selection. A problem with one object is that object's; a problem with the server ends the command. */
public final class Lookup {
    /** So many names of one type are looked for in a list first. */
    private static final int MANY_NAMES = 20;

    /** An object in a list costs a fraction of a request of its own, so the list may be this many times as long. */
    private static final int LISTED_PER_NAME = 3;

    private final Fleet fleet;
    private final Map<ResourceType, List<Resource>> listed = new HashMap<>();

    private Lookup(Fleet fleet) {
        this.fleet = fleet;
    }

    /** The objects in the order asked for, each once. */
    public static List<Found> read(Fleet fleet, Selection selection, int parallel) {
        if (selection instanceof Selection.Matching matching) {
            return fleet.list(matching.type(), matching.selector()).stream()
                    .map(object -> Found.of(matching.type(), object))
                    .toList();
        }
        Lookup lookup = new Lookup(fleet);
        Set<Ref> seen = new HashSet<>();
        List<Ref> refs = ((Selection.Named) selection).refs();
        Map<Ref, Found> found = lookup.inBulk(refs);
        List<Ref> rest = refs.stream().filter(ref -> !found.containsKey(ref)).toList();
        List<Found> singly = Parallel.map(rest, parallel, lookup::read);
        IntStream.range(0, rest.size()).forEach(index -> found.put(rest.get(index), singly.get(index)));
        return refs.stream()
                .map(ref -> requireNonNull(found.get(ref)))
                .filter(each -> seen.add(each.ref()))
                .toList();
    }

    /**
     * The objects of every platform that the fleet has. A type that may not be listed costs a warning, unless all do.
     * Nodes cost none on a Karmada control plane, which serves the type but has no nodes.
     */
    public static List<Found> everything(Fleet fleet, Consumer<String> warnings) {
        List<Found> found = new ArrayList<>();
        Map<ResourceType, ApiException> refusals = new LinkedHashMap<>();
        Set<ResourceType> read = new HashSet<>();
        for (Platform platform : Platforms.all()) {
            try {
                Optional<List<Resource>> objects = fleet.find(platform.type());
                objects.orElse(List.of()).forEach(object -> found.add(Found.of(platform.type(), object)));
                objects.ifPresent(unused -> read.add(platform.type()));
            } catch (ApiException e) {
                if (e.kind() != Kind.REFUSED) {
                    throw e;
                }
                refusals.put(platform.type(), e);
            }
        }
        if (read.isEmpty() && !refusals.isEmpty()) {
            throw refusals.values().iterator().next();
        }
        if (read.contains(Cluster.TYPE)) {
            refusals.remove(Node.TYPE);
        }
        refusals.values()
                .forEach(refusal -> warnings.accept(
                        "one type is left out; --type names the one to look at. " + refusal.getMessage()));
        return found;
    }

    /** Reads one object by its name alone. */
    static Found exactly(Fleet fleet, Ref ref) {
        try {
            return Found.of(ref.type(), fleet.get(ref));
        } catch (ApiException e) {
            if (e.kind() != Kind.NOT_FOUND && e.kind() != Kind.REFUSED) {
                throw e;
            }
            return new Found(ref, null, e.getMessage(), e.kind() == Kind.NOT_FOUND);
        }
    }

    private Map<Ref, Found> inBulk(List<Ref> refs) {
        Map<Ref, Found> found = new HashMap<>();
        if (refs.size() >= MANY_NAMES) {
            refs.stream().collect(groupingBy(Ref::type, counting())).forEach((type, names) -> {
                if (names >= MANY_NAMES && !type.namespaced()) {
                    fleet.listFirst(type, names.intValue() * LISTED_PER_NAME)
                            .forEach(object -> found.put(Ref.of(type, object), Found.of(type, object)));
                }
            });
        }
        return found;
    }

    private Found read(Ref ref) {
        Found found = exactly(fleet, ref);
        return found.absent() ? byAlias(ref).orElse(found) : found;
    }

    private synchronized Optional<Found> byAlias(Ref ref) {
        Platform platform = Platforms.owning(ref.type());
        if (platform.aliasLabel().isEmpty()) {
            return Optional.empty();
        }
        try {
            List<Resource> all = listed.computeIfAbsent(ref.type(), fleet::list);
            return platform.only(ref.name(), platform.findByAlias(ref.name(), all))
                    .map(object -> Found.of(ref.type(), object));
        } catch (ApiException e) {
            if (e.kind() == Kind.REFUSED) {
                return Optional.empty();
            }
            throw e;
        } catch (CancelledException e) {
            throw e;
        } catch (FedctlException ambiguous) {
            return Optional.of(new Found(ref, null, ambiguous.getMessage(), false));
        }
    }
}
