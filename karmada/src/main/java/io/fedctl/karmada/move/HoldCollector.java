package io.fedctl.karmada.move;

import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Drops the holds that have no reason left, whichever run made them. */
record HoldCollector(MoveContext context, Operation operation, RetentionRules retention) {
    /** The dependency distributor works from a cache, and could still take a claim off the cluster that it has just noted. */
    private static final Duration DISTRIBUTOR_SETTLES = Duration.ofSeconds(3);

    /** How long an old copy that does not go away keeps what it needs. */
    private static final Duration SHUTDOWN = Duration.ofSeconds(30);

    /** How long a workload that the scheduler does not get to keeps what it might need. */
    private static final Duration SCHEDULING = Duration.ofSeconds(10);

    /**
     * The step for a binding that has no move.
     *
     * @param quiet whether the operation has moved all that it must. What has a policy of its own is removed only then
     */
    Optional<Step> collect(Binding binding, boolean quiet) {
        FleetState state = context.state();
        BindingEditor editor = new BindingEditor(binding, state).unfence();
        List<Cause> remarks = new ArrayList<>();
        List<Cause> waits = new ArrayList<>();
        for (EvictionTask task :
                binding.tasks().stream().filter(EvictionTask::isFedctls).toList()) {
            String cluster = task.cluster();
            if (!task.keepsCopy()) {
                if (!RetentionRules.wouldReturn(binding, cluster, state)) {
                    editor.letGo(cluster);
                } else if (task.purgesDirectly() && !binding.purgesDirectly() && !state.isReady(cluster)) {
                    unblock(binding, cluster, editor).ifPresent(waits::add);
                }
            } else if (retention.whyInUse(binding, cluster).isEmpty()
                    && (quiet || !RetentionRules.hasPolicy(binding))) {
                boolean unneeded = retention.whyKept(binding, cluster).isEmpty() || isAbandoned(binding, cluster);
                if (unneeded || isExpendable(binding, cluster)) {
                    whyNotYet(binding, cluster).ifPresentOrElse(waits::add, () -> {
                        RetentionRules.letGo(binding, cluster, editor, state);
                        remarks.addAll(unneeded ? List.of() : List.of(new Cause.ClaimDeleted(cluster)));
                    });
                } else if (isInService(binding, cluster)) {
                    editor.keepUpdating(cluster);
                }
            }
        }
        Resource edited = editor.edited();
        return edited.equals(binding.resource())
                ? waits.stream().findFirst().map(Step.Wait::new)
                : Optional.of(new Step.Write(edited, remarks));
    }

    /** A direct task stops every update until its Work is gone, which on a cluster that is down is never. */
    private Optional<Cause> unblock(Binding binding, String cluster, BindingEditor editor) {
        Function<Boolean, Optional<Cause>> once = deleting -> {
            if (deleting) {
                editor.barWithoutWaiting(cluster);
            }
            return Optional.of(new Cause.StillTerminating(cluster));
        };
        return context.workOf(binding, cluster)
                .match(
                        work -> once.apply(work.resource().isTerminating()),
                        Optional::empty,
                        failure -> once.apply(failure.isLasting()
                                && context.timer("barred", binding.key(), cluster)
                                        .hasLasted(SCHEDULING)));
    }

    /** Whether a copy that stays held is still used, so that it must not miss a change, such as a Secret's rotation. */
    private boolean isInService(Binding binding, String cluster) {
        return binding.rules().isObject()
                && !binding.placed().has(cluster)
                && retention
                        .whyKept(binding, cluster)
                        .filter(why -> why instanceof Cause.Needed || why instanceof Cause.NowhereToGo)
                        .isPresent();
    }

    /** A copy that is to go outlasts its workloads' copies. One that is to stay is safe only once its own binding says so. */
    private Optional<Cause> whyNotYet(Binding binding, String cluster) {
        if (!retention.isRequired(binding, cluster)) {
            return retention
                    .stoppingUser(binding, cluster)
                    .filter(user ->
                            !context.timer("stopping", binding.key(), cluster).hasLasted(SHUTDOWN))
                    .<Cause>map(user -> new Cause.UserStopping(user.id(), cluster))
                    .or(() -> retention
                            .undecidedUser(binding)
                            .filter(user -> !context.timer("undecided", binding.key(), cluster)
                                    .hasLasted(SCHEDULING))
                            .map(user -> new Cause.UserBeingScheduled(user.id())));
        }
        boolean lags = !binding.placed().has(cluster)
                && (!binding.placement().has(cluster)
                        || (binding.isClaim()
                                && !context.timer("noted", binding.key(), binding.requirers())
                                        .hasLasted(DISTRIBUTOR_SETTLES)));
        return lags ? Optional.of(new Cause.DependencyLag(cluster)) : Optional.empty();
    }

    private boolean isAbandoned(Binding binding, String cluster) {
        return operation.abandons(binding)
                && operation.clusters().contains(cluster)
                && retention
                        .whyKept(binding, cluster)
                        .filter(Cause.NowhereToGo.class::isInstance)
                        .isPresent();
    }

    /** Under {@code --delete-claims}, a volume goes unless a workload there may mount it. */
    private boolean isExpendable(Binding binding, String cluster) {
        return context.options().deleteClaims()
                && binding.role() == Role.VOLUME
                && !retention.isRequired(binding, cluster)
                && operation.leavesBehind(binding, binding.placement().clusters(), cluster, context.state())
                && retention
                        .neighboursOf(binding, cluster)
                        .filter(workload -> mayMount(workload, binding, cluster))
                        .toList()
                        .isEmpty();
    }

    /** An operator names its claims as it likes, so only the manifest of a kind that has none, or a StatefulSet's, can say no. */
    private boolean mayMount(Binding workload, Binding volume, String cluster) {
        return !volume.isClaim()
                || (VolumeGuard.arePossible(workload) && !workload.id().kind().equals("StatefulSet"))
                || new Manifests(context, true)
                        .mounts(workload, cluster, volume.id().name())
                        .match(mounts -> mounts, () -> true, failure -> true);
    }
}
