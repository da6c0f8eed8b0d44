package io.fedctl.cli.command;

import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Expiry;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "expire",
        header = "Remove the taints whose --ttl has passed.",
        customSynopsis = "  fedctl expire [NAME... | TYPE/NAME... | -l LABELS] [FLAG...]",
        description =
                "Looks at every type that the server has, unless names, a selector or --type narrow it. Nothing expires until this runs.",
        footer = {"  fedctl expire --dry-run", "  fedctl expire --type clusters"})
final class ExpireCommand extends NamesCommand {
    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        Selection selection = select.untyped(names, true);
        boolean narrowed = !names.isEmpty() || select.isGiven() || select.type != null;
        return (context, options, stamp) -> {
            Edit expiry = new Expiry(stamp.at());
            List<Found> objects = narrowed
                    ? select.read(context.fleet(), selection, invocation.terminal())
                    : Lookup.everything(context.fleet(), invocation.terminal()::warning);
            List<Task> due = objects.stream()
                    .filter(found -> found.object() == null
                            || expiry.apply(found.object()).needsWrite())
                    .map(found -> new Task(found, expiry))
                    .toList();
            if (due.isEmpty()) {
                invocation.terminal().status("No taint has expired.");
            }
            return Run.execute(context, options, due);
        };
    }
}
