package io.fedctl.patch;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Cordon;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Expiry;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Ref;
import io.fedctl.patch.run.Found;
import io.fedctl.patch.run.Outcome;
import io.fedctl.patch.run.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Removes the taints whose time has passed, by the server's clock. */
final class ExpireRun {
    private ExpireRun() {}

    static Outcome execute(RunRequest run, List<Found> objects, Consumer<List<Ref>> unreadable) {
        Edit expiry =
                new Expiry(run.fleet().serverTime().orElse(run.attribution().at()));
        List<Task> due = new ArrayList<>();
        List<Ref> opened = new ArrayList<>();
        List<Ref> unjudged = new ArrayList<>();
        for (Found found : objects) {
            if (found.object() == null) {
                due.add(new Task(found, expiry));
                continue;
            }
            Change change = expiry.apply(found.object());
            Cordon cordon = Platforms.owning(found.ref().type()).cordon();
            if (change.needsWrite()) {
                due.add(new Task(found, expiry));
            } else {
                change.warnings().forEach(run.listener()::warning);
            }
            if (cordon.isOn(change.before()) && !cordon.isOn(change.after())) {
                opened.add(found.ref());
            }
            if (!change.warnings().isEmpty()) {
                unjudged.add(found.ref());
            }
        }
        if (!unjudged.isEmpty()) {
            unreadable.accept(unjudged);
        } else if (due.isEmpty()) {
            run.listener().status("No taint has expired.");
        }
        return run.reopen(due, opened);
    }
}
