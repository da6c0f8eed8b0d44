package io.fedctl.cli.command;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Expiry;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.model.Work;
import io.fedctl.patch.controller.Reopening;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Lookup;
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
                "Looks at every type that the server has, unless names, a selector or --type narrow it. Nothing expires until this runs. It goes by the server's clock. It exits 1 if it cannot read a note, after removing what it can.",
        footer = {"  fedctl expire --dry-run", "  fedctl expire --type clusters"})
final class ExpireCommand extends NamesCommand {
    private boolean sawUnreadableNotes;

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
            List<Ref> unreadable = new ArrayList<>();
            for (Found found : objects) {
                Change change = found.object() == null ? null : expiry.apply(found.object());
                if (change == null || change.needsWrite()) {
                    due.add(new Task(found, expiry));
                } else {
                    change.warnings().forEach(invocation.terminal()::warning);
                }
                if (change != null && !change.warnings().isEmpty()) {
                    unreadable.add(found.ref());
                }
            }
            sawUnreadableNotes = !unreadable.isEmpty();
            if (sawUnreadableNotes) {
                invocation
                        .terminal()
                        .error("a taint may outlive its --ttl, because notes cannot be read on "
                                + Words.some(unreadable));
            } else if (due.isEmpty()) {
                invocation.terminal().status("No taint has expired.");
            }
            List<Ref> opened = due.stream()
                    .map(Task::found)
                    .filter(found -> opens(expiry, found))
                    .map(Found::ref)
                    .toList();
            return Reopening.execute(context, options, due, opened);
        };
    }

    @Override
    int successStatus(Report report) {
        return sawUnreadableNotes ? Exit.ERROR : Exit.DONE;
    }

    private static boolean opens(Edit expiry, Found found) {
        Resource object = found.object();
        Cordon cordon = Platforms.owning(found.ref().type()).cordon();
        return object != null
                && cordon.isOn(object)
                && !cordon.isOn(expiry.apply(object).after());
    }
}
