package io.fedctl.karmada.forecast;

import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetReader;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.OverridePolicy;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Reader;
import io.fedctl.karmada.move.MoveForecast;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Karmada's taint manager and scheduler, and whether what they place will run. */
public final class KarmadaModel implements PlacementModel {
    public static final String HOW_TO_SWITCH_EVICTION_ON =
            "karmada-controller-manager needs --feature-gates=Failover=true and --enable-no-execute-taint-eviction";
    static final String EVICTION_IS_ON =
            "Assumes that NoExecute eviction is switched on (--enable-no-execute-taint-eviction), which is not Karmada's default.";

    @Override
    public List<ResourceType> workloadTypes() {
        return Binding.TYPES;
    }

    @Override
    public List<ResourceType> contextTypes() {
        Stream<ResourceType> others = Stream.of(
                TaintPolicies.TYPE,
                OverridePolicy.TYPE,
                OverridePolicy.CLUSTER_TYPE,
                Quotas.TYPE,
                ServiceProviders.TYPE);
        return Stream.concat(others, Karmada.POLICY_TYPES.stream()).toList();
    }

    @Override
    public Resource essentials(Resource object) {
        return OverridePolicy.describes(object) ? OverridePolicy.of(object).essentials() : object;
    }

    @Override
    public List<Resource> templates(Inventory fleet, Consumer<String> warnings) {
        return SavedTemplates.of(FleetState.of(fleet, Instant.EPOCH), new Policies(fleet), warnings);
    }

    @Override
    public Optional<String> version(Inventory fleet) {
        return KarmadaVersion.of(fleet).ifKnown();
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return Binding.all(fleet).<Workload>map(binding -> binding).toList();
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        return predict(fleet, changes, now, Optional.empty(), (binding, prediction) -> false);
    }

    /**
     * The impact of changes that go with moves of fedctl's own, which take the place of what Karmada would do.
     *
     * @param keepsData tells the workloads whose data goes with them
     */
    Impact predict(
            Inventory fleet,
            List<Change> changes,
            Instant now,
            Optional<MoveForecast> handover,
            BiPredicate<Binding, Prediction> keepsData) {
        KarmadaVersion version = KarmadaVersion.of(fleet);
        KarmadaForecast forecast =
                new KarmadaForecast(MemberCluster.byName(fleet.list(Cluster.TYPE), version), changes, version, now);
        Reader reader = new FleetReader(fleet, forecast.clusters(), FleetReader.Reach.WIDE);
        ImpactBuilder impact = new ImpactBuilder(fleet, forecast, new Policies(fleet), reader, false);
        Consumer<ResourceType> lacking = type -> {
            if (forecast.addsEvictingTaint()) {
                impact.caveat(noneJudged(type));
            }
        };
        Binding.all(fleet, lacking).forEach(binding -> {
            Optional<Prediction> move = handover.flatMap(moves -> moves.of(binding));
            Optional<Prediction> own = move.or(() -> forecast.predict(binding));
            boolean handedOver = move.isPresent()
                    || (handover.isPresent()
                            && own.filter(Prediction::isEvicted).isPresent());
            impact.add(binding, own, move.isPresent() || forecast.touches(binding), handedOver);
        });
        return impact.build(TaintPolicies.warnings(fleet, ofClusters(changes), version), keepsData);
    }

    /** The others are changes of policies. */
    static List<Change> ofClusters(Collection<Change> changes) {
        return changes.stream()
                .filter(change -> !PolicyRef.isPolicy(change.after()))
                .toList();
    }

    static String noneJudged(ResourceType lacking) {
        return "This fleet has no " + lacking.kind() + "s, so none was judged.";
    }
}
