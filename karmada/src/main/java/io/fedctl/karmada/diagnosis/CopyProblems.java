package io.fedctl.karmada.diagnosis;

import static java.util.function.Predicate.not;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.copy.MemberVolumes;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.OperationRecord;
import io.fedctl.karmada.move.Phase;
import io.fedctl.karmada.move.SuggestedRestore;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what a copy of one workload's data has left unfinished. */
record CopyProblems(Binding binding, FleetState state) {
    /** The fences whose bindings have no record of a copy. */
    static Stream<Problem> strayFences(Inventory fleet, FleetState state) {
        return Fence.straysAmong(fleet.readAnnotated(Fence.TYPE), state).stream()
                .map(stray -> new CopyProblems(stray.binding(), state).strayFence(stray.policy()));
    }

    /** It accounts for all else that is wrong with the workload. */
    Optional<Problem> stopped() {
        return CopyRecord.of(binding)
                .filter(record -> record.isStopped()
                        || (record.pause().isPresent() && new Copy(binding, record.dataOn()).ready() == 0))
                .map(record -> problem(
                        Problem.Type.STOPPED_FOR_COPY,
                        clustersOf(record),
                        "it is stopped for a copy of its data"
                                + record.pause()
                                        .map(pause -> " from " + pause.from() + " to " + pause.to() + ", since "
                                                + pause.since().truncatedTo(ChronoUnit.SECONDS))
                                        .orElse("")
                                + (isDriven(record) ? "" : ", and no run is at work on it") + "; its newest data is on "
                                + record.dataOn(),
                        goingOn(record)));
    }

    Stream<Problem> leftOver() {
        Optional<CopyRecord> record = CopyRecord.of(binding);
        if (record.isPresent()) {
            return record.stream()
                    .filter(each -> !(Phase.of(binding) instanceof Phase.Moving) && !isDriven(each))
                    .map(each -> problem(
                            Problem.Type.LEFT_FENCED,
                            clustersOf(each),
                            "a run that copied its data has left it fenced, so it can run only on " + each.dataOn(),
                            goingOn(each)));
        }
        if (CopyRecord.isOn(binding)) {
            String why = "its annotation " + CopyRecord.ANNOTATION
                    + " is damaged or from a later fedctl, so it may be stopped for a copy";
            return Stream.of(problem(Problem.Type.LEFT_FENCED, binding.whereabouts(), why, Fixes.why(binding.id())));
        }
        return VolumeLineage.of(binding).superseded().stream()
                .filter(claim ->
                        claim.partial() && state.cluster(claim.cluster()).isPresent() && mayExist(claim))
                .map(claim -> problem(
                        Problem.Type.PARTIAL_COPY,
                        List.of(claim.cluster()),
                        new Cause.PartialCopy(claim.claim(), claim.cluster()).text(),
                        Fixes.describe(
                                new Workload.Id(
                                        "", binding.id().namespace(), MemberVolumes.CLAIM.kind(), claim.claim()),
                                claim.cluster())));
    }

    private Problem strayFence(Resource policy) {
        return problem(
                Problem.Type.LEFT_FENCED,
                binding.whereabouts(),
                "the fence of an earlier copy is still there, and may keep it at 0 replicas",
                "kubectl delete overridepolicy " + Words.shell(List.of(policy.name(), "-n", policy.namespace())));
    }

    private boolean mayExist(VolumeLineage.Superseded claim) {
        return state.reader()
                .read(Probe.InMember.claims(claim.cluster(), binding.id().namespace()))
                .match(
                        all -> all.stream().anyMatch(each -> each.uid().equals(claim.uid())),
                        () -> false,
                        failure -> true);
    }

    private boolean isDriven(CopyRecord record) {
        return clustersOf(record).stream()
                .flatMap(cluster -> runOn(cluster).stream())
                .anyMatch(run -> run.looksAlive(state.now()));
    }

    /** Without a run's record, the cordon says which way it should end. */
    private String goingOn(CopyRecord record) {
        Set<String> clusters = clustersOf(record);
        return clusters.stream()
                .flatMap(cluster -> runOn(cluster).map(run -> Fixes.goingOn(run, cluster, state.now())).stream())
                .findFirst()
                .or(() -> clusters.stream()
                        .filter(state::isCordoned)
                        .findFirst()
                        .map(cluster -> Fixes.fedctl("drain", List.of(cluster, "--copy-data"))))
                .orElseGet(() -> SuggestedRestore.of(clusters.iterator().next(), state)
                        .withData()
                        .toString());
    }

    private Optional<OperationRecord> runOn(String cluster) {
        return state.cluster(cluster)
                .flatMap(member -> OperationRecord.of(member.resource()))
                .filter(not(OperationRecord::done));
    }

    /** Those that its move is about come first. */
    private Set<String> clustersOf(CopyRecord record) {
        Set<String> clusters = new LinkedHashSet<>(
                Move.of(binding).<Set<String>>map(Move::clusters).orElse(Set.of()));
        clusters.addAll(List.of(record.dataOn(), record.target()));
        clusters.addAll(MovedFrom.of(binding).left());
        clusters.remove("");
        return clusters;
    }

    private Problem problem(Problem.Type type, Collection<String> clusters, String why, String fix) {
        return new Problem(type, binding.id(), List.copyOf(new TreeSet<>(clusters)), why, fix);
    }
}
