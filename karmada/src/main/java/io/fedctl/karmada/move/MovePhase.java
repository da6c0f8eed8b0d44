package io.fedctl.karmada.move;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Where a move stands, and the one step that takes it on from there. {@link MovePhases} tells which holds. Each has a write,
 * which follows from the state alone, and may have guards before it. The reconciler asks the guards, and the forecast, for
 * which all goes well, only makes the writes.
 */
sealed interface MovePhase
        permits MovePhase.TurningBack,
                MovePhase.Stopping,
                MovePhase.Unbarring,
                MovePhase.Scheduling,
                MovePhase.Hindered,
                MovePhase.Retargeting,
                MovePhase.Fencing,
                MovePhase.SwitchingAffinity,
                MovePhase.Pacing,
                Placing,
                Releasing {
    /** What is written once nothing is waited for. */
    Step write();

    /** That write, or what must come first. */
    default Step next(MoveContext context) {
        return write();
    }

    /** Whether the workload is placed where it is to end, and only its old copies have yet to go. */
    default boolean isRelease(MoveContext context) {
        return this instanceof Releasing
                || (this instanceof Scheduling phase
                        && phase.then() instanceof Releasing
                        && Scheduling.isOver(context, phase.active()));
    }

    /** Only its record changes. The way back then has the same phases as the way out. */
    record TurningBack(ActiveMove active, String operator, Optional<Move.Setback> setback) implements MovePhase {
        @Override
        public Step write() {
            Move move = active.move();
            return active.destinations()
                    .back(move)
                    .match(
                            home -> Step.write(active.editor()
                                    .record(move.turnedBack(
                                            home,
                                            active.binding(),
                                            operator,
                                            setback,
                                            active.state().now()))),
                            why -> refused(setback, why));
        }

        static Step refused(Optional<Move.Setback> setback, Cause why) {
            if (why instanceof Cause.Stuck || why instanceof Cause.StuckAtOnce || why instanceof Cause.NotTakenBack) {
                return new Step.Blocked(why);
            }
            return new Step.Blocked(setback.<Cause>map(first -> first.timedOut()
                            ? new Cause.Stuck(first.why(), why)
                            : new Cause.StuckAtOnce(first.why(), why))
                    .orElse(new Cause.NotTakenBack(why)));
        }
    }

    /** It must never run twice, so nothing more happens until its old Pods are gone. */
    record Stopping(ActiveMove active, MovePhase then) implements MovePhase {
        @Override
        public Step write() {
            return then.write();
        }

        @Override
        public Step next(MoveContext context) {
            return Step.waitFor(new OldPods(active).remaining(context)).orElseGet(() -> then.next(context));
        }
    }

    /** Tasks of an earlier move keep the scheduler from places that it may need. */
    record Unbarring(ActiveMove active, List<String> clusters) implements MovePhase {
        @Override
        public Step write() {
            BindingEditor editor = active.editor();
            clusters.forEach(editor::letGo);
            return Step.write(editor);
        }
    }

    /** Nothing is written while a run of the scheduler can be under way, whose patch would land on top of ours. */
    record Scheduling(ActiveMove active, MovePhase then) implements MovePhase {
        /** How long a scheduler is given to finish a run that the model does not expect it to have finished. */
        static final Duration SETTLES = Duration.ofSeconds(10);

        @Override
        public Step write() {
            return then.write();
        }

        @Override
        public Step next(MoveContext context) {
            Optional<String> failure = active.binding().schedulingFailure().filter(why -> active.isScheduled());
            return isOver(context, active)
                    ? then.next(context)
                    : new Step.Wait(failure.<Cause>map(Cause.Unschedulable::new).orElse(new Cause.BeingScheduled()));
        }

        static boolean isOver(MoveContext context, ActiveMove active) {
            Binding binding = active.binding();
            if (binding.whySkipped().isPresent()) {
                return true;
            }
            Destinations destinations = active.destinations();
            JsonNode generation = binding.resource().at("metadata", "generation");
            return (binding.isScheduled() || binding.schedulingFailure().isPresent())
                    && ((destinations.isAtRest()
                                    && (binding.isScheduled() || destinations.isRescheduled(active.placed())))
                            || context.timer("spec", binding.key(), generation).hasLasted(SETTLES));
        }
    }

    /** Its goal cannot be reached for now. */
    record Hindered(Cause why) implements MovePhase {
        @Override
        public Step write() {
            return new Step.Wait(why);
        }
    }

    /** The clusters or its policy have changed, so it has another goal. */
    record Retargeting(ActiveMove active, Goal goal) implements MovePhase {
        @Override
        public Step write() {
            Binding binding = active.binding();
            return Step.write(active.editor()
                    .record(active.move().towards(goal, binding).at(Move.Stage.DEPENDENCIES_HELD, binding)));
        }
    }

    /**
     * Between the status and the spec, a run of the scheduler would jump to the earlier affinity with nothing held, or set the
     * status back. So it is first left nothing to choose: it stays placed as {@code kept}, and every other copy is held.
     */
    record Fencing(ActiveMove active, Placement kept, List<String> fence) implements MovePhase {
        @Override
        public Step write() {
            BindingEditor editor = active.editor().place(kept);
            active.placed().without(kept.clusters()).forEach(editor::hold);
            return Step.write(
                    editor.fence(fence).record(active.move().at(Move.Stage.AFFINITY_SWITCHED, active.binding())));
        }

        @Override
        public Step next(MoveContext context) {
            return Step.waitFor(active.terminatingCopy(active.move().goal().placement())
                            .or(() -> context.dependencies().require(active, kept)))
                    .orElseGet(this::write);
        }
    }

    /** The status is made to name the affinity of its goal. */
    record SwitchingAffinity(ActiveMove active) implements MovePhase {
        @Override
        public Step write() {
            return new Step.Write(
                    active.binding().onTerm(active.move().goal().position().affinity()), List.of());
        }
    }

    /** There is no room for a surge, so its replicas shift a share at a time. */
    record Pacing(ActiveMove active, Placing share) implements MovePhase {
        @Override
        public Step write() {
            return share.write();
        }

        @Override
        public Step next(MoveContext context) {
            Optional<Cause> unready = active.move().stage() == Move.Stage.PARTLY_RETURNED
                    ? ReleaseRule.of(context, active, active.placed()).objectionToNextShare()
                    : Optional.empty();
            return Step.waitFor(unready)
                    .or(() -> active.guardVolumes(context, active.move().goal().placement()))
                    .or(() -> context.traffic().before(active.move()))
                    .orElseGet(() -> share.next(context));
        }
    }
}
