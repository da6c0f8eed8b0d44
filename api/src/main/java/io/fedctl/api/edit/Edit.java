package io.fedctl.api.edit;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Resource;
import java.util.List;

/** A pure function from an object to its new state. After a conflict it is run again on the fresher object. */
@FunctionalInterface
public interface Edit {
    /**
     * Works out the object's new state.
     *
     * @throws FedctlException if the object cannot take this edit
     */
    Change apply(Resource object);

    /** Deletes the object. */
    static Edit deletion() {
        return object -> new Change(object, object, Result.DELETED, List.of());
    }
}
