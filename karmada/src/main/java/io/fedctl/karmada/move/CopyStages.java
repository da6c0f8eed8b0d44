package io.fedctl.karmada.move;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.impact.Placement;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.CopyPlan;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.MemberVolumes;
import io.fedctl.karmada.copy.PassResult;
import io.fedctl.karmada.copy.VolumeLineage;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The three stages in which a {@link DataMove}'s claims are on their way. Each checks both members anew at every look. */
final class CopyStages {
    /** What a stop and a start are taken to cost besides the copy. */
    private static final Duration RESTART = Duration.ofSeconds(10);

    private final DataMove move;
    private final MoveContext context;
    private final Binding binding;
    private final CopyRecord record;
    private final CopyPasses passes;
    private final String from;
    private final String to;

    CopyStages(DataMove move) {
        this.move = move;
        this.context = move.context();
        this.binding = move.active().binding();
        this.record = move.record();
        this.passes = new CopyPasses(context, binding, record);
        this.from = record.dataOn();
        this.to = record.target();
    }

    Step next() {
        if (!context.options().copyData()) {
            return new Step.Blocked(new Cause.LacksMover());
        }
        return Step.waitFor(Stream.of(from, to)
                        .flatMap(cluster -> move.active().copyOn(cluster).whyDown(context.state()).stream())
                        .findFirst())
                .or(() -> move.fence().awaitOn(to))
                .orElseGet(() -> volumesOn(
                        from,
                        source -> volumesOn(
                                to,
                                target -> Step.read(
                                        to,
                                        target.claims(),
                                        present -> record.stage() == CopyRecord.Stage.INSPECTING
                                                ? inspect(target, present)
                                                : copy(source, target, present)))));
    }

    private Step inspect(MemberVolumes target, Map<String, Resource> present) {
        CopyPlan plan = CopyPlan.of(
                binding, Placement.of(Map.of(from, 1)), Placement.of(Map.of(to, 1)), context.state(), context);
        if (!(plan instanceof CopyPlan.Possible possible)) {
            return CopyAdmission.stepFor(plan).orElse(new Step.Blocked(new Cause.ClaimsChanged(from)));
        }
        List<String> names = possible.claims().stream().map(Resource::name).toList();
        return CopyPasses.worstOf(
                        possible.claims().stream().map(claim -> provide(claim, present.get(claim.name()), target)))
                .orElseGet(() -> unlessWritten(
                        target,
                        names,
                        () -> CopyPasses.worstOf(possible.claims().stream()
                                        .map(claim -> mayOverwrite(claim, requireNonNull(present.get(claim.name())))))
                                .orElseGet(() -> move.write(record.warming(possible.claims().stream()
                                        .map(claim -> new CopyRecord.Volume(
                                                claim.uid(),
                                                requireNonNull(present.get(claim.name()))
                                                        .uid(),
                                                Json.strings(claim.at("spec", "accessModes"))
                                                        .contains("ReadWriteOncePod"),
                                                new DataCopy.Claim(claim.name(), 0, 0, false)))
                                        .toList())))));
    }

    /** Karmada refuses an object that it does not manage, so a claim that it propagates is only waited for. */
    private Optional<Step> provide(Resource claim, @Nullable Resource present, MemberVolumes target) {
        Cause missing = new Cause.ClaimMissing(claim.name(), to);
        if (present != null) {
            return present.isTerminating() ? Optional.of(new Step.Wait(missing)) : Optional.empty();
        }
        return Optional.of(target.templateOf(claim.name())
                .map(template -> context.write(
                        new Action.WriteObject(
                                binding, to, MemberVolumes.CLAIM, null, target.newClaim(template, claim)),
                        missing))
                .orElse(new Step.Wait(missing)));
    }

