package io.fedctl.patch.move;

import static io.fedctl.patch.move.OptionValues.notNegative;
import static io.fedctl.patch.move.OptionValues.positive;
import static io.fedctl.patch.move.OptionValues.require;

import io.fedctl.api.diagnosis.Resilience;
import io.fedctl.karmada.roll.MaintenanceWindow;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a roll goes through its clusters. Each option is the command line's flag of the same name, with the same default. It
 * is immutable: each {@code with} method gives a new one.
 */
public final class RollOptions {
    public static final RollOptions DEFAULTS = new RollOptions(new Values());

    private static final class Values extends OptionValues {
        MoveOptions move = MoveOptions.DEFAULTS;
        Resilience.Domain by = Resilience.Domain.CLUSTER;
        OptionalInt maxUnavailable = OptionalInt.empty();
        Duration soak = Duration.ZERO;
        Optional<ClusterTask> check = Optional.empty();
        Consumer<RollEvent> events = event -> {};
        Optional<String> stageBy = Optional.empty();
        boolean pauseBetweenStages;
        Optional<String> window = Optional.empty();
        ZoneId timeZone = ZoneId.of("UTC");
        int maxFailed;
        Optional<RollNotifier> notifier = Optional.empty();
    }

    private final Values values;

    private RollOptions(Values values) {
        this.values = values;
    }

    /**
     * How each step drains and restores. Its timeout limits each wait and the check, but not the command. Its
     * {@code maxUnavailable} has no effect, as the roll has its own.
     */
    public RollOptions withMove(MoveOptions newMove) {
        require(!newMove.permanent(), "a roll brings its clusters back, so it cannot be permanent");
        return with(next -> next.move = newMove);
    }

    /** Takes the clusters of a region, zone or provider together. */
    public RollOptions withBy(Resilience.Domain newBy) {
        return with(next -> next.by = newBy);
    }

    /**
     * Lets at most this many of the fleet's clusters be down or drained at once, for any reason. The default is 1, or the size
     * of the largest region, zone or provider.
     */
    public RollOptions withMaxUnavailable(int most) {
        return with(next -> next.maxUnavailable = OptionalInt.of(positive("maxUnavailable", most)));
    }

    /** Demands that a restored cluster and its workloads stay healthy for this long before the next step. */
    public RollOptions withSoak(Duration newSoak) {
        return with(next -> next.soak = notNegative("soak", newSoak));
    }

    /** Runs this once a maintained cluster is Ready, before it is restored; null for no check. */
    public RollOptions withCheck(@Nullable ClusterTask newCheck) {
        return with(next -> next.check = Optional.ofNullable(newCheck));
    }

    /** Tells of each cluster's progress, one event at a time. The roll waits for the consumer, so it should be quick. */
    public RollOptions withEvents(Consumer<RollEvent> newEvents) {
        return with(next -> next.events = newEvents);
    }

    /** Goes through the values of this label in order, numbers as numbers, and through unlabelled clusters last. */
    public RollOptions withStageBy(String label) {
        require(!label.isBlank(), "stageBy is empty; give the key of a label");
        return with(next -> next.stageBy = Optional.of(label));
    }

    /** Pauses after each stage but the last. */
    public RollOptions withPauseBetweenStages(boolean pause) {
        return with(next -> next.pauseBetweenStages = pause);
    }

    /** Starts a step only at these times, such as {@code mon-fri 22:00-05:00}, and only if the longest so far would end in them. */
    public RollOptions withWindow(String window) {
        var unused = MaintenanceWindow.parse(window);
        return with(next -> next.window = Optional.of(window));
    }

    /** That of the window. The default is UTC, so that every machine reads it alike. */
    public RollOptions withTimeZone(ZoneId zone) {
        return with(next -> next.timeZone = zone);
    }

    /** Goes on past this many clusters whose command or check has failed. They stay drained, and the roll fails in the end. */
    public RollOptions withMaxFailed(int most) {
        return with(next -> next.maxFailed = notNegative("maxFailed", most));
    }

    /** Tells this of each change of a phase, and of the end; null for nobody. */
    public RollOptions withNotify(@Nullable RollNotifier notifier) {
        return with(next -> next.notifier = Optional.ofNullable(notifier));
    }

    public MoveOptions move() {
        return values.move;
    }

    public Resilience.Domain by() {
        return values.by;
    }

    public OptionalInt maxUnavailable() {
        return values.maxUnavailable;
    }

    public Duration soak() {
        return values.soak;
    }

    public Optional<ClusterTask> check() {
        return values.check;
    }

    public Consumer<RollEvent> events() {
        return values.events;
    }

    public Optional<String> stageBy() {
        return values.stageBy;
    }

    public boolean pauseBetweenStages() {
        return values.pauseBetweenStages;
    }

    public Optional<String> window() {
        return values.window;
    }

    public ZoneId timeZone() {
        return values.timeZone;
    }

    public int maxFailed() {
        return values.maxFailed;
    }

    public Optional<RollNotifier> notifier() {
        return values.notifier;
    }

    private RollOptions with(Consumer<Values> change) {
        return new RollOptions(OptionValues.changed(values, change));
    }
}
