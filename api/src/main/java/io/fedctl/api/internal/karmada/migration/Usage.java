package io.fedctl.api.internal.karmada.migration;

import io.fedctl.api.internal.karmada.model.Binding;
import io.fedctl.api.internal.karmada.model.Work;
import java.util.Collection;

/** Who needs an object that has a policy of its own. No binding says so; only the workloads' manifests do. */
public interface Usage {
    /** Whether a workload's copy on a cluster names the object; true if that cannot be told. */
    boolean mayName(Binding workload, Binding object, String cluster);

    /** Whether any workload that is placed on a cluster may need the object there. */
    default boolean isNeeded(Binding object, String cluster, Collection<Binding> bindings) {
        return !object.onlyFollows()
                && Work.canReferTo(object.id().kind())
                && bindings.stream()
                        .filter(each -> each.assigned().containsKey(cluster)
                                && each.resource()
                                        .namespace()
                                        .equals(object.resource().namespace()))
                        .anyMatch(each -> !each.isPassive() && !each.isFinished() && mayName(each, object, cluster));
    }
}