    /** Only a claim that is empty, or holds an older copy of the same data that nothing has changed since. */
    private Optional<Step> mayOverwrite(Resource claim, Resource present) {
        CopyPass pass = passes.of(CopyPass.Kind.INSPECT, 0, claim.name());
        Optional<VolumeLineage.Superseded> older = VolumeLineage.of(binding).supersededBy(claim, present);
        return passes.await(pass, new Cause.Inspecting(to)).or(() -> {
            boolean worthless = passes.resultOf(pass) instanceof PassResult.Inspected seen
                    ? seen.lastChange()
                            .map(last -> older.filter(each -> !last.isAfter(each.untouchedAfter()))
                                    .isPresent())
                            .orElse(true)
                    : older.isPresent() || isNew(present);
            return worthless ? Optional.empty() : Optional.of(new Step.Blocked(new Cause.OtherData(claim.name(), to)));
        });
    }

    private boolean isNew(Resource claim) {
        return !claim.text("status", "phase").equals("Bound")
                || Json.time(claim.at("metadata", "creationTimestamp"))
                        .flatMap(made -> move.active()
                                .move()
                                .since()
                                .filter(since -> made.isAfter(since.minus(VolumeLineage.CLOCK_SKEW))))
                        .isPresent();
    }

    /** A claim that has come or gone since, as with another replica, has the copy begin again. */
    private Step copy(MemberVolumes source, MemberVolumes target, Map<String, Resource> present) {
        List<String> names =
                record.volumes().stream().map(CopyRecord.Volume::name).toList();
        return Step.read(from, source.claims(), claims -> {
            boolean same = claims.size() == names.size()
                    && record.volumes().stream()
                            .allMatch(each -> isSame(claims.get(each.name()), each.uid())
                                    && isSame(present.get(each.name()), each.otherUid()));
            if (!same) {
                return move.write(record.aborting());
            }
            return unlessWritten(
                    target,
                    names,
                    () -> record.stage() == CopyRecord.Stage.WARMING
                            ? warm(claims.values())
                            : finish(source, target, names));
        });
    }

    private Step warm(Collection<Resource> claims) {
        Duration limit = context.options().maxPause();
        Duration enough = limit.isZero() ? limit : Collections.max(List.of(limit.minus(RESTART), Duration.ofMillis(1)));
        return move.pause()
                .endIfOver()
                .or(() -> passes.warm(enough))
                .or(() -> Optional.of(passes.rehearsed().plus(RESTART))
                        .filter(predicted -> !limit.isZero() && predicted.compareTo(limit) > 0)
                        .map(predicted -> new Step.Blocked(new Cause.PauseTooLong(predicted, limit))))
                .or(() -> Step.waitFor(claims.stream()
                        .filter(CopyStages::goesWithItsOwner)
                        .findFirst()
                        .map(claim -> new Cause.ClaimOwned(claim.name(), from))))
                .orElseGet(this::stop);
    }

    /** The writers stop together, and none on its way out once another move has failed. */
    private Step stop() {
        Optional<Binding> failed = context.failures().keySet().stream()
                .flatMap(key -> context.state().binding(key).stream())
                .findFirst();
        if (failed.isPresent() && !move.active().move().isGoingBack()) {
            return new Step.Blocked(new Cause.OthersFailed(failed.get().id()));
        }
        Optional<Step> inTurn = move.active().move().isGoingBack()
                ? Optional.empty()
                : context.ownerOrder().beforeArrival(binding);
        if (inTurn.isPresent()) {
            return inTurn.get();
        }
        if (!context.earlier().mayStop()) {
            return new Step.Wait(new Cause.ReadyToStop());
        }
        Instant now = context.state().now();
        record.report(binding.id(), now).ifPresent(earlier -> context.tell(new Notice.Paused(earlier)));
        context.note(move.stop());
        context.note(new Attempts.Fact.Paused(record.id()));
        return move.write(record.stopped(now));
    }

