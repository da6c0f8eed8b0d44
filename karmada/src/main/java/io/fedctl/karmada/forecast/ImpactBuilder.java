package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Room;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.PolicyRef;
import io.fedctl.karmada.model.Reader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gathers the bindings' own predictions, and adds what only shows in all of them together. */
final class ImpactBuilder {
    private final Inventory fleet;
    private final KarmadaVersion version;
    private final RunningRisks running;

    private final RoomLedger ledger;
    private final Map<String, Prediction> predictions = new LinkedHashMap<>();
    private final Map<Binding, Boolean> dependencies = new LinkedHashMap<>();
    private final DataRisks data;
    private final Policies policies;
    private final Quotas quotas;
    private final Overrides overrides;
    private final ServiceProviders providers;
    private final ColocationRisks colocation = new ColocationRisks();
    private final Backends backends;
    private final Set<String> caveats = new LinkedHashSet<>();
    private @Nullable List<Resource> lazyPolicies;

    /** @param outage whether the change is the loss of clusters */
    ImpactBuilder(Inventory fleet, KarmadaForecast forecast, Policies policies, Reader reader, boolean outage) {
        this.fleet = fleet;
        this.version = forecast.version();
        this.running = forecast.runningRisks(reader);
        this.data = new DataRisks(reader, forecast, outage);
        this.policies = policies;
        this.quotas = new Quotas(policies);
        this.overrides = new Overrides(policies, reader);
        this.providers = new ServiceProviders(fleet, policies, reader);
        this.backends = new Backends(reader);

        this.ledger = new RoomLedger(forecast.clusters());
    }

    /**
     * Adds a binding, with the prediction for its own placement if it has one.
     *
     * @param touched whether a dependency is to be listed even if it stays
     * @param handedOver whether fedctl holds the old copy, as an eviction task would
     */
    void add(Binding binding, Optional<Prediction> own, boolean touched, boolean handedOver) {
        own.flatMap(prediction -> NotModelledException.orUnknown(
                        binding, () -> Optional.of(assess(binding, prediction, handedOver))))
                .ifPresent(prediction -> predictions.put(binding.key(), prediction));
        if (!binding.requirers().isEmpty()) {
            dependencies.put(binding, touched);
        }
        data.add(binding);
        colocation.add(binding, own.isPresent(), handedOver);
        providers.add(binding, own);
        own.ifPresent(prediction -> backends.add(binding));
    }

    void caveat(String caveat) {
        caveats.add(caveat);
    }

    Impact build(List<String> warnings, BiPredicate<Binding, Prediction> keepsData) {
        dependencies.forEach((dependency, touched) -> Dependencies.follow(dependency, predictions, touched)
                .ifPresentOrElse(
                        prediction -> predictions.put(dependency.key(), prediction),
                        () -> predictions.remove(dependency.key())));
        data.assess(predictions, keepsData);
        colocation.assess(predictions);
        providers.assess(predictions);
        backends.assess(predictions);
        predictions.replaceAll((key, prediction) -> prediction.withRisks(ledger.risks(prediction)));
        List<Room> room = ledger.room();
        return new Impact(List.copyOf(predictions.values()), caveats(room), warnings, false, room, version.toString());
    }

    private Prediction assess(Binding binding, Prediction scheduled, boolean handedOver) {
        Prediction placed = quotas.admit(binding, scheduled, handedOver);
        Placement arrivals = placed.arrivals();
        Prediction prediction =
                overrides.assess(binding, running.assess(binding, placed, arrivals.clusters(), handedOver), running);
        ledger.add(binding, arrivals);
        if (!prediction.remedy().isEmpty()
                && lazyPolicies().stream().anyMatch(policy -> PolicyRef.claims(policy, binding))) {
            caveats.add("The policy " + PolicyRef.of(binding).name()
                    + " is Lazy, so tolerate keeps its workloads in place only after they next change.");
            return prediction.amended(prediction.stranded(), List.of(LazyPolicies.NO_EFFECT_YET), List.of());
        }
        return prediction;
    }

    /** Only those that bear on this change. */
    private List<String> caveats(List<Room> room) {
        List<String> all = new ArrayList<>();
        if (any(Prediction::isEvicted)) {
            all.add(KarmadaModel.EVICTION_IS_ON);
        }
        if (any(each -> each.verdict() != Verdict.STAYS)) {
            version.caveat().ifPresent(all::add);
        }
        if (!room.isEmpty()) {
            all.add(
                    "Room is what each cluster reports now: an autoscaler may add to it, and node selectors are not seen.");
        }
        if (!ledger.unreported().isEmpty()) {
            all.add("Room is not judged on " + Words.some(ledger.unreported()) + ", where no resources are reported.");
        }
        data.caveat().ifPresent(all::add);
        policies.caveat().ifPresent(all::add);
        all.addAll(caveats);
        return all;
    }

    private boolean any(Predicate<Prediction> test) {
        return predictions.values().stream().anyMatch(test);
    }

    private List<Resource> lazyPolicies() {
        if (lazyPolicies == null) {
            lazyPolicies = LazyPolicies.in(fleet);
        }
        return lazyPolicies;
    }
}
