package io.fedctl.cli.command;

import io.fedctl.api.platform.Platforms;
import io.fedctl.patch.internal.migration.Reopening;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "uncordon",
        header = "Open clusters or nodes to workloads again.",
        customSynopsis = "  fedctl uncordon (NAME... | TYPE/NAME... | --all | -l LABELS) [FLAG...]",
        description =
                "Removes the cordon, and the taint that drain adds. The moves of a drain that are still in flight are taken back; restore brings home what has already left.",
        footer = {"  fedctl uncordon foo", "  fedctl uncordon --all --dry-run --impact"})
final class UncordonCommand extends NamesCommand {
    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();

        Selection selection = select.untyped(names, false);
        return (context, options, stamp) -> {
            List<Task> tasks = select.kept(
                    Task.of(
                            context.fleet(),
                            selection,
                            options.parallel(),
                            type -> Platforms.owning(type).cordon().off()),
                    Task::found,
                    selection,
                    invocation.terminal());
            return Reopening.execute(
                    context,
                    options,
                    tasks,
                    tasks.stream().map(task -> task.found().ref()).toList());
        };
    }
}
