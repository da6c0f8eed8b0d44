package io.fedctl.karmada.reconcile;

import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a process has seen since its last look, from which it makes the next context. Losing it costs time, never safety. */
public final class Observations {
    private final List<ActionResult> results = new ArrayList<>();
    private Map<List<Object>, Instant> timers = Map.of();

    public void add(ActionResult result) {
        results.add(result);
    }

    /** Notes a time in which the fleet could not be seen. Nothing is known to have held throughout. */
    public void interrupt() {
        timers = Map.of();
    }

    /** Reconciles a state until the plan has all the answers that it asks for. */
    public <R extends Reconciler<R>> Plan<R> plan(
            R phase,
            FleetState state,
            Duration elapsed,
            ReconcileContext.View view,
            Set<Command> running,
            Function<Set<Probe>, Map<Probe, Answer<List<Resource>>>> prober) {
        Map<Probe, Answer<List<Resource>>> answers = new HashMap<>(prober.apply(Set.of()));
        while (true) {
            Plan<R> plan = Plan.of(
                    phase,
                    new ReconcileContext(
                            state, elapsed, view, timers, Map.copyOf(answers), running, List.copyOf(results)));
            if (plan.reads().isEmpty()) {
                timers = plan.timers();
                results.clear();
                return plan;
            }
            answers.putAll(prober.apply(plan.reads()));
        }
    }
}
