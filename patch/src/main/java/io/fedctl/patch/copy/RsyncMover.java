package io.fedctl.patch.copy;

import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.PassResult;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.copy.MoverManifest.Side;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.run.RunContext;
import java.io.IOException;
import java.util.Optional;

/** fedctl's own mover: rsync in a Pod at each end. The Pods stay up between passes, so that the pause has none to start. */
record RsyncMover(RunContext context, MoveOptions options) implements Mover {

    @Override
    public PassResult run(CopyPass pass, Supervisor supervisor) throws IOException, InterruptedException {
        Deadline deadline = context.scheduler()
                .deadline(options.moveTimeout().isZero() ? MoveOptions.DEFAULTS.moveTimeout() : options.moveTimeout());
        try {
            MoverPod target = start(pass, Side.TARGET, supervisor, deadline);
            return pass.kind() == CopyPass.Kind.INSPECT
                    ? inspect(pass, target)
                    : new RsyncPass(context, pass, supervisor, start(pass, Side.SOURCE, supervisor, deadline), target)
                            .run();
        } catch (Refusal refusal) {
            return new PassResult.Refused(refusal.why());
        }
    }

    private MoverPod start(CopyPass pass, Side side, Supervisor supervisor, Deadline deadline)
            throws Refusal, IOException {
        return new MoverStarter(context, new MoverManifest(pass, side, options.moverImage()), supervisor)
                .await(deadline);
    }

    private static PassResult inspect(CopyPass pass, MoverPod target)
            throws IOException, InterruptedException, Refusal {
        MoverPod.Survey found = target.survey();
        if (!found.whole()) {
            throw new Refusal("the claim " + pass.claim() + " on " + pass.to() + " has folders that cannot be read");
        }
        return new PassResult.Inspected(found.entries() == 0 ? Optional.empty() : Optional.of(found.lastChange()));
    }
}
