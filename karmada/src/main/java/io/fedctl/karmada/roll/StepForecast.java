package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Query;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.karmada.model.Work;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.Position;
import io.fedctl.karmada.move.RestoreOperation;
import io.fedctl.karmada.move.Scope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Predicts many drains of one fleet. Each is the drain's own forecast, shown only the bindings that it can bear on, so that
 * a plan costs about as much as one pass over the fleet.
 */
final class StepForecast {
    /** The fleet with just some of its bindings. */
    private final class Part implements Inventory {
        private final Collection<Binding> bindings;

        Part(Collection<Binding> bindings) {
            this.bindings = bindings;
        }

        @Override
        public List<Resource> list(ResourceType type) {
            List<Resource> all = lists.computeIfAbsent(type, fleet::find)
                    .orElseThrow(() -> new MissingTypeException("the fleet has no " + type.plural()));
            return Binding.TYPES.contains(type)
                    ? bindings.stream()
                            .map(Binding::resource)
                            .filter(each -> each.namespace().isEmpty() != type.namespaced())
                            .toList()
                    : all;
        }

        @Override
        public List<Resource> listWhere(ResourceType type, String field, String value) {
            return fleet.listWhere(type, field, value);
        }

        @Override
        public Optional<String> statedVersion() {
            return fleet.statedVersion();
        }

        @Override
        public Answer<List<Resource>> read(Query query) {
            // Each step asks for other Works, and those of a whole fleet would fill the heap.
            return query.type().equals(Work.TYPE) ? source.read(query) : fleet.read(query);
        }

        @Override
        public Answer<List<Resource>> readAnnotated(ResourceType type) {
            return fleet.readAnnotated(type);
        }

        @Override
        public Answer<JsonNode> openApi(ResourceType type) {
            return schemas.computeIfAbsent(type, fleet::openApi);
        }
    }

    /** Where a policy has put Services and the like. A workload that leaves there may be parted from them. */
    private record Site(String policy, String namespace, String cluster) {}

    private final Inventory source;
    private final Inventory fleet;
    private final RollRules.Drains drains;
    private final Scope scope;
    private final Map<ResourceType, Optional<List<Resource>>> lists = new HashMap<>();
    private final Map<ResourceType, Answer<JsonNode>> schemas = new HashMap<>();
    private final Map<String, List<Binding>> residents = new HashMap<>();
    private final Map<Site, List<Binding>> servers = new HashMap<>();
    private final Map<String, String> policies = new HashMap<>();
    /** With {@code --only}, a chosen workload of each namespace, as that decides what is chosen with it. */
    private final List<Binding> always = new ArrayList<>();

    private FleetState state;

    StepForecast(Inventory inventory, Roll roll, RollRules.Drains drains, Instant now) {
        this.source = inventory;
        this.fleet = new CachedLister(inventory);
        this.drains = drains;
        this.scope = drains.scope();
        this.state = new FleetState(
                Binding.all(fleet).toList(),
                roll.fleet().values(),
                KarmadaVersion.of(new Part(List.of())),
                TaskDialect.CURRENT,
                now);
        scope.requireMatches(state);
        index();
    }

    FleetState state() {
        return state;
    }

    Impact draining(List<String> clusters) {
        List<Change> changes = clusters.stream()
                .map(name -> DrainOperation.change(cluster(name), TaintAttribution.NONE))
                .toList();
        CachedLister part = partFor(clusters);
        DrainOperation drain = new DrainOperation(
                Set.copyOf(clusters),
                scope,
                state.now(),
                drains.waitForJobs(),
                false,
                Set.of(),
                "",
                drains.ignoresOwnerRules());
        return drains.byTaint()
                ? HandoverForecast.ofEviction(part, changes, drain, state.now())
                : HandoverForecast.predict(part, changes, drain, drains.terms(), state.now());
    }

