package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.fleet.Fleet;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The selection of a command whose first argument is a name rather than a type. */
public final class UntypedSelectFlags extends SelectFlags {
    @Option(
            names = "--type",
            order = 14,
            paramLabel = "TYPE",
            description = "The type of bare names and of a selection. Default clusters.")
    @Nullable
    public String type;

    public Platform platform() {
        return type == null ? Platforms.KARMADA : Platforms.named(type);
    }

    /** Reads {@code NAME...}, {@code TYPE/NAME...} or a selecting flag. */
    public Selection untyped(List<String> names, boolean allByDefault) {
        // Read as two cluster names, "nodes foo" would change the cluster foo.
        if (names.size() > (isGiven() ? 0 : 1) && isType(names.get(0))) {
            throw new FedctlException(Words.quote(names.get(0))
                    + " is a type, and this command takes names; write TYPE/NAME, or --type " + names.get(0));
        }
        return select(platform().type(), names, allByDefault);
    }

    /** A bare name is a Karmada cluster, and the fleet may have a node or another platform's cluster of that name. */
    @Override
    Optional<Ref> meant(Fleet fleet, Ref missing) {
        if (type != null || !missing.type().equals(Platforms.KARMADA.type())) {
            return Optional.empty();
        }
        return Platforms.all().stream()
                .filter(other ->
                        !other.equals(Platforms.KARMADA) && !other.type().namespaced())
                .map(other -> new Ref(other.type(), "", missing.name()))
                .filter(ref -> exists(fleet, ref))
                .findFirst();
    }

    private static boolean exists(Fleet fleet, Ref ref) {
        try {
            return fleet.get(ref).name().equals(ref.name());
        } catch (Inventory.MissingTypeException | ApiException absent) {
            return false;
        }
    }

    private static boolean isType(String word) {
        return Platforms.all().stream()
                .map(Platform::type)
                .anyMatch(each -> word.equals(each.plural()) || word.equals(each.singular()));
    }
}
