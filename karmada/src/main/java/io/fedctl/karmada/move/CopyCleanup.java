package io.fedctl.karmada.move;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.copy.MemberVolumes;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.Probe;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Removes what a copy has needed: its mover Pods, and once the move has ended, its fence and its record. Any run does that. */
record CopyCleanup(MoveContext context, Binding binding, CopyRecord record) {
    /** How long mover Pods are given to end. */
    static final Duration MOVERS_GO = Duration.ofMinutes(1);

    /** Karmada could still make a Work from the binding as it was before the move ended. */
    private static final Duration CONTROLLER_SETTLES = Duration.ofSeconds(2);

    static Step endPause(MoveContext context, Binding binding, CopyRecord record) {
        record.report(binding.id(), context.state().now()).ifPresent(pause -> context.tell(new Notice.Paused(pause)));
        return Step.write(new BindingEditor(binding, context.state()).record(record.resumed()));
    }

    /** Ends a copy that is committed or given up. No workload starts where a mover may still write. */
    Step endCopy() {
        boolean committed = record.stage() == CopyRecord.Stage.COMMITTED;

        context.forget(
                command -> command instanceof CopyPass pass && pass.workload().equals(binding.id()));
        List<Cause> remarks = new ArrayList<>();
        return CopyPasses.worstOf(Stream.of(
                        removeMovers(record.dataOn(), committed, remarks),
                        removeMovers(record.target(), false, remarks)))
                .orElseGet(() -> {
                    BindingEditor editor = editor().record(record.running());
                    Instant untouched = context.state().now().plus(VolumeLineage.CLOCK_SKEW);
                    return new Step.Write(
                            (committed
                                            ? editor
                                            : editor.record(
                                                    VolumeLineage.of(binding).after(record, claim -> untouched)))
                                    .edited(),
                            remarks);
                });
    }

    /** The step of a binding whose move has ended. The fence goes last, once no other copy is left that it would let start. */
    Step afterMove() {
        if (record.stage() != CopyRecord.Stage.RUNNING) {
            return record.isCopying() ? Step.write(editor().record(record.aborting())) : endCopy();
        }
        if (record.pause().isPresent()) {
            return endPause(context, binding, record);
        }
        Placement fenced = binding.placed().without(record.bystanders()).without(Set.of(record.dataOn()));
        if (!fenced.isEmpty() && !context.request().allows(Risk.Type.DATA_LEFT_BEHIND)) {
            Risk risk = new Risk(
                    Risk.Type.DATA_LEFT_BEHIND,
                    record.dataOn(),
                    "it is placed on " + Words.some(fenced.clusters()) + " now, where its data is not");
            return new Step.Blocked(new Cause.AtRisk(risk, risk.type()));
        }
        Set<String> left = Stream.concat(
                        binding.terminatingCopies().stream(),
                        VolumeLineage.of(binding).superseded().stream().map(VolumeLineage.Superseded::cluster))
                .filter(not(binding.placed()::has))
                .collect(toCollection(TreeSet::new));
        // A member that was down when the copy ended may be back.
        return CopyPasses.worstOf(Stream.concat(Stream.of(record.dataOn()), left.stream())
                        .filter(context.state()::isReady)
                        .map(cluster -> removeMovers(cluster, false, new ArrayList<>())))
                .orElseGet(() -> removeFence(left));
    }

    private Step removeFence(Set<String> left) {
        Step removing = new Step.Wait(new Cause.RemovingFence());
        return context.read(new Fence(binding, record).probe())
                .match(
                        fence -> !context.timer("unfence", record.id()).hasLasted(CONTROLLER_SETTLES)
                                        || left.stream().anyMatch(this::hasLiveWork)
                                ? removing
                                : context.write(
                                        new Action.WriteObject(binding, "", Fence.TYPE, fence.get(0), null),
                                        new Cause.RemovingFence()),
                        () -> Step.write(editor().endCopy()),
                        failure -> Step.unread(record.dataOn(), failure));
    }

    /** A member that cannot be reached holds nothing up, unless its movers must be known to be gone. */
    private Optional<Step> removeMovers(String cluster, boolean essential, List<Cause> remarks) {
        Function<Step, Optional<Step>> unreached = step -> {
            if (essential
                    || (step instanceof Step.Wait
                            && context.state().isReady(cluster)
                            && !context.timer("movers", record.id(), cluster).hasLasted(context.patience(MOVERS_GO)))) {
                return Optional.of(step);
            }
            remarks.add(new Cause.MoversLeft(cluster, CopyPass.MOVER_LABEL + "=" + record.id()));
            return Optional.empty();
        };
        Cause removing = new Cause.RemovingMovers(cluster);
        return context.read(new Probe.InMember(
                        cluster,
                        "v1",
                        MemberVolumes.POD.kind(),
                        binding.id().namespace(),
                        "",
                        Map.of(CopyPass.MOVER_LABEL, record.id())))
                .match(
                        pods -> unreached.apply(CopyPasses.worstOf(pods.stream()
                                        .filter(not(Resource::isTerminating))
                                        .map(pod -> Optional.of(context.write(
                                                new Action.WriteObject(binding, cluster, MemberVolumes.POD, pod, null),
                                                removing))))
                                .orElse(new Step.Wait(removing))),
                        Optional::empty,
                        failure -> unreached.apply(
                                context.state().isReady(cluster)
                                        ? Step.unread(cluster, failure)
                                        : new Step.Wait(new Cause.NotReady(cluster))));
    }

    private boolean hasLiveWork(String cluster) {
        return context.workOf(binding, cluster)
                .match(work -> !work.resource().isTerminating(), () -> false, failure -> true);
    }

    private BindingEditor editor() {
        return new BindingEditor(binding, context.state());
    }
}
