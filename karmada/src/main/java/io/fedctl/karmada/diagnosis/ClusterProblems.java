package io.fedctl.karmada.diagnosis;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.edit.Expiry;
import io.fedctl.api.edit.Note;
import io.fedctl.api.edit.Notes;
import io.fedctl.api.impact.Eviction;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.taint.Taint;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.forecast.KarmadaModel;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.TrafficState;
import io.fedctl.karmada.model.Work;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.roll.Cordons;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds what is wrong with one cluster.
 *
 * @param residents the bindings that have a copy on it
 */
record ClusterProblems(MemberCluster cluster, List<Binding> residents, FleetState state, DrainAdvice drains) {
    /** Karmada evicts within seconds if it does at all. */
    private static final Duration EVICTION_BEGINS_WITHIN = Duration.ofMinutes(1);

    Optional<Problem> unready() {
        if (cluster.isReady() && cluster.hasReadyNodes()) {
            return Optional.empty();
        }
        String detail = cluster.resource()
                .at("status", "conditions")
                .valueStream()
                .filter(each -> Json.text(each, "type").equals("Ready"))
                .map(each -> Json.time(each.path("lastTransitionTime"))
                                .map(at -> " since " + at)
                                .orElse("")
                        + (Json.text(each, "message").isEmpty() ? "" : ": " + Json.text(each, "message")))
                .collect(joining());
        List<String> name = List.of(cluster.name());
        boolean movable = residents.stream().anyMatch(each -> each.placed().hasAny(name) && drains.moves(each, name));
        String why = cluster.isReady() ? "it has no ready node" : "it is not Ready" + detail;
        String look = cluster.isReady()
                ? Fixes.fedctl("get nodes", List.of("--member", cluster.name()))
                : Fixes.awaitReady(cluster.name());
        return Optional.of(problem(Problem.Type.UNREADY_CLUSTER, why, movable ? drains.command(name) : look));
    }

    Stream<Problem> expiredTaints() {
        Resource object = cluster.resource();
        Notes notes = Notes.of(object);
        return object.taints().stream()
                .flatMap(taint -> notes.on(taint).stream())
                .filter(note -> note.hasExpired(state.now()))
                .map(note -> problem(
                        Problem.Type.EXPIRED_TAINT,
                        "its taint " + note.taint() + " expired at "
                                + note.expires().orElseThrow(),
                        Fixes.fedctl("expire", List.of(cluster.name()))));
    }

    /** Notes of which {@code expire} cannot tell whether they are due, and a roll's record that cannot be read. */
    Stream<Problem> unreadableNotes() {
        Resource object = cluster.resource();
        String fix = Fixes.fedctl("get clusters", List.of(cluster.name(), "-o", "yaml"));
        return Stream.concat(
                        new Expiry(state.now()).apply(object).warnings().stream(),
                        RollRecord.whyUnreadable(object).stream())
                .map(why -> problem(Problem.Type.UNREADABLE_NOTES, why, fix));
    }

    /** A cluster that a roll took out of service and will not bring back, unless a drain of its own has taken it up since. */
    Optional<Problem> leftDrained() {
        Resource object = cluster.resource();
        boolean spokenFor = OperationRecord.of(object).isPresent()
                || RollRecord.whyUnreadable(object).isPresent()
                || RollRecord.of(object)
                        .filter(record -> record.phase() != RollPhase.DONE)
                        .isPresent();
        return Cordons.rollThatClosed(object)
                .filter(reason -> !spokenFor)
                .map(reason -> problem(
                        Problem.Type.LEFT_DRAINED,
                        "the roll " + Words.quote(reason) + " took it out of service, and will not bring it back"
                                + Cordons.colleagues(object, reason)
                                        .map(who -> "; " + who + " has cordoned it too, so ask them first")
                                        .orElse(""),
                        cluster.isReady() ? Fixes.restore(cluster.name(), state) : Fixes.awaitReady(cluster.name())));
    }

