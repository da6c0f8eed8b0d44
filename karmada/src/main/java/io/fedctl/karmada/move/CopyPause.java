package io.fedctl.karmada.move;

import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Tells when the pause of a workload that starts again is over: once it runs, and the traffic has followed it. */
record CopyPause(MoveContext context, ActiveMove active, CopyRecord record) {
    private static final Duration USERS_RECOVER = Duration.ofMinutes(1);

    /** The step of a move whose data is where it is wanted. */
    Step resume(MovePhase ordinary) {
        if (record.pause().isEmpty()) {
            return ordinary.next(context);
        }
        boolean restarting = active.move().isGoingBack()
                && ordinary.isRelease(context)
                && active.move().baseline().unready().isEmpty();
        Optional<Cause> starting = restarting ? readiness().shortfall() : Optional.empty();
        boolean recovering = restarting && starting.isEmpty() && !hasRecovered();
        Step step = Step.waitFor(starting).orElseGet(() -> ordinary.next(context));
        boolean proving = step.cause().filter(Cause.Proving.class::isInstance).isPresent();
        if (recovering && (proving || step instanceof Step.Write)) {
            return new Step.Wait(new Cause.Recovering(record.dataOn()));
        }
        return proving ? endIfOver().orElse(step) : step;
    }

    /** The write that ends the pause; empty if there is none, or it lasts. */
    Optional<Step> endIfOver() {
        return record.pause().isPresent() && serves()
                ? Optional.of(CopyCleanup.endPause(context, active.binding(), record))
                : Optional.empty();
    }

    /** Where it starts again with no switch, what uses it must get ready again, and the balancer must notice that. */
    private boolean hasRecovered() {
        if (context.traffic().switched().isEmpty()) {
            return true;
        }
        String cluster = record.dataOn();
        boolean usersLag = !context.timer("users", record.id()).hasLasted(context.patience(USERS_RECOVER))
                && active.state().bindings().stream()
                        .filter(other -> other.id()
                                        .namespace()
                                        .equals(active.binding().id().namespace())
                                && other.role().runsPods()
                                && other.placed().has(cluster))
                        .anyMatch(other -> Health.trouble(other, cluster::equals, active.state(), true)
                                .isPresent());
        return !usersLag
                && context.timer("recovered", record.id())
                        .hasLasted(context.options().trafficWait());
    }

    private boolean serves() {
        Set<String> clusters = active.move().clusters();
        return readiness().shortfall().isEmpty()
                && active.copyOn(record.dataOn()).ready() > 0
                && clusters.stream()
                        .flatMap(cluster -> context.traffic().stateOf(cluster).stream())
                        .allMatch(now -> now.isSettled(clusters.contains(record.dataOn())));
    }

    private Readiness readiness() {
        return Readiness.of(active.copyOn(record.dataOn()), context);
    }
}
