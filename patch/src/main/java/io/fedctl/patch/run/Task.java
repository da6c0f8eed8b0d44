package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.fleet.Fleet;
import java.util.List;
import java.util.function.Function;

/** One object as it was read, and the edit for it. */
public record Task(Found found, Edit edit) {
    /**
     * Reads a selection, and gives each object its type's edit. An object that stops matching the selector while the run
     * is under way is left alone.
     */
    public static List<Task> of(Fleet fleet, Selection selection, int parallel, Function<ResourceType, Edit> edits) {
        return Lookup.read(fleet, selection, parallel).stream()
                .map(found -> new Task(
                        found, whileSelected(selection, edits.apply(found.ref().type()))))
                .toList();
    }

    private static Edit whileSelected(Selection selection, Edit edit) {
        return object -> {
            if (selection instanceof Selection.Matching matching
                    && !matching.selector().matches(object)) {
                throw new FedctlException(
                        object + " no longer matches " + matching.selector() + ", and is left as it is");
            }
            return edit.apply(object);
        };
    }
}
