package io.fedctl.karmada.model;

import io.fedctl.api.resource.ReadFailure;
import java.util.List;

/**
 * Why something waits, stays or has failed. Code decides by the type, never by the words, which are here because a Report
 * and a program that uses the library need them as much as a terminal does.
 */
public record Cause(Type type, List<Object> facts) {
    /** Each has a sentence, with a gap for each fact. */
    public enum Type {
        // A cluster.
        NOT_READY("%s is not Ready"),
        SILENT("%s does not answer"),
        NO_READY_NODE("%s has no ready node"),
        GONE("%s is gone"),
        TAINTED("%s has the taint %s, which it does not tolerate for good"),
        FOREIGN_TASK("%s holds an eviction task on %s"),
        NOT_SELECTED("its policy no longer selects %s"),
        UNCORDONED("someone has uncordoned cluster %s, so its drain stops"),
        CORDONED("someone has cordoned cluster %s again, so its restore stops"),

        // A copy.
        NO_STATUS("%s: no status yet"),
        NOT_APPLIED("%s: not applied yet"),
        REFUSED("%s: not applied: %s"),
        TOO_FEW_READY("%s: %s of %s ready"),
        UNHEALTHY("%s: health is %s"),
        NOT_RUNNING("%s: %s"),
        TOO_FEW_PODS("%s: %s of its Pods ready, of %s"),
        SUSPENDED("%s, and dispatching is suspended"),
        JOB_FAILED("%s: it has failed"),
        STALE_STATUS("%s: its status is older than the move"),
        STILL_TERMINATING("%s: its earlier copy is still being deleted"),
        STILL_STOPPING("%s: its old Pods are still there"),
        DEPENDENCY_MISSING("%s: %s is not there yet"),

        // Its placement.
        BEING_SCHEDULED("being scheduled"),
        UNSCHEDULABLE("the scheduler cannot place it: %s"),
        NOT_PLACED("it is placed nowhere"),
        NOT_PLACED_IN_FULL("it is not placed in full"),
        NO_PLACEMENT("%s"),
        NOT_MODELLED("its earlier placement no longer fits, and %s"),
        BECAUSE("%s: %s"),

        // What a move waits for.
        TOLERATION("%s"),
        JOB_RUNNING("it is running on %s, and has until %s to end"),
        HOLDING_DEPENDENCIES("what it depends on is being held"),
        DEPENDENCY_LAG("Karmada has not noted yet that it is needed on %s"),
        USER_BEING_SCHEDULED("%s is being scheduled, and may need it"),
        USER_STOPPING("%s is still being deleted on %s"),
        PROBING("asking %s"),
        PROBE_FAILED("%s cannot be read: %s"),
        WOULD_LOSE_REPLICAS("%s would have %s ready, and it has %s now"),
        SCALED_IN_MEMBER("%s has %s ready, more than its binding knows of; --accept scaled-in-member lets them go"),
        COMPANION_LAGS("%s of the same policy does not run there yet"),
        PROVING("it must stay ready for %s"),
        HOOK_RUNNING("%s is running"),
        HOOK_FAILED("%s failed: %s"),
        CORDONING("%s is being cordoned again"),
        TESTING_STATE("finding out whether Karmada hands its statePreservation labels on"),
        STATE_MISSING("%s: its Work lacks the statePreservation label %s"),

        // What ends a move, or keeps it from starting.
        WOULD_DELETE_VOLUMES("that deletes its volumes on %s; --delete-claims allows it"),
        AT_RISK("it is at risk (%s); --accept %s allows it"),
        OWNER_FORBIDS("%s"),
        STATE_NOT_HANDED_ON(
                "it would restart without its statePreservation labels, because %s; --accept restarts-work allows it"),
        LACKS_HOOK(
                "its move has a --before-release command, and this run has none; both copies stay until you run: %s --before-release CMD"),
        STATE_UNREADABLE("its statePreservation rule %s finds nothing in its status on %s"),
        UNMANAGED_COPY("%s; delete the copy that was left there, or set conflictResolution: Overwrite in its policy"),
        DEPENDENCY_NOT_HELD("what it depends on could not be held"),
        DAMAGED_RECORD("its annotation %s is damaged; mend it, or remove it with: kubectl %s"),
        LATER_RECORD("a later fedctl has moved it, and wrote its annotation %s; upgrade to go on"),
        NOT_MOVED("is not moved: %s"),
        CANNOT_RETURN("cannot return: %s"),
        NOT_WRITTEN("could not be written: %s"),
        TIMED_OUT("was not healthy in time, and was taken back: %s"),
        TAKEN_BACK("cannot move, and was taken back: %s"),
        STUCK_AT_ONCE("cannot move (%s), and is not taken back, because %s"),
        TAKEN_BACK_BY_OTHERS("was taken back by someone else"),
        NOT_TAKEN_BACK("is not taken back, because %s"),
        STUCK("was not healthy in time (%s), and is not taken back, because %s"),
        ONLY_NEW_COPY_RUNS("only its new copy has ready replicas"),

