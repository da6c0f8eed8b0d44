package io.fedctl.karmada.move;

import static java.util.stream.Collectors.toSet;

import io.fedctl.api.taint.Toleration;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.EvictionTask;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.PlacementRules;
import io.fedctl.karmada.model.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Why fedctl keeps the old copy of an object that serves others, once its move is over. It goes when no reason is left. */
public final class RetentionRules {
    private final FleetState state;
    private final WorkloadsByCluster workloads;

    public RetentionRules(FleetState state) {
        this.state = state;
        this.workloads = new WorkloadsByCluster(state);
    }

    /** Ends fedctl's task on a cluster. One that the scheduler would send the workload back to stays barred. */
    static void letGo(Binding binding, String cluster, BindingEditor editor, FleetState state) {
        if (wouldReturn(binding, cluster, state)) {
            editor.bar(cluster);
        } else {
            editor.letGo(cluster);
        }
    }

    /** The clusters that an earlier move has barred, and that the next one opens to the binding again. */
    static Set<String> needlessBars(Binding binding, FleetState state) {
        return binding.tasks().stream()
                .filter(task -> task.isFedctls() && !task.keepsCopy() && !wouldReturn(binding, task.cluster(), state))
                .map(EvictionTask::cluster)
                .collect(toSet());
    }

    /** Whether a binding tolerates all that is on a cordoned cluster so far. The scheduler ignores time limits. */
    static boolean wouldReturn(Binding binding, String cluster, FleetState state) {
        List<Toleration> tolerations = PlacementRules.tolerationsIn(binding.rules());
        return state.cluster(cluster)
                .filter(MemberCluster::isCordoned)
                .filter(member -> !binding.placed().has(cluster)
                        && binding.eviction(member.taintsWhenDrained(state.now()), state.now())
                                .isPresent())
                .filter(member -> member.taints().stream()
                        .allMatch(taint -> tolerations.stream().anyMatch(each -> each.tolerates(taint))))
                .isPresent();
    }

    /** Why the copy on a cluster must stay held; empty if it need not. */
    public Optional<Cause> whyKept(Binding held, String cluster) {
        return whyInUse(held, cluster)
                .or(() -> possibleUsersOf(held, cluster).findFirst().map(workload -> new Cause.Needed(workload.id())))
                .or(() -> whyKeptForItself(held, cluster));
    }

    /** Why a binding's held copy stays on a cluster until something else changes; empty if it has none, or a run would remove it. */
    public Optional<Cause> whyStaying(Binding binding, String cluster) {
        boolean atRest =
                binding.isHeldOn(cluster) && binding.servesOthers() && !(Phase.of(binding) instanceof Phase.Moving);
        return atRest ? whyKept(binding, cluster).filter(why -> !(why instanceof Cause.InMove)) : Optional.empty();
    }

    /** The workloads that it follows say that they need it. */
    Optional<Cause> whyInUse(Binding held, String cluster) {
        return state.requirersOf(held)
                .<Cause>flatMap(workload -> {
                    Phase phase = Phase.of(workload);
                    if (phase instanceof Phase.Moving
                            || (phase instanceof Phase.Unreadable
                                    && !workload.tasks().isEmpty())) {
                        return Stream.of(new Cause.InMove(workload.id()));
                    }
                    return workload.leaving().contains(cluster)
                            ? Stream.of(new Cause.Needed(workload.id()))
                            : Stream.empty();
                })
                .findFirst();
    }

    /**
     * The workloads that may need an object with a policy of its own. Where the object was drained from, that is any of them.
     * Where it was only a guest, it is the other guests, and the workloads of its own policy.
     */
    Stream<Binding> possibleUsersOf(Binding held, String cluster) {
        if (!hasPolicy(held) || held.placed().has(cluster)) {
            return Stream.empty();
        }
        boolean home = isHome(held, cluster);
        return workloads
                .of(held, cluster)
                .filter(workload ->
                        home || isGuest(workload, cluster) || workload.rules().equals(held.rules()));
    }

    /** Every workload on a cluster that could mount a volume, whether or not Karmada knows that it does. */
    Stream<Binding> neighboursOf(Binding held, String cluster) {
        return held.isClaim() ? workloads.of(held, cluster) : possibleUsersOf(held, cluster);
    }

    /** A workload that may need it, and whose old copy there has yet to go. */
    Optional<Binding> stoppingUser(Binding held, String cluster) {
        Stream<Binding> users = hasPolicy(held)
                ? workloads.stopping(held, cluster)
                : state.requirersOf(held)
                        .filter(workload -> workload.terminatingCopies().contains(cluster));
        return state.isReady(cluster) ? users.findFirst() : Optional.empty();
    }

    /** A workload that may need it, and whose place is not known yet. */
    Optional<Binding> undecidedUser(Binding held) {
        return hasPolicy(held) ? workloads.beingScheduled(held).findFirst() : Optional.empty();
    }

    private Optional<Cause> whyKeptForItself(Binding held, String cluster) {
        if (isRequired(held, cluster)) {
            return Optional.empty();
        }
        if (held.role().holdsData()) {
            return Optional.of(held.role() == Role.CONTAINER ? new Cause.ContainsData() : new Cause.HoldsData());
        }
        boolean homeless = hasPolicy(held)
                && held.placement().clusters().stream().noneMatch(state::isReady)
                && isHome(held, cluster);
        return homeless ? Optional.of(new Cause.NowhereToGo()) : Optional.empty();
    }

    /** Whether it has its place on the cluster without the hold. */
    boolean isRequired(Binding held, String cluster) {
        return held.placed().has(cluster)
                || state.requirersOf(held)
                        .anyMatch(workload -> workload.placed().has(cluster));
    }

    private boolean isHome(Binding held, String cluster) {
        return state.isCordoned(cluster) || MovedFrom.of(held).left().contains(cluster);
    }

    static boolean hasPolicy(Binding binding) {
        return !binding.rules().isMissingNode() || !binding.placed().isEmpty();
    }

    private static boolean isGuest(Binding workload, String cluster) {
        return Phase.of(workload) instanceof Phase.Moving
                || workload.isHeldOn(cluster)
                || MovedFrom.of(workload).departures().stream()
                        .anyMatch(departure -> !departure.home().placement().has(cluster));
    }
}
