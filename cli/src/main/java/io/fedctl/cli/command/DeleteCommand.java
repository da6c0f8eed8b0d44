package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Node;
import io.fedctl.cli.flags.SelectFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "delete",
        header = "Delete nodes.",
        customSynopsis = "  fedctl delete nodes NAME... [FLAG...]",
        description =
                "Each node is deleted only if it is still the one that was read. The history records it, but undo cannot bring a node back.",
        footer = {"  fedctl delete nodes worker-1 --dry-run", "  fedctl delete nodes worker-1 --ignore-not-found"})
final class DeleteCommand extends ChangeCommand {
    @Parameters(hidden = true)
    List<String> arguments = new ArrayList<>();

    @Option(names = "--ignore-not-found", order = 1, description = "A node that does not exist is no error.")
    boolean ignoreNotFound;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        if (arguments.size() < 2 && arguments.stream().noneMatch(word -> word.contains("/"))) {
            throw new FedctlException("name the nodes to delete, as in: fedctl delete nodes worker-1");
        }
        SelectFlags select = new SelectFlags();
        select.ignoreNotFound = ignoreNotFound;
        Selection selection = select.typed(arguments, false);
        return fleet -> select.of(fleet, selection, invocation.terminal()).delete();
    }

    @Override
    Stream<String> suggest(Suggestions suggestions) {
        return arguments.isEmpty() ? Stream.of(Node.TYPE.plural()) : suggestions.names(Platforms.NODES);
    }
}
