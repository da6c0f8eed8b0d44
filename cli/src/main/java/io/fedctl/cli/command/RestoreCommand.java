package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.internal.args.MoveFlags;
import io.fedctl.patch.internal.migration.RestoreRun;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import io.fedctl.patch.run.internal.MoveRules;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "restore",
        header = "Open Karmada clusters again, and bring their workloads home.",
        customSynopsis = "  fedctl restore (NAME... | --all | -l LABELS) [FLAG...]",
        description =
                "Uncordons each cluster and hands back what left it, deleting each other copy only once the one at home is ready."
                        + " After a drain, that is the exact earlier placement. After Karmada's own eviction, it calls off what is still in"
                        + " flight and returns workloads to their primary. It names what cannot return, and why.",
        footer = {"  fedctl restore bar --dry-run --impact", "  fedctl restore bar --max-moving 5"})
final class RestoreCommand extends NamesCommand {
    @Mixin
    final MoveFlags moveFlags = new MoveFlags();

    private MoveOptions move = MoveOptions.DEFAULTS;

    @Override
    RunOptions adjust(RunOptions options) {
        return MoveRules.ofRestore(options, move);
    }

    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        Selection selection = select.untyped(names, false);
        if (!selection.types().equals(List.of(Cluster.TYPE))) {
            throw new FedctlException("restore is for Karmada's clusters; open any other type with fedctl uncordon");
        }
        move = moveFlags.options(invocation.io());
        return (context, options, stamp) -> {
            List<Task> tasks = Task.of(context.fleet(), selection, options.parallel(), type -> RestoreRun::open);
            return RestoreRun.execute(
                    context,
                    options,
                    select.kept(tasks, Task::found, selection, invocation.terminal()),
                    move,
                    this::preview);
        };
    }
}
