package io.fedctl.api.impact.internal.karmada;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.PlacementModel;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Karmada v1.18's taint manager and scheduler. */
public final class KarmadaModel implements PlacementModel {
    public static final String HOW_TO_SWITCH_EVICTION_ON =
            "karmada-controller-manager needs --feature-gates=Failover=true and --enable-no-execute-taint-eviction";
    private static final String EVICTION_IS_ON =
            "Assumes that NoExecute eviction is switched on (--enable-no-execute-taint-eviction), which is not Karmada's default.";

    @Override
    public List<ResourceType> workloadTypes() {
        return Binding.TYPES;
    }

    @Override
    public List<ResourceType> contextTypes() {
        return List.of(TaintPolicies.TYPE);
    }

    @Override
    public List<Workload> workloads(Inventory fleet) {
        return bindings(fleet, new ArrayList<>()).stream()
                .<Workload>map(Binding::new)
                .toList();
    }

    @Override
    public Impact predict(Inventory fleet, List<Change> changes, Instant now) {
        List<String> caveats = new ArrayList<>(List.of(EVICTION_IS_ON));
        KarmadaForecast forecast = new KarmadaForecast(fleet.list(Cluster.TYPE), changes, now);
        List<Prediction> predictions = new ArrayList<>();
        for (Resource resource : bindings(fleet, caveats)) {
            forecast.predict(new Binding(resource)).ifPresent(predictions::add);
        }
        return new Impact(predictions, caveats, TaintPolicies.warnings(fleet, changes), false);
    }

    /** A fleet may lack one kind of binding, but one that lacks both cannot tell what runs where. */
    private static List<Resource> bindings(Inventory fleet, List<String> caveats) {
        List<Resource> bindings = new ArrayList<>();
        List<Inventory.MissingTypeException> missing = new ArrayList<>();
        for (ResourceType type : Binding.TYPES) {
            try {
                bindings.addAll(fleet.list(type));
            } catch (Inventory.MissingTypeException e) {
                missing.add(e);
                caveats.add("This fleet has no " + type.kind() + "s, so none was judged.");
            }
        }
        if (missing.size() == Binding.TYPES.size()) {
            throw new FedctlException(
                    "cannot tell what runs where: " + missing.get(0).getMessage());
        }
        return bindings;
    }
}
