package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platform;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.text.Words;
import io.fedctl.cli.view.Terminal;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.run.Selection;
import java.util.List;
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
    public Targets of(FleetClient fleet, Selection selection, Terminal terminal) {
        Targets targets = super.of(fleet, selection, terminal);
        return type == null ? targets.suggestOtherTypes() : targets;
    }

    private static boolean isType(String word) {
        return Platforms.all().stream()
                .map(Platform::type)
                .anyMatch(each -> word.equals(each.plural()) || word.equals(each.singular()));
    }
}
