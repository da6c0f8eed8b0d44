package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Answer;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.health.Readiness;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.reconcile.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
    private static final Duration MOVERS_GO = Duration.ofMinutes(1);
    private static final Duration USERS_RECOVER = Duration.ofMinutes(1);

    /** The move's step, where {@code ordinary} is what it would do if it had no data. */
    Step next(MovePhase ordinary) {
        record.report(active.binding().id(), null).ifPresent(pause -> context.tell(new Notice.Paused(pause)));
        if (active.state().isReady(record.dataOn())) {
            context.follow(seenUp());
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
        return overlongPause().or(this::unreachedTarget).or(this::fence).orElseGet(() -> switch (record.stage()) {
            case RUNNING -> arrived ? resume(ordinary) : begin(wanted, ordinary);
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
                context.earlier().followed().contains(stopId())
                        ? new Step.Blocked(new Cause.PauseExceeded(limit))
                        : write(record.aborting()));
    }

    /** A commit is taken back if the workload cannot be started on the target, because that is down or keeps its movers. */
    private Optional<Step> unreachedTarget() {
        if (record.stage() != CopyRecord.Stage.COMMITTED) {
            return Optional.empty();
        }
        boolean overdue = context.timer("committed", stopId()).hasLasted(MOVERS_GO);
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

    /** Names the present stop, or the next. */
    String stopId() {
        return record.id() + " stop " + (record.isStopped() ? record.step() : record.step() + 1);
    }

    /** What is due until the fence has reached the cluster with the data, which shows that Karmada applies it everywhere. */
    private Optional<Step> fence() {
        Binding binding = active.binding();
        Fence fence = new Fence(binding, record);
        Cause waiting = new Cause.Fencing(record.dataOn());
        Function<@Nullable Resource, Optional<Step>> store = stored -> Optional.of(
                context.write(new Action.WriteObject(binding, "", Fence.TYPE, stored, fence.policy(stored)), waiting));
        return context.read(fence.probe())
                .match(
                        found -> fence.isReachedBy(found.get(0))
                                ? awaitFenceOn(record.dataOn())
                                : store.apply(found.get(0)),
                        () -> store.apply(null),
                        failure -> Optional.of(unread(record.dataOn(), failure)));
    }

    Optional<Step> awaitFenceOn(String cluster) {
        Optional<Step> waiting = Optional.of(new Step.Wait(new Cause.Fencing(cluster)));
        return context.workOf(active.binding(), cluster)
                .match(
                        work -> new Fence(active.binding(), record).hasReached(work, cluster)
                                ? Optional.empty()
                                : waiting,
                        () -> waiting,
                        failure -> Optional.of(unread(cluster, failure)));
    }

    /** The copy begins once the workload is placed, with no replicas, where its data is to go. */
    private Step begin(Optional<String> wanted, MovePhase ordinary) {
        if (record.pause().isPresent() && serves()) {
            return endPause();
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

    /** Its pause lasts until it runs, and until the traffic has followed it. */
    private Step resume(MovePhase ordinary) {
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
        return proving && serves() ? endPause() : step;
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

    Step endPause() {
        return CopyCleanup.endPause(context, active.binding(), record);
    }

    /** Whether it runs, and where the traffic goes, as far as fedctl knows. */
    boolean serves() {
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

    /** The user can only have meant data that was out of reach when the run began. A move that goes back by itself gives none up. */
    private boolean isDataGivenUp() {
        Move move = active.move();
        return !active.state().isReady(record.dataOn())
                && context.request().allows(Risk.Type.DATA_LEFT_BEHIND)
                && !context.earlier().followed().contains(seenUp())
                && !(move.isGoingBack() && context.traffic().operation().began(move));
    }

    private String seenUp() {
        return "data of " + active.binding().key() + " on " + record.dataOn();
    }

    private String attempt() {
        return "copy " + active.binding().key() + " " + active.move().legId();
    }

    static Step unread(String cluster, ReadFailure failure) {
        return failure.isLasting()
                ? new Step.Blocked(new Cause.ProbeFailed(cluster, failure))
                : new Step.Wait(Cause.unread(cluster, failure));
    }

    /** Goes on with what a read has found. Where it has found nothing, the move waits. */
    static <T> Step read(String cluster, Answer<T> answer, Function<T, Step> then) {
        return answer.match(
                then, () -> new Step.Wait(new Cause.NotApplied(cluster)), failure -> unread(cluster, failure));
    }
}