    /** The way home to these clusters, after a drain with this impact. */
    Impact restoring(Set<String> clusters, Impact drain) {
        return RestoreForecast.predict(FleetState.of(partFor(clusters), state.now()), clusters, scope, drain);
    }

    /** From now on, predicts as if these clusters were open and had their workloads back. Returns the moves that this takes. */
    Impact assumeRestored(Set<String> clusters) {
        FleetState opened = state.withClusters(clusters.stream()
                .map(name -> Karmada.CORDON.off().apply(cluster(name)).after())
                .toList());
        Map<String, Position> evicted = EvictedPlacements.of(clusters.stream().map(this::cluster));
        MoveForecast home = new MoveForecast(new RestoreOperation(clusters, scope, evicted), opened);
        Map<Workload.Id, Prediction> moves = opened.bindings().stream()
                .flatMap(binding -> home.of(binding).stream())
                .collect(toMap(Prediction::workload, each -> each));
        FleetState restored = home.after(
                binding -> Optional.ofNullable(moves.get(binding.id())).map(Prediction::finalPlacement));
        // What the members report is about the placement that has been left.
        state = restored.withBindings(restored.bindings().stream()
                .map(binding ->
                        opened.binding(binding.key()).orElseThrow().placed().equals(binding.placed())
                                ? binding
                                : new Binding(binding.resource().with(null, "status", "aggregatedStatus")))
                .toList());
        index();
        return new Impact(List.copyOf(moves.values()), List.of(), List.of(), false);
    }

    private Resource cluster(String name) {
        return state.cluster(name).orElseThrow().resource();
    }

    /** The fleet with the bindings that a move to or from these clusters can bear on. */
    private CachedLister partFor(Collection<String> clusters) {
        Set<Binding> found = Collections.newSetFromMap(new IdentityHashMap<>());
        found.addAll(always);
        clusters.forEach(name -> found.addAll(residents.getOrDefault(name, List.of())));
        Set<Site> sites = new HashSet<>();
        for (Binding binding : List.copyOf(found)) {
            found.addAll(state.dependenciesOf(binding));
            if (!servers.isEmpty() && binding.role().runsPods()) {
                for (String name : binding.placement().clusters()) {
                    sites.add(new Site(policyOf(binding), binding.id().namespace(), name));
                    sites.add(new Site(policyOf(binding), "", name));
                }
            }
        }
        sites.forEach(site -> found.addAll(servers.getOrDefault(site, List.of())));
        List.copyOf(found).forEach(binding -> state.requirersOf(binding).forEach(found::add));
        List<Binding> concerned = found.stream().sorted(comparing(Binding::key)).toList();
        return new CachedLister(new Part(concerned), concerned);
    }

    private void index() {
        lists.put(
                Cluster.TYPE,
                Optional.of(
                        state.clusters().stream().map(MemberCluster::resource).toList()));
        residents.clear();
        servers.clear();
        always.clear();
        Predicate<Binding> chosen = scope.in(state);
        Set<String> namespaces = new HashSet<>();
        for (Binding binding : state.bindings()) {
            for (String name : binding.whereabouts()) {
                residents.computeIfAbsent(name, unused -> new ArrayList<>()).add(binding);
            }
            if (binding.servesOthers() && !binding.onlyFollows()) {
                for (String name : binding.placement().clusters()) {
                    Site site = new Site(policyOf(binding), binding.id().namespace(), name);
                    servers.computeIfAbsent(site, unused -> new ArrayList<>()).add(binding);
                }
            }
            if (!scope.only().isEmpty()
                    && !binding.servesOthers()
                    && chosen.test(binding)
                    && namespaces.add(binding.id().namespace())) {
                always.add(binding);
            }
        }
    }

    private String policyOf(Binding binding) {
        return policies.computeIfAbsent(binding.key(), unused -> {
            PolicyRef policy = PolicyRef.of(binding);
            return policy.name().isEmpty() ? PolicyRef.permanentId(binding) : policy.toString();
        });
    }
}
