package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import java.util.List;

/** Which platforms have clusters that can be drained. Any other is an error that says what to use instead. */
public final class Drainable {
    private Drainable() {}

    public static Platform platformOf(Selection selection) {
        List<Platform> platforms =
                selection.types().stream().map(Platforms::owning).toList();
        platforms.forEach(Drainable::cordonOf);
        return platforms.get(0);
    }

    public static Cordon.ByTaint cordonOf(Platform platform) {
        return platform.drainableCordon()
                .orElseThrow(
                        () -> new FedctlException(
                                "draining is for Karmada's clusters, not "
                                        + platform.type().plural()
                                        + (platform.equals(Platforms.NODES)
                                                ? "; kubectl drain empties a node"
                                                : "; fedctl cordon keeps new workloads off them, and the platform's own tools move the rest")));
    }
}