        // What is worth a warning.
        FINISHED_AWAY("does not return: it has finished, and would run again"),
        DIVIDED_JOB_AWAY("does not return: it is a divided Job, whose shares cannot change"),
        UNWANTED("does not return: the scheduler no longer places it on %s"),
        CLAIM_DELETED("is deleted on %s with its data, under --delete-claims"),
        ABANDONED("is let go without a replacement: %s"),
        NO_WORSE("was not ready before its move, and is not now: %s"),
        MAY_OVERLAP("may run twice for a moment, since its old Pods on %s cannot be watched"),
        JOB_UNREAD(
                "cannot be read on %s through Karmada's proxy, so its Pods there count although they may still be Pending"),
        LEFT_UNMANAGED(
                "runs on in %s, unmanaged, because of preserveResourcesOnDeletion; it can return there only once that copy is deleted, or with conflictResolution: Overwrite"),

        // What keeps a cluster from being drained.
        NOT_EVICTED("not evicted yet"),
        EVICTING("its eviction task has not ended"),
        ENDLESS_TASK("%s"),
        STILL_HELD("fedctl holds its old copy; fedctl drain finishes the move"),

        // Why it goes where it does.
        EVICTED("it is moved off %s"),
        TAKES_UP_HELD_COPY("goes back to the copy that fedctl holds"),
        RETURNS("returns to where it was before run %s"),
        RETURNS_AFTER_EVICTION("returns to where it was before its eviction"),
        RETURNS_TO_AFFINITY("returns to affinity %s"),
        DIVIDED_ANEW("comes back to %s, and is divided anew"),
        PACED("it cannot have extra replicas meanwhile, so up to a quarter are down at a time"),
        DRAIN_TAKEN_BACK("its unfinished drain is taken back"),
        RETURN_TAKEN_BACK("its unfinished return is taken back"),
        MOVE_FINISHED("its unfinished move is finished"),

        // Why a copy stays on a cluster.
        LEFT_OUT("it is left out"),
        SERVES("%s stays there, and may be reached through it"),
        LEFT_RUNNING("preserveResourcesOnDeletion has left its old Pods running, unmanaged"),
        LEFT_VOLUMES("its own claims (%s) are left there, with what was written to them"),
        TOLERATED("the taint is tolerated or cannot evict"),
        FINISHED("it has finished, and a move would run it again"),
        INDIVISIBLE("it is a divided Job, whose shares cannot change until it ends"),
        IN_MOVE("%s is moving"),
        NEEDED("%s stays there, and may need it"),
        CONTAINS_DATA("deleting it would delete all that is in it"),
        HOLDS_DATA("it holds data"),
        NOWHERE_TO_GO("it has nowhere else to go");

        private final String sentence;

        Type(String sentence) {
            this.sentence = sentence;
        }

        public Cause of(Object... facts) {
            return new Cause(this, List.of(facts));
        }
    }

    /** What a step waits for while it lacks the answer to a read. */
    public static Cause unread(String cluster, ReadFailure failure) {
        return failure.type() == ReadFailure.Type.PENDING
                ? Type.PROBING.of(cluster)
                : Type.PROBE_FAILED.of(cluster, failure);
    }

    public boolean is(Type other) {
        return type == other;
    }

    @Override
    public String toString() {
        return type.sentence.formatted(facts.toArray());
    }
}
