package io.fedctl.karmada.simulator;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.TaskDialect;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The control plane's objects, with optimistic locks, generations, and the log of changes that watches replay. */
final class ApiServer implements Inventory {
    /** Is told of each change to a binding, before anything reacts to it. */
    interface Admission {
        void changed(Binding before, Binding after, String writer);
    }

    final SortedMap<String, Binding> bindings = new TreeMap<>();
    final SortedMap<String, Resource> clusters = new TreeMap<>();
    final List<Binding> bindingLog = new ArrayList<>();
    final List<Resource> clusterLog = new ArrayList<>();
    Admission admission = (before, after, writer) -> {};
    private List<MemberCluster> members;
    private long version;

    Binding binding(String key) {
        return bindings.get(key);
    }

    /** Stores a binding unless someone has written it since it was read. */
    Optional<Binding> update(Binding read, Resource next, String writer) {
        return binding(read.key())
                        .resource()
                        .resourceVersion()
                        .equals(read.resource().resourceVersion())
                ? Optional.of(put(next, writer))
                : Optional.empty();
    }

    Binding put(Resource next, String writer) {
        Binding before = bindings.get(Binding.key(next.namespace(), next.name()));
        if (before != null && before.resource().equals(next)) {
            return before;
        }
        ObjectNode metadata = next.at("metadata").deepCopy();
        metadata.put("resourceVersion", Long.toString(++version));
        if (before == null || !before.resource().at("spec").equals(next.at("spec"))) {
            metadata.put("generation", metadata.path("generation").asLong() + 1);
        }
        Binding after = new Binding(next.with(metadata, "metadata"));
        bindings.put(after.key(), after);
        bindingLog.add(after);
        if (before != null) {
            admission.changed(before, after, writer);
        }
        return after;
    }

    void putCluster(Resource cluster) {
        if (!cluster.equals(clusters.put(cluster.name(), cluster))) {
            clusterLog.add(cluster);
            members = null;
        }
    }

    List<MemberCluster> members() {
        if (members == null) {
            members = List.copyOf(MemberCluster.byName(clusters.values(), KarmadaVersion.ASSUMED)
                    .values());
        }
        return members;
    }

    FleetState state(Instant now) {
        return new FleetState(bindings.values(), clusters.values(), KarmadaVersion.ASSUMED, TaskDialect.CURRENT, now);
    }

    @Override
    public List<Resource> list(ResourceType type) {
        if (type.equals(Cluster.TYPE)) {
            return List.copyOf(clusters.values());
        }
        return bindings.values().stream()
                .filter(binding -> binding.ref().type().equals(type))
                .map(Binding::resource)
                .toList();
    }
}
