package io.fedctl.cli.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.edit.TaintEdit;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.api.taint.TaintChanges;
import io.fedctl.cli.completion.Suggestions;
import io.fedctl.cli.flags.SelectFlags;
import io.fedctl.cli.flags.TaintArguments;
import io.fedctl.karmada.model.Work;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    Work prepare(Invocation invocation) {
        TaintArguments split = TaintArguments.split(arguments);
        Selection selection = select.typed(split.resources(), false);
        Map<ResourceType, TaintChanges> changes = selection.types().stream()
                .collect(toMap(
                        type -> type,
                        type -> TaintChanges.parse(
                                split.taints(), Platforms.owning(type).rules())));
        if (changes.values().stream().allMatch(each -> each.additions().isEmpty())) {
            changeFlags.refuseTtl();
        }
        return editing(
                invocation,
                select,
                selection,
                (platform, stamp) ->
                        new TaintEdit(requireNonNull(changes.get(platform.type())), overwrite, idempotent, stamp));
    }

    @Override
    public Stream<String> suggest(Suggestions suggestions) {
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