    /** A cordoned cluster is meant to be off, and a live run switches its own. */
    Optional<Problem> switchedOff() {
        boolean meant = cluster.isCordoned()
                || OperationRecord.of(cluster.resource())
                        .filter(run -> run.looksAlive(state.now()))
                        .isPresent();
        return TrafficState.of(cluster.resource())
                .filter(traffic -> !meant && (!traffic.on() || traffic.stage() == TrafficState.Stage.SWITCHING))
                .map(traffic -> problem(
                        Problem.Type.SWITCHED_OFF,
                        traffic.stage() == TrafficState.Stage.SWITCHING
                                ? "a switch of its traffic was cut off, so it may get none"
                                : "it is open, but its traffic is left switched off",
                        Fixes.restore(cluster.name(), state)));
    }

    /** Only to be asked while the taint manager has no task anywhere, since one proves that eviction is on. */
    Optional<Problem> evictionOff() {
        Instant then = state.now().minus(EVICTION_BEGINS_WITHIN);
        Notes notes = Notes.of(cluster.resource());
        List<Taint> standing = cluster.taints().stream()
                .filter(taint -> Optional.ofNullable(taint.timeAdded())
                        .or(() -> notes.on(taint).flatMap(Note::at))
                        .filter(added -> !added.isAfter(then))
                        .isPresent())
                .toList();
        List<Eviction> overdue = residents.stream()
                .filter(binding ->
                        binding.placed().has(cluster.name()) && !binding.role().staysPut())
                .flatMap(binding -> binding.eviction(standing, then).stream())
                .filter(eviction -> eviction.isDue(then))
                .toList();
        return overdue.stream()
                .findFirst()
                .map(first -> problem(
                        Problem.Type.EVICTION_OFF,
                        first.taint() + " should have evicted " + Words.count(overdue.size(), "workload")
                                + " over a minute ago, so eviction looks switched off: "
                                + KarmadaModel.HOW_TO_SWITCH_EVICTION_ON,
                        drains.command(List.of(cluster.name()))));
    }

    /** A drain or a restore that is at work on the cluster, or that was cut off there. */
    Optional<Problem> operation(RollProblems rolls) {
        return OperationRecord.of(cluster.resource())
                .filter(not(OperationRecord::done))
                .filter(record -> !rolls.includes(cluster.name(), record))
                .map(record -> problem(
                        Problem.Type.MOVING,
                        record.describe(cluster.name()) + ", "
                                + (record.looksAlive(state.now())
                                        ? "is running"
                                                + RollProblems.lastSeen(
                                                        record.renewed().orElseThrow(), state.now())
                                        : "has stopped unfinished"),
                        Fixes.goingOn(record, cluster.name(), state.now())));
    }

    /** Whether old copies may linger: a member deletes them only some time after it is back. */
    boolean mayHaveOldCopies() {
        return !cluster.isReady()
                || cluster.isCordoned()
                || cluster.resource()
                        .at("status", "conditions")
                        .valueStream()
                        .flatMap(condition -> Json.time(condition.path("lastTransitionTime")).stream())
                        .anyMatch(at -> at.isAfter(state.now().minus(Duration.ofDays(1))));
    }

    /** The copies whose bindings have let go of a cluster, which has not deleted them. */
    Stream<Problem> leftBehind(List<Resource> works) {
        String name = cluster.name();
        String why = "its old copy may still run on " + name
                + (cluster.isReady()
                        ? ", where Karmada has yet to delete it"
                        : ", and is deleted only once that is back");
        return works.stream()
                .flatMap(work -> new Work(work).binding().stream())
                .filter(key -> state.binding(key)
                        .filter(each -> each.whereabouts().contains(name))
                        .isEmpty())
                .map(key -> state.binding(key).map(Binding::id).orElseGet(() -> deletedBinding(key)))
                .map(id -> new Problem(
                        Problem.Type.LEFT_BEHIND,
                        id,
                        List.of(name),
                        why,
                        cluster.isReady() ? Fixes.describe(id, name) : Fixes.awaitReady(cluster.name())));
    }

    private static Workload.Id deletedBinding(String key) {
        String namespace = key.substring(0, key.indexOf('/'));
        String name = key.substring(namespace.length() + 1);
        return new Workload.Id(
                name, namespace, Binding.TYPES.get(namespace.isEmpty() ? 1 : 0).kind(), name);
    }

    private Problem problem(Problem.Type type, String why, String fix) {
        return new Problem(
                type, new Workload.Id("", "", Cluster.TYPE.kind(), cluster.name()), List.of(cluster.name()), why, fix);
    }
}
