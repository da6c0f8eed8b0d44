package io.fedctl.patch.run;

import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import org.jspecify.annotations.Nullable;

/**
 * The result of reading one object.
 *
 * @param object null if it could not be read
 * @param error why not; otherwise empty
 * @param absent whether the reason is that it does not exist
 */
public record Found(Ref ref, @Nullable Resource object, String error, boolean absent) {
    public static Found of(ResourceType type, Resource object) {
        return new Found(Ref.of(type, object), object, "", false);
    }
}
