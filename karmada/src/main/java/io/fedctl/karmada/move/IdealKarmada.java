package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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
        return Scheduler.ask(binding, state.version(), scheduler -> {
                    Scheduler.Outcome from = scheduler.at(binding.placed(), binding.currentTerm());
                    Scheduler.Outcome to = scheduler.schedule(from, binding.barred(), state.clusters());
                    Binding onTerm = new Binding(binding.onTerm(scheduler.termOf(to)));
                    return new BindingEditor(onTerm, state)
                            .place(to.placement())
                            .edited();
                })
                .map(Binding::new)
                .orElse(binding);
    }

    private static Binding running(Binding binding) {
        ArrayNode statuses = Json.array();
        Copies.of(binding).forEach((cluster, size) -> {
            ObjectNode copy = statuses.addObject().put("clusterName", cluster).put("applied", true);
            copy.put("health", "Healthy")
                    .putObject("status")
                    .put("replicas", size)
                    .put("readyReplicas", size);
        });
        boolean counted = binding.replicas() > 0 && !binding.isJob();
        return counted ? new Binding(binding.resource().with(statuses, "status", "aggregatedStatus")) : binding;
    }
}
