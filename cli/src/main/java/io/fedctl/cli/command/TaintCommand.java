package io.fedctl.cli.command;

import io.fedctl.api.platform.Platforms;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.cli.flags.SelectFlags;
import io.fedctl.cli.flags.TaintArguments;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "taint",
        header = "Add taints to clusters or nodes, or remove them.",
        customSynopsis = "  fedctl taint TYPE (NAME... | --all | -l LABELS) TAINT... [FLAG...]",
        description = {
            "TYPE is clusters, nodes, managedclusters, memberclusters or federatedclusters. TYPE/NAME works too. A TAINT is one of:",
            "",
            "  KEY[=VALUE]:EFFECT   add the taint",
            "  KEY:EFFECT-          remove the taint with this key and effect",
            "  KEY-                 remove every taint with this key"
        },
        footer = {
            "  fedctl taint clusters foo dedicated=ml:NoSchedule --overwrite",
            "  fedctl taint clusters foo dedicated-",
            "  fedctl taint clusters foo maintenance:NoExecute --dry-run --impact",
            "  fedctl taint clusters -l env=prod freeze:NoSchedule --idempotent --reason CHG-1234 --ttl 4h"
        })
final class TaintCommand extends ChangeCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--overwrite", order = 1, description = "Replace a taint that has the same key and effect.")
    boolean overwrite;

    @Option(
            names = "--idempotent",
            order = 2,
            description = "A taint that is already there, or already gone, is no error.")
    boolean idempotent;

    @Mixin
    final SelectFlags select = new SelectFlags();

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        TaintArguments split = TaintArguments.split(arguments);
        Selection selection = select.typed(split.resources(), false);
        List<TaintChanges> changes = selection.types().stream()
                .map(type -> TaintChanges.parse(
                        split.taints(), Platforms.owning(type).rules()))
                .toList();
        if (changes.get(0).additions().isEmpty()) {
            changeFlags.refuseTtl();
        }
        return fleet -> {
            ChangeRequest request = select.of(fleet, selection, invocation.terminal())
                    .taint(split.taints().toArray(String[]::new));
            request = overwrite ? request.overwrite() : request;
            return idempotent ? request.idempotent() : request;
        };
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        List<String> resources = TaintArguments.resourcesIn(arguments);
        boolean selected = select.isGiven()
                || resources.size() > 1
                || (resources.size() == 1 && resources.get(0).contains("/"));
        return Stream.concat(
                resources.size() == arguments.size() && !(selected && select.isGiven())
                        ? suggestions.typeThenNames(resources)
                        : Stream.empty(),
                selected ? suggestions.taints(select.typed(resources, false)) : Stream.empty());
    }
}
