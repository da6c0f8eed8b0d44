package io.fedctl.karmada.drain;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverForecast;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CachedLister;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.DrainOperation;
import io.fedctl.karmada.move.Handover;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MoveForecast;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.MoveSettings;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.move.WorkloadNote;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One drain: judge the whole selection, cordon it all, then give a few clusters at a time their turn.
 *
 * @param atOnce how many clusters that are up are emptied together
 * @param gate judges what is left of it again before each turn
 * @param stillMeant throws for a cluster that the user's selection no longer covers
 */
public record Drain(MoveRequest request, List<Resource> clusters, int atOnce, Judge gate, Consumer<Resource> stillMeant)
        implements ClusterOperation {
    /** Holds the changes that a drain has yet to make against its gates. */
    public interface Judge {
        Judgement judge(Drain drain, Inventory fleet, List<Change> changes);
    }
    /** The whole of what a drain does to a cluster. */
    public static Edit edit(TaintAttribution attribution) {
        return cluster -> Karmada.CORDON.drain(attribution).apply(cluster).withResult(Result.DRAINED);
    }

    @Override
    public DrainOperation moves(Set<String> names, Scope scope) {
        return moves(names, scope, request.attribution().at(), Set.of(), "");
    }

    DrainOperation moves(Set<String> names, Scope scope, Instant since, Set<String> abandoned, String run) {
        MoveSettings options = request.options();
        return new DrainOperation(
                names,
                scope,
                since,
                options.waitForJobs(),
                options.permanent(),
                abandoned,
                run,
                options.ignoreOwnerRules());
    }

    @Override
    public Change judged(Change asked) {
        return change(asked.before());
    }

    public Change change(Resource cluster) {
        return DrainOperation.change(cluster, request.attribution());
    }

    @Override
    public Impact predict(CachedLister fleet, List<Change> changes, Instant now) {
        return request.evicts()
                ? HandoverForecast.ofEviction(fleet, changes, moves(), now)
                : ClusterOperation.super.predict(fleet, changes, now);
    }

    @Override
    public List<String> warnings(CachedLister fleet) {
        return request.options().permanent()
                ? names().stream()
                        .flatMap(name -> Retirement.policiesNaming(name, fleet).stream())
                        .toList()
                : List.of();
    }

    @Override
    public Optional<Edit> firstEdit() {
        return Optional.of(Karmada.CORDON.on(request.attribution()));
    }

    @Override
    public List<Binding> bindingsToWrite(CachedLister fleet) {

        return request.evicts() ? List.of() : residents(fleet, names());
    }

    /** The bindings that have anything on these clusters. */
    public static List<Binding> residents(Inventory fleet, Collection<String> clusters) {
        return Binding.all(fleet)
                .filter(each -> !Collections.disjoint(each.whereabouts(), clusters))
                .toList();
    }

    /** A cluster where something must stay placed gets no NoExecute taint. A real drain finds that out when its turn ends. */
    @Override
    public Map<String, Edit> editsAtOnce(CachedLister fleet) {
        Map<String, Edit> edits = new HashMap<>();
        remains(fleet).forEach((name, remains) -> {
            Edit edit = remains.allowsEviction()
                    ? edit(request.attribution())
                    : firstEdit().orElseThrow();
            edits.put(name, cluster -> edit.apply(cluster).withResult(remains.result()));
        });
        return edits;
    }

    @Override
    public List<Conclusion> foresee(CachedLister fleet, Impact impact) {
        Map<String, Remains> remains = remains(fleet);
        boolean permanent = request.options().permanent();
        Optional<FleetState> state = request.evicts()
                        || impact.strandingUnknown()
                        || !(permanent || Binding.all(fleet).anyMatch(Binding::isMarked))
                ? Optional.empty()
                : Optional.of(state(fleet));
        return names().stream()
                .map(name -> {
                    String problems =
                            state.map(each -> problemsOf(name, each, impact)).orElse("");
                    return Conclusion.failure(name, problems, "")
                            .remarking(
                                    remains.containsKey(name)
                                            ? remains.get(name).remarks(name)
                                            : List.of())
                            .remarking(List.copyOf(takenDown(impact).values()));
                })
                .toList();
    }

    /** Clusters that an earlier run began to drain are unavailable already, so they go first. */
    @Override
    public ClusterPhase start(CachedLister fleet, Supplier<String> run, Set<String> unedited) {
        Set<String> underWay = request.evicts()
                ? Set.of()
                : Binding.all(fleet)
                        .flatMap(binding -> Move.of(binding).stream())
                        .flatMap(move -> move.clusters().stream())
                        .collect(toSet());
        List<String> queue = clusters.stream()
                .sorted(comparing(
                        cluster -> !underWay.contains(cluster.name()) && !Cluster.DRAIN.isAmong(cluster.taints())))
                .map(Resource::name)
                .toList();
        DrainQueue all =
                new DrainQueue(this, unedited.isEmpty() ? run.get() : "", Duration.ZERO, queue, List.of(), Set.of());
        return unedited.isEmpty() ? new DrainPhase.Queued(all) : all.giveUp("another cluster could not be cordoned");
    }

    /** Starts it as a step of a run that is under way, whose time has been running for so long. */
    public ClusterPhase startWithin(String run, Duration elapsed) {
        return new DrainPhase.Queued(new DrainQueue(this, run, elapsed, List.copyOf(names()), List.of(), Set.of()));
    }

    /** The warning for each workload that the drain is allowed to take down. */
    static Map<Workload.Id, String> takenDown(Impact impact) {
        return impact.predictions().stream()
                .filter(Prediction::stranded)
                .collect(toMap(
                        Prediction::workload,
                        each -> each.workload() + " is stranded, and the drain takes it down: " + each.why(),
                        (first, second) -> first,
                        LinkedHashMap::new));
    }

    Resource firstRead(String name) {
        return clusters.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String problemsOf(String name, FleetState state, Impact impact) {
        Stream<String> unmoved = new MoveForecast(moves(Set.of(name), request.scope()), state)
                .problems(request.options().hooks()).stream().map(WorkloadNote::toString);
        Optional<String> unsafe = request.options().permanent()
                ? new Retirement(name, request.accepted()).obstacle(state, impact)
                : Optional.empty();
        return Handover.Ending.summary(Stream.concat(unmoved, unsafe.stream()).toList());
    }

    /** Empty for a file that has no bindings. */
    private Map<String, Remains> remains(CachedLister fleet) {
        return Binding.TYPES.stream().anyMatch(type -> fleet.find(type).isPresent())
                ? Remains.of(moves(names(), request.scope()), request, state(fleet))
                : Map.of();
    }

    private FleetState state(CachedLister fleet) {
        return FleetState.of(fleet, request.attribution().at());
    }
}
