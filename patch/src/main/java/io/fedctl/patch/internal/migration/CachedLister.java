package io.fedctl.patch.internal.migration;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.internal.karmada.forecast.KarmadaModel;
import io.fedctl.api.internal.karmada.migration.FleetState;
import io.fedctl.api.internal.karmada.migration.Operation;
import io.fedctl.api.internal.karmada.migration.Probes;
import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.run.RunContext;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One reading of a fleet, from which an operation is planned and predicted. Each type is listed at most once. */
final class CachedLister implements Inventory {
    private final RunContext context;
    private final Map<ResourceType, List<Resource>> lists = new HashMap<>();

    CachedLister(RunContext context) {
        this.context = context;
    }

    /** The scene as it would be after these changes to clusters. */
    FleetState after(Collection<Change> changes) {
        return new FleetState(
                Binding.all(this).toList(),
                Stream.concat(list(Cluster.TYPE).stream(), changes.stream().map(Change::after))
                        .toList(),
                Probes.NONE,
                FleetCache.settingOf(context.fleet(), ""),
                context.clock().instant());
    }

    /** The impact of these changes together with an operation's own moves. */
    Impact predict(Operation operation, Collection<Change> changes, Instant now) {
        FleetState scene = after(changes);
        Impact impact = new KarmadaModel()
                .predict(this, List.copyOf(changes), now, binding -> operation.predict(binding, scene));
        Set<Workload.Id> held = scene.bindings().stream()
                .filter(each -> each.role().holdsData())
                .map(Binding::id)
                .collect(toSet());
        return new Impact(
                impact.predictions().stream()
                        .map(each ->
                                held.contains(each.workload()) ? Predictions.without(each, Risk.Type.DATA_LOSS) : each)
                        .toList(),
                impact.caveats(),
                impact.warnings(),
                impact.strandingUnknown(),
                impact.room(),
                impact.karmadaVersion());
    }

    /** The same impact, with a caveat that names each copy of a claim that {@code --delete-claims} may delete. */
    Impact withDeletedClaims(Impact impact, Operation operation, Collection<Change> changes) {
        FleetState scene = after(changes);
        Map<Workload.Id, Map<String, Integer>> predicted = impact.predictions().stream()
                .filter(each -> Binding.isClaim(each.workload()))
                .collect(toMap(Prediction::workload, Prediction::finalPlacement, (first, second) -> first));
        List<String> doomed = scene.bindings().stream()
                .filter(Binding::isClaim)
                .flatMap(claim -> {
                    Map<String, Integer> goal = predicted.getOrDefault(claim.id(), claim.placement());
                    return claim.whereabouts().stream()
                            .filter(cluster -> !goal.containsKey(cluster)
                                    && operation.leavesBehind(claim, goal.keySet(), cluster, scene))
                            .map(cluster -> claim.id() + " on " + cluster);
                })
                .toList();
        if (doomed.isEmpty()) {
            return impact;
        }
        List<String> caveats = new ArrayList<>(impact.caveats());
        caveats.add("--delete-claims deletes with their data, unless a workload there still needs them: "
                + String.join(", ", doomed) + ".");
        return withCaveats(impact, caveats);
    }

    static Impact withCaveats(Impact impact, List<String> caveats) {
        return new Impact(
                impact.predictions(),
                caveats,
                impact.warnings(),
                impact.strandingUnknown(),
                impact.room(),
                impact.karmadaVersion());
    }

    @Override
    public List<Resource> list(ResourceType type) {
        return lists.computeIfAbsent(type, context.fleet()::list);
    }

    @Override
    public List<Resource> listWhere(ResourceType type, String field, String value) {
        return context.fleet().listWhere(type, field, value);
    }

    @Override
    public Optional<List<Resource>> find(ResourceType type) {
        return Optional.ofNullable(lists.get(type)).or(() -> context.fleet().find(type));
    }

    @Override
    public Optional<String> statedVersion() {
        return context.fleet().statedVersion();
    }

    @Override
    public JsonNode openApi(ResourceType type) {
        return context.fleet().openApi(type);
    }
}
