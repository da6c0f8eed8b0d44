package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.node.ArrayNode;
import io.fedctl.api.FedctlException;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.scheduler.Scheduler;

/** A Karmada that answers each write at once: it schedules as the model does, and every placed copy runs in full. */
record IdealKarmada(FleetState state) {
    Binding answer(Resource written) {
        return running(scheduled(new Binding(written)));
    }

    private Binding scheduled(Binding binding) {
        if (binding.whySkipped().isPresent() || !new Destinations(binding, state).isRescheduled(binding.placed())) {
            return binding;
        }
        try {
            Scheduler scheduler = Scheduler.of(binding, state.version());
            Scheduler.Outcome from =
                    new Scheduler.Outcome(binding.placed(), scheduler.rules().termIndex(binding.currentTerm()), null);
            Scheduler.Outcome to = scheduler.schedule(from, binding.barred(), state.clusters());
            Binding onTerm = new Binding(
                    binding.onTerm(scheduler.rules().terms().get(to.term()).name()));
            return new Binding(
                    new BindingEditor(onTerm, state).place(to.placement()).edited());
        } catch (FedctlException notModelled) {
            return binding;
        }
    }

    private static Binding running(Binding binding) {
        Placement copies = Copies.of(binding);
        ArrayNode statuses = Json.array(
                copies.clusters(),
                cluster -> Json.object()
                        .put("clusterName", cluster)
                        .put("applied", true)
                        .put("health", "Healthy")
                        .set(
                                "status",
                                Json.object()
                                        .put("replicas", copies.on(cluster))
                                        .put("readyReplicas", copies.on(cluster))));
        return binding.replicas() == 0 || binding.isJob()
                ? binding
                : new Binding(binding.resource().with(statuses, "status", "aggregatedStatus"));
    }
}
