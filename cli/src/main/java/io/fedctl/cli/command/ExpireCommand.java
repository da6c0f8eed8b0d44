package io.fedctl.cli.command;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Expiry;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
import io.fedctl.patch.run.Run;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "expire",
        header = "Remove the taints whose --ttl has passed.",
        customSynopsis = "  fedctl expire [NAME... | TYPE/NAME... | -l LABELS] [FLAG...]",
        description =
                "Looks at every type that the server has, unless names, a selector or --type narrow it. Nothing expires until this runs. It goes by the server's clock.",
        footer = {"  fedctl expire --dry-run", "  fedctl expire --type clusters"})
final class ExpireCommand extends NamesCommand {
    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        Selection selection = select.untyped(names, true);
        boolean narrowed = !names.isEmpty() || select.isGiven() || select.type != null;
        return (context, options, stamp) -> {
            List<Found> objects = narrowed
                    ? select.read(context.fleet(), selection, invocation.terminal())
                    : Lookup.everything(context.fleet(), invocation.terminal()::warning);
            Edit expiry = new Expiry(context.fleet().serverTime().orElse(stamp.at()));
            List<Task> due = new ArrayList<>();
            List<String> unreadable = new ArrayList<>();
            for (Found found : objects) {
                Change change = found.object() == null ? null : expiry.apply(found.object());
                if (change == null || change.needsWrite()) {
                    due.add(new Task(found, expiry));
                } else {
                    unreadable.addAll(change.warnings());
                }
            }
            unreadable.forEach(invocation.terminal()::warning);
            if (due.isEmpty() && unreadable.isEmpty()) {
                invocation.terminal().status("No taint has expired.");
            }
            return Run.execute(context, options, due);
        };
    }
}
