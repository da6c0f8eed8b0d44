package io.fedctl.patch.write;

import io.fedctl.api.edit.Result;
import io.fedctl.api.resource.Resource;
import java.util.Optional;

/** What became of one write. */
public sealed interface WriteResult {
    /** The object with the write on it; empty unless that is known to be stored. */
    default Optional<Resource> written() {
        if (this instanceof Stored stored) {
            return Optional.of(stored.object());
        }
        return this instanceof Confirmed confirmed ? Optional.of(confirmed.object()) : Optional.empty();
    }

    /** The server stored it, and answered with the object. */
    record Stored(Resource object) implements WriteResult {}

    /** The answer was lost, but a later read shows the change, perhaps with others' changes on top. */
    record Confirmed(Resource object) implements WriteResult {}

    /** Someone else wrote first. Nothing was changed, and the edit is to be planned again on this fresher object. */
    record Overtaken(Resource fresh) implements WriteResult {}

    /**
     * It was refused, never sent, or its fate was not learned.
     *
     * @param serverFault whether the cause may well hit other objects too
     */
    record GivenUp(Result result, String error, boolean serverFault) implements WriteResult {}
}
