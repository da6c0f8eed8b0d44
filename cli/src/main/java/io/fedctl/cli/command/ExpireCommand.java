package io.fedctl.cli.command;

import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Words;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.run.Selection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import picocli.CommandLine.Command;

@Command(
        name = "expire",
        header = "Remove the taints whose --ttl has passed.",
        customSynopsis = "  fedctl expire [NAME... | TYPE/NAME... | -l LABELS] [FLAG...]",
        description =
                "Looks at every type that the server has, unless names, a selector or --type narrow it. Nothing expires until this runs. It goes by the server's clock. It exits 1 if it cannot read a note, after removing what it can.",
        footer = {"  fedctl expire --dry-run", "  fedctl expire --type clusters"})
final class ExpireCommand extends NamesCommand {
    private boolean sawUnreadableNotes;

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        Selection selection = select.untyped(names, true);
        boolean narrowed = !names.isEmpty() || select.isGiven() || select.type != null;
        Consumer<List<Ref>> unreadable = refs -> {
            sawUnreadableNotes = true;
            invocation
                    .terminal()
                    .error("a taint may outlive its --ttl, because notes cannot be read on " + Words.some(refs));
        };
        return fleet -> narrowed
                ? select.of(fleet, selection, invocation.terminal()).expire(unreadable)
                : fleet.expire(unreadable);
    }

    @Override
    int successStatus(Report report) {
        return sawUnreadableNotes ? Exit.ERROR : Exit.DONE;
    }
}
