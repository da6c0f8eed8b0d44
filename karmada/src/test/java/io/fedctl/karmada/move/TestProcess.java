package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toMap;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.ActionResult;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.reconcile.Observations;
import io.fedctl.karmada.reconcile.Plan;
import io.fedctl.karmada.reconcile.ReconcileContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** What one process keeps between its looks at the bindings. */
public final class TestProcess {
    private final String operator;
    private final Observations observations = new Observations();
    public Attempts attempts = Attempts.NONE;
    public List<String> cordons = List.of();

    public TestProcess(String operator) {
        this.operator = operator;
    }

    public MoveStatus reconcile(
            FleetState state, Operation operation, Limits limits, Function<Probe, Answer<List<Resource>>> members) {
        MoveRequest request = new MoveRequest(
                limits,
                new Accepted(limits.accepted(), false),
                new TaintAttribution(() -> operator, state.now(), "", null, ""));
        Plan<Handover> plan = observations.plan(
                new Handover(operation, request, Duration.ZERO, Duration.ZERO, attempts, Optional.empty()),
                state,
                Duration.ZERO,
                ReconcileContext.View.JUST_LISTED,
                Set.of(),
                probes -> probes.stream().collect(toMap(probe -> probe, members)));
        attempts = plan.next().attempts();
        cordons = plan.actions(Action.EditCluster.class).stream()
                .map(Action.EditCluster::cluster)
                .toList();
        return ((Handover.Progress) plan.notices().get(0)).status();
    }

    public static OperationRecord drainRecord(String operator, boolean permanent, Instant since) {
        return new OperationRecord(
                Move.Direction.DRAIN,
                operator,
                "",
                List.of(),
                List.of(),
                permanent,
                OperationRecord.Steering.NONE,
                since,
                Optional.of(since),
                false);
    }

    public void called(Command hook, Optional<String> error) {
        observations.add(new ActionResult.CommandEnded(hook, error, Optional.empty()));
    }

    public void stall() {
        observations.interrupt();
    }
}
