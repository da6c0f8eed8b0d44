package io.fedctl.cli.command;

import io.fedctl.api.FedctlException;
import io.fedctl.api.internal.karmada.model.Steering;
import io.fedctl.api.internal.karmada.model.Work;
import io.fedctl.api.report.Terms;
import io.fedctl.api.report.internal.MoveTerms;
import io.fedctl.api.resource.Cluster;
import io.fedctl.cli.internal.args.MoveFlags;
import io.fedctl.cli.internal.args.SteeringFlags;
import io.fedctl.patch.internal.migration.MoveLimits;
import io.fedctl.patch.internal.migration.RestoreRun;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import io.fedctl.patch.run.Task;
import java.time.Duration;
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

    @Mixin
    final SteeringFlags steeringFlags = new SteeringFlags();

    @Override
    RunOptions adjust(RunOptions options) {
        return options.withTerms(MoveTerms.of(
                Terms.Method.HANDOVER,
                false,
                moveFlags.limits().deleteClaims(),
                options.terms().accept(),
                steeringFlags.steering()));
    }

    @Override
    Work prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        Selection selection = select.untyped(names, false);
        if (!selection.types().equals(List.of(Cluster.TYPE))) {
            throw new FedctlException("restore is for Karmada's clusters; open any other type with fedctl uncordon");
        }
        Duration timeout = moveFlags.timeout();
        MoveLimits limits = moveFlags.limits();
        Steering steering = steeringFlags.steering();
        return (context, options, stamp) -> {
            List<Task> tasks = Task.of(context.fleet(), selection, options.parallel(), type -> RestoreRun::open);
            return RestoreRun.execute(
                    context,
                    options,
                    select.kept(tasks, Task::found, selection, invocation.terminal()),
                    limits,
                    steering,
                    timeout,
                    this::preview);
        };
    }
}
