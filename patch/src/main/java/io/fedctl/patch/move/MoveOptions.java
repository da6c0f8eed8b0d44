package io.fedctl.patch.move;

import static io.fedctl.patch.move.OptionValues.notNegative;
import static io.fedctl.patch.move.OptionValues.positive;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.MoveSettings;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a drain or a restore moves workloads. Each option is the command line's flag of the same name, with the same default.
 * It is immutable: each {@code with} method gives a new one.
 *
 * <pre>{@code
 * MoveOptions.DEFAULTS.withOnly(List.of("shop")).withMinReady(Duration.ofSeconds(30))
 * }</pre>
 */
public final class MoveOptions implements MoveSettings {
    public static final MoveOptions DEFAULTS = new MoveOptions(new Values());

    private static final Pattern IMAGE = Pattern.compile("([\\w\\[][\\w.:/@\\[\\]-]*)?");

    private static final class Values extends OptionValues {
        Optional<Duration> timeout = Optional.empty();
        Duration moveTimeout = Duration.ofMinutes(5);
        int maxMoving = 20;
        boolean deleteClaims;
        List<String> only = List.of();
        List<String> skip = List.of();
        Optional<Duration> minReady = Optional.empty();
        Optional<MoveHook> beforeMove = Optional.empty();
        Optional<MoveHook> beforeRelease = Optional.empty();
        RecordedOptions.Method method = RecordedOptions.Method.HANDOVER;
        int maxUnavailable = 1;
        boolean allowStranded;
        Optional<Duration> waitForJobs = Optional.empty();
        boolean permanent;
        boolean copyData;
        String moverImage = "";
        Optional<ClaimMover> mover = Optional.empty();
        Optional<Duration> maxPause = Optional.empty();
        Optional<TrafficSwitch> traffic = Optional.empty();
        Optional<Duration> trafficWait = Optional.empty();
        boolean ignoreOwnerRules;

        List<TrafficProbe> probes = List.of();
        int maxFailedProbes = 2;
    }

    private final Values values;

    private MoveOptions(Values values) {
        this.values = values;
    }

    /** Gives up after this long in all; zero for never. The default is 15 minutes more than the waits for Jobs and readiness. */
    public MoveOptions withTimeout(Duration timeout) {
        return with(next -> next.timeout = Optional.of(notNegative("timeout", timeout)));
    }

    /** Takes back a move that is not done after this long; zero for never. The default is 5 minutes. */
    public MoveOptions withMoveTimeout(Duration moveTimeout) {
        return with(next -> next.moveTimeout = notNegative("moveTimeout", moveTimeout));
    }

    /** Moves at most this many workloads at once. The default is 20. */
    public MoveOptions withMaxMoving(int maxMoving) {
        return with(next -> next.maxMoving = positive("maxMoving", maxMoving));
    }

    /** Deletes the volume claims that workloads leave behind, and their data. */
    public MoveOptions withDeleteClaims(boolean deleteClaims) {
        return with(next -> next.deleteClaims = deleteClaims);
    }

    /** Moves only what matches one of these patterns, {@code NAMESPACE[/KIND[/NAME]]}; with none, everything. */
    public MoveOptions withOnly(List<String> patterns) {
        return with(next -> next.only = List.copyOf(patterns));
    }

    /** Leaves what matches one of these patterns where it is. */
    public MoveOptions withSkip(List<String> patterns) {
        return with(next -> next.skip = List.copyOf(patterns));
    }

    /** Deletes an old copy only once its replacement has been good for this long without a break. */
    @Override
    public MoveOptions withMinReady(Duration minReady) {
        return with(next -> next.minReady = Optional.of(notNegative("minReady", minReady)));
    }

    /** Writes nothing of a workload until this has succeeded for it; null for no hook. */
    public MoveOptions withBeforeMove(@Nullable MoveHook hook) {
        return with(next -> next.beforeMove = Optional.ofNullable(hook));
    }

    /** Runs this once a workload's new copy is good, and keeps the old copy until it has succeeded; null for no hook. */
    public MoveOptions withBeforeRelease(@Nullable MoveHook hook) {
        return with(next -> next.beforeRelease = Optional.ofNullable(hook));
    }

    /** Moves each workload with its volumes, and stops it for the last of the copy. It needs a mover image, or a mover. */
    public MoveOptions withCopyData(boolean copyData) {
        return with(next -> next.copyData = copyData);
    }

