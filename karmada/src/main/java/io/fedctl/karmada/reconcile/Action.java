package io.fedctl.karmada.reconcile;

import static java.util.Objects.requireNonNull;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Something that a plan has the controller do. */
public sealed interface Action {
    /**
     * A change of one binding, locked to the version that it was decided on. If it loses a race, it is decided anew.
     *
     * @param remarks what the user is told once it is stored
     */
    record WriteBinding(Binding binding, Resource after, List<Cause> remarks) implements Action {
        /** Whether it is to the status subresource. A write changes either that or the rest. */
        public boolean isOfStatus() {
            return !after.at("status").equals(binding.resource().at("status"));
        }
    }

    /** A change of a cluster's taints, which the run's Report shows. If it loses a race, the edit is made on the newer object. */
    record EditCluster(String cluster, Edit edit) implements Action {}

    /**
     * A change of one of fedctl's records on a cluster, made in the same way.
     *
     * @param essential whether the operation stops if it cannot be stored
     */
    record StoreRecord(String cluster, UnaryOperator<Resource> edit, boolean essential) implements Action {}

    /**
     * Creates, replaces or deletes another object for a workload's sake, unless a fresh read shows that its copy has moved on.
     *
     * @param member empty for the control plane
     * @param before null to create it
     * @param after null to delete it
     */
    record WriteObject(
            Binding binding,
            String member,
            ResourceType type,
            @Nullable Resource before,
            @Nullable Resource after) implements Action {
        public Ref ref() {
            return Ref.of(type, after == null ? requireNonNull(before) : after);
        }

        /** The same for every try of the same write. */
        public String key() {
            return (before == null ? "create " : after == null ? "delete " : "update ") + member + "/"
                    + ref().namespace() + "/" + ref();
        }
    }

    /** A command that is to be running. One that a plan no longer has is interrupted. */
    record RunCommand(Command command) implements Action {}

    /** A prediction from a fresh reading of the fleet, which takes too much of it to be asked for piece by piece. */
    record Forecast<T>(Function<Inventory, T> prediction) implements Action {}

    /** Keeps an interruption from ending the run before the next plan, since a workload is stopped. */
    record DeferInterruption() implements Action {}

    /** Lists the bindings and clusters again, since a watch may lag. */
    record Relist() implements Action {}
}
