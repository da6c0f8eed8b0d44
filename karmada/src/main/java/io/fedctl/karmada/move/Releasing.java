package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Placement;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Leaves the binding with just the target's copies once they have proved themselves, and ends the move. */
record Releasing(ActiveMove active, Placement target) implements MovePhase {
    @Override
    public Step next(MoveContext context) {
        Optional<Cause> unheld = context.dependencies().require(active, active.placed());
        ReleaseRule rule = ReleaseRule.of(context, active, target);
        Optional<Cause> unproven = unproven(context, rule);
        if (unproven.isEmpty() || unproven.get() instanceof Cause.CompanionLags) {
            context.ownerOrder().arrive(active.binding());
        }
        return Step.waitFor(unproven)
                .or(() -> active.guardVolumes(context, target))
                .or(() -> active.policy().servesOthers() || !active.copies().exceeds(target)
                        ? Optional.empty()
                        : context.traffic().before(active.move()))
                .or(() -> active.move().isGoingBack() || !active.copies().exceeds(target)
                        ? Optional.empty()
                        : context.ownerOrder().beforeLeaving(active.binding()))
                .or(() -> rule.shiftsTraffic() || active.move().needsReleaseHook(true)
                        ? callHook(context)
                        : Optional.empty())
                .or(() -> Step.waitFor(unheld))
                .or(() -> detour().map(placing -> placing.next(context)))
                .orElseGet(() -> {
                    new ShrunkCopies(context).note(active, target);
                    return finish(rule.remarks());
                });
    }

    @Override
    public Step write() {
        return detour().map(Placing::write).orElseGet(() -> finish(List.of()));
    }

    /** The time of {@code --min-ready} runs on while a member is being asked, and starts again after any other objection. */
    private Optional<Cause> unproven(MoveContext context, ReleaseRule rule) {
        Optional<Cause> objection = rule.objectionToEnd();
        if (objection.filter(why -> !(why instanceof Cause.Probing)).isPresent()) {
            return objection;
        }
        Duration proof = rule.needsProof() ? context.options().minReady() : Duration.ZERO;
        return context.timer("ready", active.move().legId(), target).hasLasted(proof)
                ? objection
                : objection.or(() -> Optional.of(new Cause.Proving(proof)));
    }

    /**
     * The hook may shift traffic, so the move says that it was called before it is. From then on, only another call tells where the
     * traffic is, whichever way the move ends.
     */
    private Optional<Step> callHook(MoveContext context) {
        Move move = active.move();
        Hook hook = new Hook(
                Hook.Point.BEFORE_RELEASE,
                active.binding().id(),
                move.direction(),
                move.isGoingBack(),
                move.legId(),
                left(),
                Set.copyOf(target.clusters()));
        if (!context.options().hooks().contains(hook.point()) || move.releaseHook() == Move.ReleaseHook.CALLED) {
            return Step.waitFor(context.await(hook));
        }
        context.forget(hook::equals);
        return Optional.of(Step.write(active.editor().record(move.with(Move.ReleaseHook.CALLED))));
    }

    /** The status can name the goal's affinity only once the target is placed, so the move must last until then. */
    private Optional<Placing> detour() {
        return active.placed().equals(target) || active.affinityOffset() == 0
                ? Optional.empty()
                : Optional.of(new Placing(active, target, Move.Stage.RETURNING));
    }

    /** The old copies of an object that serves others stay held, until {@link RetentionRules} has no reason for them. */
    Step finish(List<Cause> remarks) {
        BindingEditor editor = active.editor()
                .unfence()
                .place(target)
                .endMove()
                .record(active.move().atEnd());
        target.clusters().forEach(cluster -> editor.letGo(cluster).cancel(cluster));
        Set<String> left = active.policy().servesOthers() ? Set.of() : left();
        Binding after =
                new Binding(editor.record(active.volumesAfter(left, target)).edited());
        left.forEach(cluster -> RetentionRules.letGo(after, cluster, editor, active.state()));
        if (!CopyRecord.isOn(after) && !VolumeLineage.of(after).superseded().isEmpty()) {
            editor.record(VolumeLineage.of(after).runningOn(target.clusters()));
        }
        List<Cause> all = new ArrayList<>(remarks);
        if (active.binding().preservesResources() && !left.isEmpty()) {
            all.add(new Cause.LeftUnmanaged(left));
        }
        return new Step.Write(editor.edited(), all);
    }

    private Set<String> left() {
        Stream<String> held = active.binding().tasks().stream()
                .filter(task -> task.isFedctls() && task.isHeld() && !BindingEditor.isFence(task))
                .map(EvictionTask::cluster);
        return Stream.concat(active.placed().clusters().stream(), held)
                .filter(cluster -> !target.has(cluster)
                        && (active.copies().has(cluster) || active.policy().stopsFirst()))
                .collect(toCollection(TreeSet::new));
    }
}