    /** The final pass counts only if nothing could write from before it began until the commit. */
    private Step finish(MemberVolumes source, MemberVolumes target, List<String> names) {
        context.excuse(Attempts.ALL);
        Step stopping = new Step.Wait(new Cause.Stopping(from));
        return Step.read(
                from,
                source.isScaledToZero(),
                scaled -> !scaled
                        ? stopping
                        : Step.read(from, source.writers(names), writers -> {
                            if (!writers.isEmpty()) {
                                return writers.stream()
                                        .filter(not(source::owns))
                                        .findFirst()
                                        .map(pod -> otherWriter(names, pod))
                                        .orElse(stopping);
                            }
                            long quietSince = context.timer("quiet", record.id(), record.step())
                                    .since()
                                    .toEpochMilli();
                            return claim(quietSince)
                                    .or(() -> passes.finish(quietSince))
                                    .orElseGet(() -> Step.read(
                                            to,
                                            target.writers(names),
                                            left -> left.isEmpty()
                                                    ? commit(quietSince)
                                                    : new Step.Wait(new Cause.RemovingMovers(to))));
                        }));
    }

    /** A round is stored before it writes, so that no earlier round's commit can land meanwhile. A rival's round is left its time. */
    private Optional<Step> claim(long round) {
        Attempts.Fact claimed = new Attempts.Fact.Claimed(move.stop(), round);
        if (record.isFinishing(round)) {
            context.note(claimed);
            return Optional.empty();
        }
        boolean overtaken = context.earlier().knows(claimed)
                && !context.timer("overtaken", claimed)
                        .hasLasted(passes.rehearsed().multipliedBy(2).plus(RESTART));
        return Optional.of(
                overtaken ? new Step.Wait(new Cause.CopyingRest(from, to)) : move.write(record.finishing(round)));
    }

    private Step commit(long round) {
        CopyRecord committed = record.committed(record.volumes().stream()
                .collect(toMap(CopyRecord.Volume::name, each -> passes.summary(each.name(), round))));
        Instant unknown = context.state().now().plus(VolumeLineage.CLOCK_SKEW);
        return Step.write(move.active()
                .editor()
                .record(committed)
                .record(VolumeLineage.of(binding)
                        .after(
                                committed,
                                claim -> passes.finalOf(claim, round)
                                        .lastChange()
                                        .orElse(unknown))));
    }

    /** The Pods of the user's own mover cannot be told from others, so once it is at work they hold up only the commit. */
    private Step unlessWritten(MemberVolumes target, List<String> names, Supplier<Step> then) {
        boolean mayBeMovers = context.options().hasMover() && record.stage() != CopyRecord.Stage.INSPECTING;
        return Step.read(
                to,
                target.writers(names),
                writers -> writers.stream()
                        .filter(pod -> !mayBeMovers && !target.owns(pod))
                        .findFirst()
                        .map(pod -> otherWriter(names, pod))
                        .orElseGet(() -> writers.stream().anyMatch(target::owns)
                                ? new Step.Wait(new Cause.StillStopping(to))
                                : then.get()));
    }

    private Step volumesOn(String cluster, Function<MemberVolumes, Step> then) {
        return Step.read(
                cluster,
                context.workOf(binding, cluster),
                work -> then.apply(new MemberVolumes(binding, work.manifest(), cluster, context)));
    }

    private static Step otherWriter(List<String> claims, Resource pod) {
        return new Step.Blocked(new Cause.OtherWriter(Words.some(claims), "Pod " + pod.name()));
    }

    private static boolean isSame(@Nullable Resource claim, String uid) {
        return claim != null && claim.uid().equals(uid) && !claim.isTerminating();
    }

    /** The fence has a StatefulSet retain its claims, and its controller then takes itself off them. */
    private static boolean goesWithItsOwner(Resource claim) {
        return claim.at("metadata", "ownerReferences")
                .valueStream()
                .anyMatch(owner -> Set.of("StatefulSet", "Pod").contains(Json.text(owner, "kind")));
    }
}
