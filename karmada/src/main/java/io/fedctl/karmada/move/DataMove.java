package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * Has a workload's data follow its move, so that it only ever starts on its newest data, and never while another copy may write:
 *
 * <ol>
 *   <li>The {@link Fence} gives it no replicas anywhere but where its data is. Only then is it placed elsewhere.
 *   <li>The target's claims are made and inspected, and warmed while it runs.
 *   <li>The fence closes on the source too. Once no Pod can write, the rest is copied and verified.
 *   <li>One write commits the copy. The movers go, the fence opens on the target, and the move ends as any other.
 * </ol>
 *
 * It goes by where the data is and where the move is heading, and not by which way that is. So before the commit, going back
 * starts the old copy again, and after it, going back is the same copy in reverse.
 */
record DataMove(MoveContext context, ActiveMove active, CopyRecord record) {

    /** The move's step, where {@code ordinary} is what it would do if it had no data. */
    Step next(MovePhase ordinary) {
        record.report(active.binding().id(), null).ifPresent(pause -> {
            context.tell(new Notice.Paused(pause));
            context.note(new Attempts.Fact.Paused(record.id()));
        });
        if (active.state().isReady(record.dataOn())) {
            context.note(seenUp());
        }
        Optional<String> wanted = wantedOn();
        boolean arrived = wanted.equals(Optional.of(record.dataOn()));
        if (arrived
                && record.step() == 1
                && record.stage() == CopyRecord.Stage.RUNNING
                && active.copies().without(record.bystanders()).clusters().size() == 1) {
            return ordinary.next(context);
        }
        if (record.isCopying() && (wanted.filter(not(record.target()::equals)).isPresent() || isDataGivenUp())) {
            return write(record.aborting());
        }
        return overlongPause().or(this::unreachedTarget).or(fence()::enforce).orElseGet(() -> switch (record.stage()) {
            case RUNNING -> arrived ? pause().resume(ordinary) : begin(wanted, ordinary);
            case INSPECTING, WARMING, STOPPED ->
                active.placed().has(record.target()) ? new CopyStages(this).next() : ordinary.next(context);
            case COMMITTED, ABORTING -> new CopyCleanup(context, active.binding(), record).endCopy();
        });
    }

    /** A move that can get no further leaves no mover behind, and above all no stopped workload. */
    Step settle(Step step) {
        if (step instanceof Step.Blocked blocked && record.isCopying()) {
            context.refuse(attempt(), blocked.why());
            return write(record.aborting());
        }
        return step;
    }

    Step write(CopyRecord next) {
        return Step.write(active.editor().record(next));
    }

    FenceKeeper fence() {
        return new FenceKeeper(context, active.binding(), record);
    }

    CopyPause pause() {
        return new CopyPause(context, active, record);
    }

    /** The one cluster where the move needs the data; empty while that is not known. */
    private Optional<String> wantedOn() {
        Placement destination = active.move().destination(active.binding()).without(record.bystanders());
        return destination.has(record.dataOn())
                ? Optional.of(record.dataOn())
                : destination.clusters().stream()
                        .filter(only -> destination.clusters().size() == 1)
                        .findFirst();
    }

    /** A stop that an earlier process began has nobody to fail, so the workload is only started again, and then stopped anew. */
    private Optional<Step> overlongPause() {
        Duration limit = context.options().maxPause();
        if (record.stage() != CopyRecord.Stage.STOPPED) {
            return Optional.empty();
        }
        Instant since = record.pause().map(CopyRecord.Pause::since).orElse(Instant.EPOCH);
        if (limit.isZero() || !new Timer(since, active.state().now()).hasLasted(limit)) {
            return Optional.empty();
        }
        return Optional.of(
                context.earlier().knows(stop())
                        ? new Step.Blocked(new Cause.PauseExceeded(limit))
                        : write(record.aborting()));
    }

    /** A commit is taken back if the workload cannot be started on the target, because that is down or keeps its movers. */
    private Optional<Step> unreachedTarget() {
        if (record.stage() != CopyRecord.Stage.COMMITTED) {
            return Optional.empty();
        }
        boolean overdue = context.timer("committed", stop()).hasLasted(CopyCleanup.MOVERS_GO);
        boolean down = !active.state().isReady(record.dataOn());
        if (!overdue && !down) {
            context.excuse(Attempts.ALL);
        } else if (active.state().isReady(record.target())) {
            context.refuse(
                    attempt(), down ? new Cause.NotReady(record.dataOn()) : new Cause.RemovingMovers(record.dataOn()));
            return Optional.of(write(record.uncommitted()));
        }
        return Optional.empty();
    }

    /** The present stop, or the next. */
    Attempts.Fact.Stopped stop() {
        return new Attempts.Fact.Stopped(record.id(), record.isStopped() ? record.step() : record.step() + 1);
    }

    /** The copy begins once the workload is placed, with no replicas, where its data is to go. */
    private Step begin(Optional<String> wanted, MovePhase ordinary) {
        Optional<Step> resumed = pause().endIfOver();
        if (resumed.isPresent()) {
            return resumed.get();
        }
        if (wanted.isEmpty() || !active.move().stage().isPlaced() || !ordinary.isRelease(context)) {
            return isDataGivenUp() || context.options().copyData()
                    ? ordinary.next(context)
                    : new Step.Blocked(new Cause.LacksMover());
        }
        if (isDataGivenUp()) {
            return CopyAdmission.partialCopy(context, active.binding(), Set.of(wanted.get()))
                    .orElseGet(() -> write(record.startingAfreshOn(wanted.get())));
        }
        return context.refusalOf(attempt())
                .orElseGet(() -> context.options().copyData()
                        ? write(record.inspecting(wanted.get()))
                        : new Step.Blocked(new Cause.LacksMover()));
    }

    /** The user can only have meant data that was out of reach when the run began. A move that goes back by itself gives none up. */
    private boolean isDataGivenUp() {
        Move move = active.move();
        return !active.state().isReady(record.dataOn())
                && context.request().allows(Risk.Type.DATA_LEFT_BEHIND)
                && !context.earlier().knows(seenUp())
                && !(move.isGoingBack() && context.operation().began(move));
    }

    private Attempts.Fact seenUp() {
        return new Attempts.Fact.SeenUp(active.binding().key(), record.dataOn());
    }

    private String attempt() {
        return "copy " + active.binding().key() + " " + active.move().legId();
    }
}
