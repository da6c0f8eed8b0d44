package io.fedctl.api.edit;

import io.fedctl.api.resource.Resource;
import java.util.List;
import java.util.stream.Stream;

/** What an edit makes of one object. */
public record Change(Resource before, Resource after, Result result, List<String> warnings) {
    public Change {
        warnings = List.copyOf(warnings);
    }

    /** A change with the given result, or {@link Result#UNCHANGED} if the two states are equal. */
    public static Change of(Resource before, Resource after, Result result) {
        return new Change(before, after, before.equals(after) ? Result.UNCHANGED : result, List.of());
    }

    public boolean needsWrite() {
        return result == Result.DELETED || !before.equals(after);
    }

    Change withAfter(Resource newAfter) {
        return new Change(before, newAfter, result, warnings);
    }

    public Change withResult(Result newResult) {
        return new Change(before, after, newResult, warnings);
    }

    public Change warn(List<String> more) {
        return new Change(
                before,
                after,
                result,
                Stream.concat(warnings.stream(), more.stream()).toList());
    }
}
