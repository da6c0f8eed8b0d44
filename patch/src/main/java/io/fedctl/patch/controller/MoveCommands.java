package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.move.Hook;
import io.fedctl.karmada.move.Move;
import io.fedctl.karmada.move.TrafficCommand;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.patch.copy.Mover;
import io.fedctl.patch.copy.Movers;
import io.fedctl.patch.move.MoveHook;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import java.util.Optional;

/** What each command of a drain or a restore runs. */
record MoveCommands(RunContext context, MoveOptions options, Optional<Mover> mover) implements CommandRunner.Callbacks {
    static MoveCommands of(RunContext context, MoveOptions options) {
        Optional<Mover> mover = options.copyData() ? Optional.of(Movers.of(context, options)) : Optional.empty();
        return new MoveCommands(context, options, mover);
    }

    @Override
    public Optional<Object> run(Command command, Runnable progress) throws Exception {
        if (command instanceof CopyPass pass) {
            return Optional.of(mover.orElseThrow().run(pass, supervisor(pass, progress)));
        }
        if (command instanceof TrafficCommand traffic) {
            options.traffic().orElseThrow().run(traffic.cluster(), traffic.on());
        } else if (command instanceof Hook hook) {
            MoveHook.Operation operation = hook.back()
                    ? MoveHook.Operation.ROLLBACK
                    : hook.direction() == Move.Direction.DRAIN ? MoveHook.Operation.DRAIN : MoveHook.Operation.RESTORE;
            (hook.point() == Hook.Point.BEFORE_MOVE ? options.beforeMove() : options.beforeRelease())
                    .orElseThrow()
                    .run(new MoveHook.Call(operation, hook.workload(), hook.from(), hook.to()));
        }
        return Optional.empty();
    }

    private Mover.Supervisor supervisor(CopyPass pass, Runnable progress) {
        return new Mover.Supervisor() {
            @Override
            public void requireStillDue() {
                if (!pass.isDueOn(context.fleet().get(pass.binding()))) {
                    throw new FedctlException("another process has taken the copy of " + pass.claim() + " further");
                }
            }

            @Override
            public void progress(long bytesDone, long bytesTotal) {
                progress.run();
            }
        };
    }
}
