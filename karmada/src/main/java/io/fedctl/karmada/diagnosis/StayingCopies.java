package io.fedctl.karmada.diagnosis;

import io.fedctl.api.diagnosis.Status;
import io.fedctl.karmada.copy.SupersededClaims;
import io.fedctl.karmada.data.LeftVolumes;
import io.fedctl.karmada.data.Manifests;
import io.fedctl.karmada.data.VolumeGuard;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.move.MovePolicy;
import io.fedctl.karmada.move.MovedFrom;
import io.fedctl.karmada.move.RetentionRules;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the copies and volumes that stay on a cluster by design, and so are no problem. */
record StayingCopies(FleetState state, RetentionRules retention, SupersededClaims superseded) {
    Optional<Status.Stay> on(MemberCluster cluster, Binding binding) {
        return MovePolicy.whyNeverMoved(binding)
                .filter(why -> cluster.isCordoned())
                .or(() -> retention.whyStaying(binding, cluster.name()))
                .map(why -> stay(binding, cluster.name(), why));
    }

    /** One that the member shows to be gone is left out. A drain by an earlier release recorded only where it had been. */
    Stream<Status.Stay> leftVolumes(Binding binding, Predicate<String> selected) {
        if (!VolumeGuard.arePossible(binding)) {
            return Stream.empty();
        }
        Function<String, VolumeGuard> on =
                cluster -> new VolumeGuard(binding, cluster, true, new Manifests(state.reader(), false));
        SortedMap<String, List<String>> left =
                new TreeMap<>(LeftVolumes.of(binding).byCluster());
        for (String cluster : MovedFrom.of(binding).left()) {
            left.computeIfAbsent(cluster, on.andThen(VolumeGuard::outlivingIt));
        }
        return left.entrySet().stream()
                .filter(each -> !each.getValue().isEmpty()
                        && selected.test(each.getKey())
                        && state.cluster(each.getKey()).isPresent()
                        && !binding.whereabouts().contains(each.getKey()))
                .filter(each -> on.apply(each.getKey()).inMember().match(claims -> true, () -> false, failure -> true))
                .map(each -> stay(binding, each.getKey(), new Cause.LeftVolumes(each.getValue())));
    }

    private Status.Stay stay(Binding binding, String cluster, Cause why) {
        Cause shown = superseded
                .newestOf(binding, cluster)
                .<Cause>map(Cause.Superseded::new)
                .orElse(why);
        return new Status.Stay(binding.id(), cluster, shown.text());
    }
}
