package io.fedctl.patch.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.Transition;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.patch.merge.MergePatch;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One edit, worked out on one version of an object.
 *
 * @param patch the locked merge patch; a missing node if nothing changes, or no patch can say the change
 */
public record PlannedWrite(Ref ref, Change change, JsonNode patch) {
    public static PlannedWrite of(Ref ref, Change change) {
        Optional<ObjectNode> patch = change.before().equals(change.after())
                ? Optional.empty()
                : MergePatch.locked(change.before(), change.after());
        return new PlannedWrite(ref, change, patch.isPresent() ? patch.get() : MissingNode.getInstance());
    }

    /** Whether a later read of the object, null if it is gone, shows that this write was applied. */
    boolean showsOn(@Nullable Resource fresh) {
        Resource before = change.before();
        if (fresh == null || !fresh.uid().equals(before.uid())) {
            return change.result() == Result.DELETED;
        }
        if (change.result() == Result.DELETED) {
            return fresh.isTerminating();
        }
        if (Platforms.editableType(ref.type().apiVersion(), ref.type().kind()).isEmpty()) {
            return fresh.at("spec").equals(change.after().at("spec"))
                    && fresh.annotations().equals(change.after().annotations());
        }
        Platform platform = Platforms.owning(ref.type());
        return !fresh.resourceVersion().equals(before.resourceVersion())
                && Transition.between(before, change.after(), platform.policies())
                        .isMadeOn(fresh, platform.rules(), platform.policies());
    }
}
