package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.resource.ResourceType;
import java.util.List;
import java.util.function.Function;

/** One object as it was read, and the edit for it. */
public record Task(Found found, Edit edit) {
    /** Gives each object of a selection its type's edit. One that stops matching while the run is under way is left alone. */
    public static List<Task> of(List<Found> objects, Selection selection, Function<ResourceType, Edit> edits) {
        return objects.stream()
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
