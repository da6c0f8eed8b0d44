package io.fedctl.cli.command;

import io.fedctl.cli.flags.MoveFlags;
import io.fedctl.cli.process.Invocation;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.move.MoveOptions;
import java.util.function.Function;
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

    @Override
    Function<FleetClient, ChangeRequest> prepare(Invocation invocation) {
        changeFlags.refuseTtl();
        moveFlags.requireScripts(runsCommands());
        MoveOptions move = moveFlags.options(invocation);
        return targets(invocation).andThen(clusters -> clusters.restore(move));
    }
}
