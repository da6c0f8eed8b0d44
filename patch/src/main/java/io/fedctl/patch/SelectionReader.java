package io.fedctl.patch;

import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Selection;
import java.util.List;

/**
 * Reads what a selection names.
 *
 * @param suggestsTypes whether the error for a missing Karmada cluster names an object of another type with that name
 * @param onNoMatch is run if a selector matches nothing
 */
record SelectionReader(
        Fleet fleet, Selection selection, boolean ignoreNotFound, boolean suggestsTypes, Runnable onNoMatch) {
    /** The objects in the order asked for, each with its error if it could not be read. */
    List<Found> read(int parallel) {
        List<Found> found;
        try {
            found = Lookup.read(fleet, selection, parallel);
        } catch (Inventory.MissingTypeException e) {
            throw selection instanceof Selection.Named named
                    ? new Inventory.MissingTypeException(
                            e.getMessage() + hint(named.refs().get(0)))
                    : e;
        }
        if (found.isEmpty()) {
            onNoMatch.run();
        }
        return found.stream()
                .filter(each -> !(ignoreNotFound && each.absent()))
                .map(each -> each.absent() ? withHint(each) : each)
                .toList();
    }

    private Found withHint(Found missing) {
        return new Found(missing.ref(), null, missing.error() + hint(missing.ref()), true);
    }

    private String hint(Ref missing) {
        if (!suggestsTypes || !missing.type().equals(Cluster.TYPE)) {
            return "";
        }
        return Platforms.all().stream()
                .filter(other -> !other.equals(Platforms.KARMADA))
                .map(other -> new Ref(other.type(), "", missing.name()))
                .filter(this::exists)
                .findFirst()
                .map(meant -> "; did you mean " + meant + "?")
                .orElse("");
    }

    private boolean exists(Ref ref) {
        try {
            return fleet.get(ref).name().equals(ref.name());
        } catch (Inventory.MissingTypeException | ApiException absent) {
            return false;
        }
    }
}
