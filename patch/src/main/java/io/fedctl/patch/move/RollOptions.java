package io.fedctl.patch.move;

import io.fedctl.api.FedctlException;
import io.fedctl.api.diagnosis.Resilience;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a roll goes through its clusters. Each option is the command line's flag of the same name, with the same default. It
 * is immutable: each {@code with} method gives a new one.
 */
public final class RollOptions {
    public static final RollOptions DEFAULTS = new RollOptions(
            MoveOptions.DEFAULTS,
            Resilience.Domain.CLUSTER,
            OptionalInt.empty(),
            Duration.ZERO,
            Optional.empty(),
            event -> {});

    private final MoveOptions move;
    private final Resilience.Domain by;
    private final OptionalInt maxUnavailable;
    private final Duration soak;
    private final Optional<ClusterTask> check;
    private final Consumer<RollEvent> events;

    private RollOptions(
            MoveOptions move,
            Resilience.Domain by,
            OptionalInt maxUnavailable,
            Duration soak,
            Optional<ClusterTask> check,
            Consumer<RollEvent> events) {
        this.move = move;
        this.by = by;
        this.maxUnavailable = maxUnavailable;
        this.soak = soak;
        this.check = check;
        this.events = events;
    }

    /**
     * How each step drains and restores. Its timeout limits each wait and the check, but not the command. Its
     * {@code maxUnavailable} has no effect, as the roll has its own.
     */
    public RollOptions withMove(MoveOptions newMove) {
        if (newMove.permanent()) {
            throw new FedctlException("a roll brings its clusters back, so it cannot be permanent");
        }
        return new RollOptions(newMove, by, maxUnavailable, soak, check, events);
    }

    /** Takes the clusters of a region, zone or provider together. */
    public RollOptions withBy(Resilience.Domain newBy) {
        return new RollOptions(move, newBy, maxUnavailable, soak, check, events);
    }

    /**
     * Lets at most this many of the fleet's clusters be down or drained at once, for any reason. The default is 1, or the size
     * of the largest region, zone or provider.
     */
    public RollOptions withMaxUnavailable(int most) {
        if (most < 1) {
            throw new FedctlException("maxUnavailable must be at least 1");
        }
        return new RollOptions(move, by, OptionalInt.of(most), soak, check, events);
    }

    /** Demands that a restored cluster and its workloads stay healthy for this long before the next step. */
    public RollOptions withSoak(Duration newSoak) {
        if (newSoak.isNegative()) {
            throw new FedctlException("soak must not be negative");
        }
        return new RollOptions(move, by, maxUnavailable, newSoak, check, events);
    }

    /** Runs this once a maintained cluster is Ready, before it is restored; null for no check. */
    public RollOptions withCheck(@Nullable ClusterTask newCheck) {
        return new RollOptions(move, by, maxUnavailable, soak, Optional.ofNullable(newCheck), events);
    }

    /** Tells of each cluster's progress, one event at a time. The roll waits for the consumer, so it should be quick. */
    public RollOptions withEvents(Consumer<RollEvent> newEvents) {
        return new RollOptions(move, by, maxUnavailable, soak, check, newEvents);
    }

    public MoveOptions move() {
        return move;
    }

    public Resilience.Domain by() {
        return by;
    }

    public OptionalInt maxUnavailable() {
        return maxUnavailable;
    }

    public Duration soak() {
        return soak;
    }

    public Optional<ClusterTask> check() {
        return check;
    }

    public Consumer<RollEvent> events() {
        return events;
    }
}