    /** The image of the Pods that copy, which needs rsync. It reads all of your data, so there is no default. */
    public MoveOptions withMoverImage(String image) {
        if (!IMAGE.matcher(image).matches() || image.equals("IMAGE")) {
            throw new FedctlException(
                    "the mover image is not named as an image is; give one such as registry.example.com/fedctl-mover:1");
        }
        return with(next -> next.moverImage = image);
    }

    /** Has this make each pass, in place of the built-in copy; null for that one. */
    public MoveOptions withMover(@Nullable ClaimMover mover) {
        return with(next -> next.mover = Optional.ofNullable(mover));
    }

    /** Stops no workload for longer than this before its copy is committed; zero for no limit. The default is 5 minutes. */
    public MoveOptions withMaxPause(Duration maxPause) {
        return with(next -> next.maxPause = Optional.of(notNegative("maxPause", maxPause)));
    }

    /** Switches a cluster's traffic once all that moves is ready, and before any copy that serves is deleted; null for no switch. */
    public MoveOptions withTraffic(@Nullable TrafficSwitch traffic) {
        return with(next -> next.traffic = Optional.ofNullable(traffic));
    }

    /** Lets this long pass after a switch, for DNS and open connections. The default is 30 seconds. */
    public MoveOptions withTrafficWait(Duration trafficWait) {
        return with(next -> next.trafficWait = Optional.of(notNegative("trafficWait", trafficWait)));
    }

    /** Moves a workload even if its owner's {@code fedctl.io/drain} says that it is to stay, or to end by itself. */
    public MoveOptions withIgnoreOwnerRules(boolean ignoreOwnerRules) {
        return with(next -> next.ignoreOwnerRules = ignoreOwnerRules);
    }

    /** Asks each of these five times a second while the run lasts. One that fails at the start keeps it from beginning. */
    public MoveOptions withProbes(List<TrafficProbe> probes) {
        return with(next -> next.probes = List.copyOf(probes));
    }

    /** Stops, and takes the moves in flight back, after more failed probes than this in one cluster's turn. The default is 2. */
    public MoveOptions withMaxFailedProbes(int maxFailedProbes) {
        return with(next -> next.maxFailedProbes = notNegative("maxFailedProbes", maxFailedProbes));
    }

    /** For a drain: who moves the workloads. By default fedctl does. */
    public MoveOptions withMethod(RecordedOptions.Method method) {
        return with(next -> next.method = method);
    }

    /** For a drain: empties at most this many clusters at once. The default is 1. */
    public MoveOptions withMaxUnavailable(int maxUnavailable) {
        return with(next -> next.maxUnavailable = positive("maxUnavailable", maxUnavailable));
    }

    /** For a drain: goes on even if a workload has nowhere to go, and takes it down. */
    public MoveOptions withAllowStranded(boolean allowStranded) {
        return with(next -> next.allowStranded = allowStranded);
    }

    /** For a drain: lets running Jobs, Pods and CronJob runs end where they are, for at most this long. */
    @Override
    public MoveOptions withWaitForJobs(Duration waitForJobs) {
        return with(next -> next.waitForJobs = Optional.of(notNegative("waitForJobs", waitForJobs)));
    }

    /** For a drain: retires the clusters. It keeps no way home, and fails while anything is left there. */
    public MoveOptions withPermanent(boolean permanent) {
        return with(next -> next.permanent = permanent);
    }

    /** With the patterns, waits and consents of an approved drain. Other patterns or waits are an error. */
    public MoveOptions asApproved(RecordedOptions approved) {
        requireApproved("--only", only().isEmpty() || Set.copyOf(only()).equals(Set.copyOf(approved.only())));
        requireApproved("--skip", skip().isEmpty() || Set.copyOf(skip()).equals(Set.copyOf(approved.skip())));
        requireApproved("--min-ready", values.minReady.stream().allMatch(approved.minReady()::equals));
        requireApproved("--wait-for-jobs", values.waitForJobs.stream().allMatch(approved.waitForJobs()::equals));
        requireApproved("--permanent", !permanent() || approved.permanent());
        requireApproved("--ignore-owner-rules", !ignoreOwnerRules() || approved.ignoreOwnerRules());
        requireApproved(
                "--traffic-wait",
                !approved.traffic() || values.trafficWait.stream().allMatch(approved.trafficWait()::equals));
        return copyingAsApproved(approved)
                .withTrafficWait(approved.traffic() ? approved.trafficWait() : trafficWait())
                .withIgnoreOwnerRules(approved.ignoreOwnerRules())
                .withAllowStranded(allowStranded() || approved.allowStranded())
                .withDeleteClaims(deleteClaims() || approved.deleteClaims())
                .withOnly(approved.only())
                .withSkip(approved.skip())
                .withMinReady(approved.minReady())
                .withWaitForJobs(approved.waitForJobs())
                .withPermanent(approved.permanent());
    }

