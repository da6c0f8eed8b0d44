package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Ref;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.Scope;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.ImpactGate;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The impact of a drain or a restore. Each prediction after the first reads the fleet afresh. */
final class MovePredictor implements ImpactGate.Predictor {
    private final RunContext context;
    private final RunOptions options;
    private final MoveOptions move;
    private final BiFunction<Map<Ref, Change>, Scope, Operation> operation;
    private CachedLister reading;
    private boolean used;

    MovePredictor(
            RunContext context,
            RunOptions options,
            MoveOptions move,
            BiFunction<Map<Ref, Change>, Scope, Operation> operation) {
        this.context = context;
        this.options = options;
        this.move = move;
        this.operation = operation;
        this.reading = new CachedLister(context.fleet());
    }

    /** What the latest prediction has read, or the first will. */
    CachedLister reading() {
        return reading;
    }

    /** With no gate and no impact asked for, a file without bindings can still be drained. */
    @Override
    public Impact predict(Map<Ref, Change> changes, Instant now) {
        reading = used ? new CachedLister(context.fleet()) : reading;
        used = true;
        Operation planned = operation.apply(changes, scope());
        try {
            return move.method() == RecordedOptions.Method.TAINT && planned instanceof DrainOperation
                    ? ImpactGate.Predictor.of(reading).predict(changes, now)
                    : HandoverForecast.predict(reading, changes.values(), planned, move.deleteClaims(), now);
        } catch (FedctlException unreadable) {
            if (options.impact()
                    || !options.gates().isEmpty()
                    || !context.fleet().origin().offline()) {
                throw unreadable;
            }
            return new Impact(
                    List.of(), List.of("No workload was judged: " + unreadable.getMessage()), List.of(), true);
        }
    }

    @Override
    public Optional<Function<List<Workload.Id>, Impact>> skipping(Map<Ref, Change> changes, Instant now) {
        return Optional.of(skip -> HandoverForecast.predict(
                reading, changes.values(), operation.apply(changes, scope().skipping(skip)), false, now));
    }

    private Scope scope() {
        return Scope.of(move.only(), move.skip());
    }
}
