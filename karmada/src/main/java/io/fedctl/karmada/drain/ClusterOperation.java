package io.fedctl.karmada.drain;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Operation;
import io.fedctl.karmada.move.Scope;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A drain, a restore or an uncordon of some clusters: what is judged, what is written first, and what follows. */
public sealed interface ClusterOperation permits Drain, Restore, Uncordon {
    MoveRequest request();

    /** As they were first read. */
    List<Resource> clusters();

    /** What it wants of the bindings, were it about these clusters and this scope. */
    Operation moves(Set<String> clusters, Scope scope);

    /** The change of a cluster that the gates judge, where the user's is {@code asked}. */
    default Change judged(Change asked) {
        return asked;
    }

    /** What is written to a cluster before any workload moves; empty for all that was asked. */
    default Optional<Edit> firstEdit() {
        return Optional.empty();
    }

    /** Fails if one of its patterns matches no workload. */
    default void check(CachedLister fleet) {
        if (!request().scope().equals(Scope.ALL)) {
            request()
                    .scope()
                    .requireMatches(FleetState.of(fleet, request().attribution().at()));
        }
    }

    /** The bindings that it must be allowed to write. */
    List<Binding> bindingsToWrite(CachedLister fleet);

    /** What is written to a cluster where nothing reacts, in a dry run or a file; empty for all that was asked. */
    default Map<String, Edit> editsAtOnce(CachedLister fleet) {
        return Map.of();
    }

    /** What the user is to know once it is admitted, whether it is real or not. */
    default List<String> warnings(CachedLister fleet) {
        return List.of();
    }

    /** How it would end, so that a dry run fails where the real one would. */
    List<Conclusion> foresee(CachedLister fleet, Impact impact);

    /**
     * Its first phase, once the first edits are made.
     *
     * @param run its name in the history
     * @param unedited the clusters whose first edit has failed
     */
    ClusterPhase start(CachedLister fleet, Supplier<String> run, Set<String> unedited);

    default Set<String> names() {
        return clusters().stream().map(Resource::name).collect(toCollection(LinkedHashSet::new));
    }

    default Operation moves() {
        return moves(names(), request().scope());
    }

    /** The impact of its changes to some of its clusters. */
    default Impact predict(CachedLister fleet, List<Change> changes, Instant now) {
        return HandoverForecast.predict(
                fleet,
                changes,
                moves(namesIn(changes), request().scope()),
                HandoverTerms.of(request().options(), false),
                now);
    }

    /** The same for a handover that deletes no data, and skips these workloads too. */
    default Impact predictSkipping(List<Workload.Id> skipped, CachedLister fleet, List<Change> changes, Instant now) {
        return HandoverForecast.predict(
                fleet,
                changes,
                moves(namesIn(changes), request().scope().skipping(skipped)),
                HandoverTerms.of(request().options(), false).keepingData(),
                now);
    }

    private static Set<String> namesIn(List<Change> changes) {
        return changes.stream().map(change -> change.after().name()).collect(toSet());
    }
}
