package io.fedctl.karmada.model;

import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.ReadFailure;
import io.fedctl.api.taint.Taint;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/** Why something waits, stays or has failed. Code decides by the type and the fields, and {@link #text} is for people. */
public sealed interface Cause {
    /** Its sentence in {@code causes.properties}. */
    default String text() {
        return CauseText.of(this);
    }

    /** For a cause that keeps a copy on a cluster: what is said of all the workloads that stay there for such a cause. */
    default String heading(String cluster) {
        return CauseText.heading(this, cluster);
    }

    /** What a step waits for while it lacks the answer to a read. */
    static Cause unread(String cluster, ReadFailure failure) {
        return failure.type() == ReadFailure.Type.PENDING ? new Probing(cluster) : new ProbeFailed(cluster, failure);
    }

    /** The same for a read that only sharpens what the binding reports. An account that may never make it goes by that. */
    static Optional<Cause> unlessLasting(String cluster, ReadFailure failure) {
        return failure.isLasting() ? Optional.empty() : Optional.of(unread(cluster, failure));
    }

    // A cluster.

    record NotReady(String cluster) implements Cause {}

    record Silent(String cluster) implements Cause {}

    record NoReadyNode(String cluster) implements Cause {}

    record Gone(String cluster) implements Cause {}

    record Tainted(String cluster, Taint taint) implements Cause {}

    record ForeignTask(String producer, String cluster) implements Cause {}

    record NotSelected(String cluster) implements Cause {}

    record Uncordoned(String cluster) implements Cause {}

    record Cordoned(String cluster) implements Cause {}

    record CameBack(Collection<Workload.Id> workloads, String cluster) implements Cause {}

    // A copy.

    record NoStatus(String cluster) implements Cause {}

    record NotApplied(String cluster) implements Cause {}

    record Refused(String cluster, String message) implements Cause {}

    record TooFewReady(String cluster, int ready, int wanted) implements Cause {}

    record Unhealthy(String cluster, String health) implements Cause {}

    record NotRunning(String cluster, String evidence) implements Cause {}

    record TooFewPods(String cluster, long ready, long wanted) implements Cause {}

    record Suspended(Cause shortfall) implements Cause {}

    record JobFailed(String cluster) implements Cause {}

    record StaleStatus(String cluster) implements Cause {}

    record StillTerminating(String cluster) implements Cause {}

    record StillStopping(String cluster) implements Cause {}

    record DependencyMissing(String cluster, Workload.Id dependency) implements Cause {}

    // Its placement.

    record BeingScheduled() implements Cause {}

    record Unschedulable(String message) implements Cause {}

    record NotPlaced() implements Cause {}

    record NotPlacedInFull() implements Cause {}

    record NoPlacement(String message) implements Cause {}

    record NotModelled(String message) implements Cause {}

    record Because(Cause effect, String message) implements Cause {}

    // What a move waits for.

    record Toleration(Eviction eviction) implements Cause {}

    record JobRunning(String cluster, Instant until) implements Cause {}

    record HoldingDependencies() implements Cause {}

    record DependencyLag(String cluster) implements Cause {}

    record UserBeingScheduled(Workload.Id workload) implements Cause {}

    record UserStopping(Workload.Id workload, String cluster) implements Cause {}

    record Probing(String cluster) implements Cause {}

    record ProbeFailed(String cluster, ReadFailure failure) implements Cause {}

    record WouldLoseReplicas(Placement target, long running) implements Cause {}

    record ScaledInMember(String cluster, int ready) implements Cause {}

    record CompanionLags(Workload.Id workload) implements Cause {}

    record ServingLags(Workload.Id object) implements Cause {}

    record Proving(Duration duration) implements Cause {}

    record HookRunning(String hook) implements Cause {}

    record HookFailed(String hook, String error) implements Cause {}

    record Cordoning(Collection<String> clusters) implements Cause {}

    record TestingState() implements Cause {}

    record StateMissing(String cluster, String label) implements Cause {}

    // What ends a move, or keeps it from starting.

    record WouldDeleteVolumes(String cluster) implements Cause {}

    record AtRisk(Risk risk, Risk.Type type) implements Cause {}

    record OwnerForbids(String rule) implements Cause {}

    record StateOnSeveralClusters() implements Cause {}

    record StateGateOff() implements Cause {}

    record LacksHook(String command, String arguments) implements Cause {}

    record StateUnreadable(String path, String cluster) implements Cause {}

    record UnmanagedCopy(Cause refusal) implements Cause {}

    record DependencyNotHeld() implements Cause {}

    record DamagedRecord(String annotation, String removal) implements Cause {}

    record LaterRecord(String annotation) implements Cause {}

    record NotMoved(Cause why) implements Cause {}

    record CannotReturn(Cause why) implements Cause {}

    record NotWritten(String error) implements Cause {}

    record TimedOut(String setback) implements Cause {}

    record TakenBack(String setback) implements Cause {}

    record StuckAtOnce(String setback, Cause why) implements Cause {}

    record TakenBackByOthers() implements Cause {}

    record NotTakenBack(Cause why) implements Cause {}

