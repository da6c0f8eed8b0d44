package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.internal.karmada.migration.Usage;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Selector;
import io.fedctl.patch.connect.ApiException;
import io.fedctl.patch.run.RunContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Karmada's Works: a copy runs in a member for as long as its Work is there, whatever the binding says. */
final class Works implements Usage {
    private final RunContext context;
    private final Map<String, Map<String, Work>> manifests = new HashMap<>();
    private boolean readable = true;

    Works(RunContext context) {
        this.context = context;
    }

    /** The workloads whose Works are still on a cluster although their bindings have let go of it. */
    List<String> lingering(String cluster, Map<String, Binding> bindings) {
        try {
            return !readable
                    ? List.of()
                    : context.fleet().listIn(Work.TYPE, Work.namespaceFor(cluster)).stream()
                            .flatMap(work -> new Work(work).binding().stream())
                            .filter(key -> !bindings.containsKey(key)
                                    || !(bindings.get(key).placement().containsKey(cluster)
                                            || bindings.get(key).leaving().contains(cluster)))
                            .map(key -> bindings.containsKey(key)
                                    ? bindings.get(key).id().toString()
                                    : "binding " + key)
                            .toList();
        } catch (Inventory.MissingTypeException none) {
            readable = false;
        } catch (ApiException e) {
            if (e.kind() != ApiException.Kind.REFUSED) {
                return List.of("(unknown: " + e.getMessage() + ")");
            }
            readable = false;
            context.listener()
                    .warning("the Works may not be read, so old copies may still be shutting down: " + e.getMessage());
        }
        return List.of();
    }

    /** The keys of those of these bindings whose Work on a cluster is being deleted; none if that cannot be told. */
    Set<String> beingDeleted(String cluster, List<Binding> bindings) {
        Map<String, List<String>> ids = new HashMap<>();
        for (Binding binding : bindings) {
            String label = Work.idLabel(binding.ref().type());
            Optional.ofNullable(binding.resource().labels().get(label))
                    .ifPresent(id -> ids.computeIfAbsent(label, unused -> new ArrayList<>())
                            .add(id));
        }
        return ids.entrySet().stream()
                .flatMap(each -> readable(
                        cluster,
                        Selector.parse(
                                Work.TYPE, each.getKey() + " in (" + String.join(",", each.getValue()) + ")", null)))
                .filter(work -> work.resource().isTerminating())
                .flatMap(work -> work.binding().stream())
                .collect(toSet());
    }

    @Override
    public boolean mayName(Binding workload, Binding object, String cluster) {
        Work work = manifests.computeIfAbsent(cluster, this::byBinding).get(workload.key());
        return work == null || work.refersTo(object.id());
    }

    private Map<String, Work> byBinding(String cluster) {
        Map<String, Work> works = new HashMap<>();
        readable(cluster, Selector.ALL).forEach(work -> work.binding().ifPresent(key -> works.put(key, work)));
        return works;
    }

    private Stream<Work> readable(String cluster, Selector selector) {
        try {
            return context.fleet().listIn(Work.TYPE, Work.namespaceFor(cluster), selector).stream()
                    .map(Work::new);
        } catch (Inventory.MissingTypeException | ApiException unreadable) {
            return Stream.empty();
        }
    }
}
