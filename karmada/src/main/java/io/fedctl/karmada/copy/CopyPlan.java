package io.fedctl.karmada.copy;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.Reader;
import java.util.List;
import java.util.Set;

/** Whether a workload's data can go with it. The forecast and the reconciler both ask this, so a dry run refuses what the run would. */
public sealed interface CopyPlan {
    /** The label that has Karmada leave a copy's replicas as they are in the member. */
    String RETAIN_REPLICAS = "resourcetemplate.karmada.io/retain-replicas";
    /** It has no claim, its owner does without the data, or no copy of it goes. */
    record Needless() implements CopyPlan {}

    /**
     * Its claims can be copied.
     *
     * @param claims as the source has them; empty where the members cannot be read, as in a saved fleet
     */
    record Possible(String from, String to, List<Resource> claims) implements CopyPlan {}

    /** They cannot. */
    record Impossible(Cause why) implements CopyPlan {
        /** Whether the obstacle is one to mend. Leave to do without data that cannot be copied at all does not cover that. */
        public boolean isMendable(Placement before) {
            return why instanceof Cause.OtherWriter
                    || why instanceof Cause.OtherData
                    || why instanceof Cause.NoStorageClass
                    || why instanceof Cause.CopySuspended
                    || (why instanceof Cause.NotReady down && !before.has(down.cluster()));
        }
    }

    /** A read has failed, and may yet succeed. */
    record Undecided(Cause why) implements CopyPlan {}

    /** Whether fedctl knows how to stop its kind. An operator would start its Pods again. */
    static boolean serves(Binding binding) {
        return Set.of("Deployment.apps", "StatefulSet.apps").contains(binding.groupKind());
    }

    static boolean hasBlockVolume(Resource manifest) {
        return manifest.at("spec").findValues("volumeDevices").stream().anyMatch(not(JsonNode::isEmpty));
    }

    /** For a workload of a kind that it {@link #serves}, whose copies are to change from one placement to another. */
    static CopyPlan of(Binding binding, Placement before, Placement after, FleetState state, Reader reader) {
        return new CopyPlanner(binding, state, reader).plan(before, after);
    }
}