    record Stuck(String setback, Cause why) implements Cause {}

    record OnlyNewCopyRuns() implements Cause {}

    // Why its data cannot be copied.
    record CannotCopy(Cause why) implements Cause {}

    record CopyOfKind(String kind) implements Cause {}

    record NothingToCopy() implements Cause {}

    record CopyOfDivided() implements Cause {}

    record CopyOfSeveral(Collection<String> from, Collection<String> to) implements Cause {}

    record TargetRunsIt(Collection<String> clusters) implements Cause {}

    record CopySuspended(String cluster) implements Cause {}

    record RetainsReplicas() implements Cause {}

    record BlockVolume() implements Cause {}

    record OtherWriter(String claim, String writer) implements Cause {}

    record ClaimNotPropagated(String claim) implements Cause {}

    record OtherData(String claim, String cluster) implements Cause {}

    record NoStorageClass(String name, String cluster) implements Cause {}

    record CopyRefused(String error) implements Cause {}

    record ClaimsChanged(String cluster) implements Cause {}

    record PauseTooLong(Duration predicted, Duration limit) implements Cause {}

    record PauseExceeded(Duration limit) implements Cause {}

    record LacksMover() implements Cause {}

    record PartialCopy(String claim, String cluster) implements Cause {}

    // What a copy of its data waits for.
    record Fencing(String cluster) implements Cause {}

    record ClaimMissing(String claim, String cluster) implements Cause {}

    record ClaimOwned(String claim, String cluster) implements Cause {}

    record Inspecting(String cluster) implements Cause {}

    record Warming(String from, String to) implements Cause {}

    record ReadyToStop() implements Cause {}

    record Stopping(String cluster) implements Cause {}

    record CopyingRest(String from, String to) implements Cause {}

    record PassFailed(String claim, String error) implements Cause {}

    record RemovingMovers(String cluster) implements Cause {}

    record RemovingFence() implements Cause {}

    // Owners' rules.
    record InvalidRule(String source, String annotation, String value, String expected) implements Cause {}

    record RulesUnread(ReadFailure failure) implements Cause {}

    record LeftToEnd(String cluster) implements Cause {}

    record ArrivesAfter(Workload.Id workload) implements Cause {}

    record LeavesAfter(Workload.Id workload) implements Cause {}

    record Superseded(String newestOn) implements Cause {}

    // Traffic.
    record ProbeFailsAtStart(String url, String why) implements Cause {}

    record ProbesFailed(int allowed, String url, String why) implements Cause {}

    record AwaitingSwitch(String cluster, String position) implements Cause {}

    record TrafficSettling(String cluster) implements Cause {}

    record Recovering(String cluster) implements Cause {}

    record Restarting() implements Cause {}

    record LacksTraffic(String cluster, String command) implements Cause {}

    record TrafficCannotReturn(String cluster, Workload.Id away) implements Cause {}

    record TrafficCannotLeave(String cluster, Workload.Id home) implements Cause {}

    record SwitchFailed(String cluster, String error) implements Cause {}

    record MoveFailed(Workload.Id workload, Cause why) implements Cause {}

    record OthersFailed(Workload.Id workload) implements Cause {}

    // What is worth a warning.
    record MoversLeft(String cluster, String selector) implements Cause {}

    record FinishedAway() implements Cause {}

    record DividedJobAway() implements Cause {}

    record Unwanted(Collection<String> clusters) implements Cause {}

    record ClaimDeleted(String cluster) implements Cause {}

    record Abandoned(Cause why) implements Cause {}

    record NoWorse(Cause shortfall) implements Cause {}

    record MayOverlap(Collection<String> clusters) implements Cause {}

    record JobUnread(String cluster) implements Cause {}

    record LeftUnmanaged(Collection<String> clusters) implements Cause {}

    // What keeps a cluster from being drained.

    record NotEvicted() implements Cause {}

    record Evicting() implements Cause {}

    record EndlessTask(String cluster, String producer) implements Cause {}

    record StillHeld() implements Cause {}

    // Why it goes where it does.

    record Evicted(Collection<String> clusters) implements Cause {}

    record TakesUpHeldCopy() implements Cause {}

    record Returns(String run) implements Cause {}

    record ReturnsAfterEviction() implements Cause {}

    record ReturnsToAffinity(String affinity) implements Cause {}

    record DividedAnew(Collection<String> clusters) implements Cause {}

    record Paced() implements Cause {}

    record DrainTakenBack() implements Cause {}

    record ReturnTakenBack() implements Cause {}

    record MoveFinished() implements Cause {}

    // Why a copy stays on a cluster.

    record LeftOut() implements Cause {}

    record Serves(Workload.Id workload) implements Cause {}

    record LeftRunning() implements Cause {}

    record LeftVolumes(Collection<String> claims) implements Cause {}

    record Tolerated() implements Cause {}

    record Finished() implements Cause {}

    record Indivisible() implements Cause {}

    record InMove(Workload.Id workload) implements Cause {}

    record Needed(Workload.Id workload) implements Cause {}

    record ContainsData() implements Cause {}

    record HoldsData() implements Cause {}

    record NowhereToGo() implements Cause {}
}
