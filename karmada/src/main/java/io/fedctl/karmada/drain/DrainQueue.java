package io.fedctl.karmada.drain;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.impact.Workload;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.DrainBlockers;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveRequest;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The clusters of a drain, by whether they have had their turn.
 *
 * @param run its name in the history
 * @param since how much of the run's time had elapsed when the drain's timeout began
 * @param waiting those that have yet to be drained, the present turn's too
 * @param abandoned the workloads that it has said it takes down
 */
record DrainQueue(
        Drain drain,
        String run,
        Duration since,
        List<String> waiting,
        List<Conclusion> concluded,
        Set<Workload.Id> abandoned) {
    MoveRequest request() {
        return drain.request();
    }

    /** Clusters that are down serve nothing, so they go first and all at once. Those that one move is leaving are switched together. */
    List<String> nextTurn(FleetState state) {
        List<String> down = waiting.stream().filter(not(state::isReady)).toList();
        List<String> turn = down.isEmpty() ? waiting.subList(0, Math.min(drain.atOnce(), waiting.size())) : down;
        Set<String> tied = state.bindings().stream()
                .filter(any -> request().switchesTraffic())
                .flatMap(binding -> Move.of(binding).stream())
                .filter(move -> move.isAbout(Set.copyOf(turn)))
                .flatMap(move -> move.clusters().stream())
                .collect(toSet());
        return waiting.stream()
                .filter(name -> turn.contains(name) || tied.contains(name))
                .toList();
    }

    /** With its timeout beginning later, as after a long copy. */
    DrainQueue timedFrom(Duration later) {
        return new DrainQueue(drain, run, later, waiting, concluded, abandoned);
    }

    DrainQueue abandoning(Set<Workload.Id> more) {
        return new DrainQueue(
                drain,
                run,
                since,
                waiting,
                concluded,
                Stream.concat(abandoned.stream(), more.stream()).collect(toSet()));
    }

    /** With the clusters that had their turn earlier, as they are now. */
    DrainQueue reviewed(FleetState state) {
        List<Conclusion> now =
                concluded.stream().map(each -> reviewed(each, state)).toList();
        return new DrainQueue(drain, run, since, waiting, now, abandoned);
    }

    /** Someone may have opened it since. And the scheduler's patch has no lock, so one from before the cordon may have landed. */
    private Conclusion reviewed(Conclusion earlier, FleetState state) {
        MemberCluster cluster = state.cluster(earlier.cluster())
                .filter(MemberCluster::isCordoned)
                .orElse(null);
        if (cluster == null) {
            return earlier.unless(new Cause.Uncordoned(earlier.cluster()).text(), "");
        }
        Set<Workload.Id> back = DrainBlockers.of(
                        cluster.name(),
                        cluster.taintsWhenDrained(state.now()),
                        state,
                        request().scope())
                .blockers()
                .keySet();
        return back.isEmpty()
                ? earlier
                : earlier.unless(new Cause.CameBack(back, cluster.name()).text(), "; run the drain again");
    }

    /** The phase after some clusters are done with. No turn follows one that has failed. */
    ClusterPhase after(List<Conclusion> turn) {
        Set<String> done = turn.stream().map(Conclusion::cluster).collect(toSet());
        DrainQueue rest = new DrainQueue(
                drain,
                run,
                since,
                waiting.stream().filter(not(done::contains)).toList(),
                Stream.concat(concluded.stream(), turn.stream()).toList(),
                abandoned);
        return rest.waiting.isEmpty() || turn.stream().anyMatch(Conclusion::isFailure)
                ? rest.giveUp("an earlier cluster is not drained")
                : new DrainPhase.Queued(rest);
    }

    ClusterPhase giveUp(String why) {
        Stream<Conclusion> rest = waiting.stream()
                .map(name -> Conclusion.failure(
                        name, "not drained: " + why, "; run the drain again to go on, or fedctl uncordon to stop"));
        return new ClusterPhase.Ended(Stream.concat(concluded.stream(), rest).toList());
    }
}
