package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.time.Instant;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;

/**
 * The annotation {@value #ANNOTATION}: all that any process needs to finish a move, or to take it back.
 *
 * @param id the same from its start to its end, and on the holds of its dependencies
 * @param clusters those that it empties or fills
 * @param origin where it goes back to
 * @param atGoal what {@link MovedFrom} is to say if it arrives; likewise {@code atOrigin}
 */
public record Move(
        String id,
        Direction direction,
        SortedSet<String> clusters,
        Position origin,
        MovedFrom atOrigin,
        MovedFrom atGoal,
        Leg leg,
        Progress progress,
        ReleaseHook releaseHook) {
    public static final String ANNOTATION = "fedctl.io/moving";

    /** The command that a move belongs to. */
    public enum Direction {
        DRAIN,
        RESTORE;

        /** As its command. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How far a leg has come. Each is one write, and safe to stop in. */
    public enum Stage {
        /** It is decided, and its dependencies are held next. Its placement is as it was. */
        DEPENDENCIES_HELD,
        /** It must never run twice, so it is placed nowhere until its old Pods are gone. */
        STOPPING,
        /** The scheduler is fenced in, so that the status can name an earlier affinity. */
        AFFINITY_SWITCHED,
        /** All its replicas are where some are to go, and the copies that will shrink are held. */
        SURGING,
        /** Some of its replicas have shifted. */
        PARTLY_RETURNED,
        /** It is off the drained clusters, and its old copies there are held. */
        LEAVING,
        /** It is placed where it was before, and the copies that it leaves are held. */
        RETURNING;

        boolean isPlaced() {
            return this == LEAVING || this == RETURNING;
        }
    }

    /** What any process must know of {@code --before-release}, whose command is never stored. */
    enum ReleaseHook {
        NONE,
        /** The move began with one, so its old copy is not deleted without. */
        REQUIRED,
        /** It may have shifted traffic, so neither copy is deleted without. */
        CALLED,
        /** Likewise, and a colleague's call for an earlier leg may have come last, so it is called again. */
        IN_DOUBT
    }

    /**
     * The way out, or the way back.
     *
     * @param setback why it goes back, unless that was asked for
     */
    record Leg(boolean back, Goal goal, Baseline baseline, String operator, Optional<Setback> setback) {}

    /** What turned a move round, in the words of the process that did it. */
    public record Setback(String why, boolean timedOut) {
        Cause cause() {
            return timedOut ? new Cause.TimedOut(why) : new Cause.TakenBack(why);
        }
    }

    /**
     * How far the leg is.
     *
     * @param since when its time began; empty in a record that an earlier release wrote
     * @param sizes the copies before the last write of the placement
     * @param revisions their statuses then, and those of copies that were being deleted
     * @param podLabels what selects the old Pods, while it waits for them to stop
     */
    record Progress(
            Stage stage,
            Optional<Instant> since,
            Placement sizes,
            Map<String, String> revisions,
            Map<String, String> podLabels) {
        static Progress of(Binding binding, Stage stage, Optional<Instant> since) {
            Map<String, String> revisions = Stream.concat(
                            binding.whereabouts().stream(), binding.terminatingCopies().stream())
                    .filter(cluster -> binding.statusOn(cluster).isReported())
                    .collect(toMap(
                            cluster -> cluster,
                            cluster -> binding.statusOn(cluster).revision(),
                            (first, second) -> first));
            return new Progress(stage, since, Copies.of(binding), revisions, Map.of());
        }

        Progress restarted(Stage at, Instant now) {
            return new Progress(at, Optional.of(now), sizes, revisions, podLabels);
        }
    }

    /** A binding's move, from its annotation. If that was lost, its held tasks still say enough. */
    public static Optional<Move> of(Binding binding) {
        return binding.parsed(Move.class, each -> of(each, Records.read(each, ANNOTATION)));
    }

    static Optional<Move> of(Binding binding, JsonNode json) {
        if (json.isMissingNode()) {
            return EarlierMoves.fromHolds(binding);
        }
        return Optional.of(
                Records.version(json) == Records.VERSION
                        ? MoveJson.read(json)
                        : EarlierMoves.fromVersion1(json, binding));
    }

    public Stage stage() {
        return progress.stage();
    }

    public Optional<Instant> since() {
        return progress.since();
    }

    public String operator() {
        return leg.operator();
    }

    public boolean isGoingBack() {
        return leg.back();
    }

    public Optional<Setback> setback() {
        return leg.setback();
    }

    /** Which way its present leg goes. The way back of a drain is a restore, and the other way round. */
    Direction heading() {
        return (direction == Direction.DRAIN) != leg.back() ? Direction.DRAIN : Direction.RESTORE;
    }

    /** Whether its present leg takes it off its clusters. */
    public boolean empties() {
        return heading() == Direction.DRAIN;
    }

    /** Whether it began in this direction, and has not turned back. */
    boolean isOutward(Direction way) {
        return direction == way && heading() == way;
    }

    /** What {@link MovedFrom} is to say at the end of its present leg. */
    MovedFrom atEnd() {
        return leg.back() ? atOrigin : atGoal;
    }

    /** Names its present leg, for a timer that must start again when it turns back. */
    String legId() {
        return id + " " + heading();
    }

    public boolean isAbout(Set<String> names) {
        return !Collections.disjoint(clusters, names);
    }

    /** Where the binding ends up if this leg goes well. */
    public Placement destination(Binding binding) {
        return stage().isPlaced() ? binding.placed() : goal().placement();
    }

    /** Whether a binding that no longer has this move went back, which another process may have decided unseen. */
    public boolean endedBack(Binding binding) {
        return direction == Direction.DRAIN
                ? binding.placed().hasAny(clusters)
                : MovedFrom.of(binding).hasLeft(clusters) && !atGoal.hasLeft(clusters);
    }

    Goal goal() {
        return leg.goal();
    }

    Baseline baseline() {
        return leg.baseline();
    }

    /** Whether it may yet have a copy on one of these clusters, whichever way it ends. */
    boolean touches(Binding binding, Set<String> names) {
        return Copies.of(binding).hasAny(names)
                || origin.placement().hasAny(names)
                || destination(binding).hasAny(names);
    }

    Move with(Progress next) {
        return new Move(id, direction, clusters, origin, atOrigin, atGoal, leg, next, releaseHook);
    }

    Move with(ReleaseHook hook) {
        return new Move(id, direction, clusters, origin, atOrigin, atGoal, leg, progress, hook);
    }

    /** Whether only a run with {@code --before-release} may take it on, or back. */
    boolean needsReleaseHook(boolean back) {
        return releaseHook == ReleaseHook.REQUIRED ? !back : releaseHook != ReleaseHook.NONE;
    }

    private Move with(Leg next) {
        return new Move(id, direction, clusters, origin, atOrigin, atGoal, next, progress, releaseHook);
    }

    /** As it is stored by the write that takes the binding, as it is now, to a stage. */
    Move at(Stage stage, Binding binding) {
        return with(Progress.of(binding, stage, since()));
    }

    /** With another goal for its present leg. The way back is held to the best that the workload has shown. */
    Move towards(Goal next, Binding binding) {
        Baseline baseline = leg.back() ? baseline().orAsPlaced(binding) : baseline();
        return with(new Leg(leg.back(), next, baseline, operator(), setback()));
    }

    /** The same move on its way out again. */
    Move turnedOut(Goal away, String by, Instant now) {
        return with(new Leg(false, away, baseline(), by, Optional.empty()))
                .with(progress.restarted(Stage.DEPENDENCIES_HELD, now));
    }

    /** The same move with its ends exchanged. Its time begins now, and the statuses that were stale stay so. */
    Move turnedBack(Goal home, Binding binding, String by, Optional<Setback> why, Instant now) {
        return with(new Leg(true, home, baseline().orAsPlaced(binding), by, why))
                .with(progress.restarted(stage() == Stage.STOPPING ? Stage.STOPPING : Stage.DEPENDENCIES_HELD, now));
    }
}
