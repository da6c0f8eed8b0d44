package io.fedctl.patch.copy;

import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.PassResult;
import io.fedctl.kube.CancelledException;
import io.fedctl.patch.concurrent.TaskScheduler;
import io.fedctl.patch.move.ClaimMover;
import io.fedctl.patch.run.RunContext;
import java.time.Duration;
import java.util.Optional;

/** Hands each pass to the user's own mover. fedctl cannot see how far that is, so it counts as progress for as long as it runs. */
record DelegatingMover(RunContext context, ClaimMover mover) implements Mover {
    private static final Duration BEAT = Duration.ofSeconds(1);

    @Override
    public PassResult run(CopyPass pass, Supervisor supervisor) throws Exception {
        if (pass.kind() == CopyPass.Kind.INSPECT) {
            return new PassResult.NotInspected();
        }
        supervisor.requireStillDue();
        TaskScheduler scheduler = context.scheduler();
        long began = scheduler.nanoTime();
        TaskScheduler.Job heartbeat = scheduler.start("fedctl-mover", () -> beat(supervisor));
        try {
            mover.run(new ClaimMover.Pass(
                    pass.from(),
                    pass.to(),
                    pass.workload().namespace(),
                    pass.claim(),
                    pass.kind() == CopyPass.Kind.FINAL));
        } finally {
            heartbeat.interrupt();
        }
        return new PassResult.Copied(0, 0, Duration.ofNanos(scheduler.nanoTime() - began), false, Optional.empty());
    }

    private void beat(Supervisor supervisor) {
        try {
            while (true) {
                supervisor.progress(0, 0);
                context.scheduler().sleep(BEAT, context.cancellation());
            }
        } catch (CancelledException passEnded) {
            // That is how it is meant to stop.
        }
    }
}