    @Override
    public Duration timeout() {
        return values.timeout.orElse(Duration.ofMinutes(15)
                .plus(waitForJobs())
                .plus(minReady())
                .plus(traffic().isPresent() ? trafficWait() : Duration.ZERO));
    }

    @Override
    public Duration moveTimeout() {
        return values.moveTimeout;
    }

    @Override
    public int maxMoving() {
        return values.maxMoving;
    }

    @Override
    public boolean deleteClaims() {
        return values.deleteClaims;
    }

    @Override
    public List<String> only() {
        return values.only;
    }

    @Override
    public List<String> skip() {
        return values.skip;
    }

    @Override
    public Duration minReady() {
        return values.minReady.orElse(Duration.ZERO);
    }

    public Optional<MoveHook> beforeMove() {
        return values.beforeMove;
    }

    public Optional<MoveHook> beforeRelease() {
        return values.beforeRelease;
    }

    @Override
    public RecordedOptions.Method method() {
        return values.method;
    }

    @Override
    public int maxUnavailable() {
        return values.maxUnavailable;
    }

    @Override
    public boolean allowStranded() {
        return values.allowStranded;
    }

    @Override
    public Duration waitForJobs() {
        return values.waitForJobs.orElse(Duration.ZERO);
    }

    @Override
    public boolean permanent() {
        return values.permanent;
    }

    @Override
    public boolean copyData() {
        return values.copyData;
    }

    @Override
    public boolean hasMover() {
        return values.mover.isPresent();
    }

    @Override
    public String moverImage() {
        return values.moverImage;
    }

    public Optional<ClaimMover> mover() {
        return values.mover;
    }

    @Override
    public Duration maxPause() {
        return values.maxPause.orElse(Duration.ofMinutes(5));
    }

    public Optional<TrafficSwitch> traffic() {
        return values.traffic;
    }

    @Override
    public Duration trafficWait() {
        return values.trafficWait.orElse(Duration.ofSeconds(30));
    }

    @Override
    public boolean ignoreOwnerRules() {
        return values.ignoreOwnerRules;
    }

    public List<TrafficProbe> probes() {
        return values.probes;
    }

    public int maxFailedProbes() {
        return values.maxFailedProbes;
    }

    @Override
    public Set<Hook.Point> hooks() {
        Set<Hook.Point> points = EnumSet.noneOf(Hook.Point.class);
        values.beforeMove.ifPresent(hook -> points.add(Hook.Point.BEFORE_MOVE));
        values.beforeRelease.ifPresent(hook -> points.add(Hook.Point.BEFORE_RELEASE));
        values.traffic.ifPresent(hook -> points.add(Hook.Point.TRAFFIC));
        if (values.copyData) {
            points.add(Hook.Point.COPY_DATA);
        }
        return points;
    }

    private MoveOptions copyingAsApproved(RecordedOptions approved) {
        if (approved.copyData() && approved.moverImage().isEmpty() && !approved.mover()) {
            throw new FedctlException(
                    "the report approves --copy-data, but nothing to copy with; have the drain approved again with --mover-image or --mover");
        }
        requireApproved("--copy-data", !copyData() || approved.copyData());
        requireApproved("--mover-image", moverImage().isEmpty() || moverImage().equals(approved.moverImage()));
        requireApproved("--mover", !hasMover() || approved.mover());
        requireApproved("--max-pause", values.maxPause.stream().allMatch(approved.maxPause()::equals));
        return approved.copyData()
                ? withCopyData(true).withMoverImage(approved.moverImage()).withMaxPause(approved.maxPause())
                : this;
    }

    private MoveOptions with(Consumer<Values> change) {
        return new MoveOptions(OptionValues.changed(values, change));
    }

    private static void requireApproved(String flag, boolean agrees) {
        if (!agrees) {
            throw new FedctlException("the report was not approved with this " + flag
                    + "; leave it out, or have the drain approved again");
        }
    }
}
