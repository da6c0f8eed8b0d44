package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import java.util.function.Function;
import picocli.CommandLine.Option;

/** The flags that stop a roll, in place of running it. */
public final class SteeringFlags {
    @Option(
            names = "--abort",
            order = -1,
            description = "Forget the roll. It restores nothing, and prints the restore for what is still drained.")
    boolean abort;

    @Option(
            names = "--pause",
            order = -1,
            description = "Ask the roll's driver, on any machine, to end after the step in hand.")
    boolean pause;

    public boolean isGiven() {
        return abort || pause;
    }

    /**
     * Checks the flags, and returns what makes their request.
     *
     * @param narrowed whether the command line has clusters, a Report or a COMMAND too
     */
    public Function<FleetClient, ChangeRequest> request(boolean narrowed) {
        if (abort && pause) {
            throw new FedctlException(
                    "--pause does not go with --abort; pause the roll first, and abort it once it has paused");
        }
        String flag = abort ? "--abort" : "--pause";
        if (narrowed) {
            throw new FedctlException(flag + (abort ? " forgets" : " stops")
                    + " the whole roll, so it takes no clusters and no COMMAND; write: fedctl roll " + flag
                    + " --reason ID");
        }
        return abort ? FleetClient::abortRoll : FleetClient::pauseRoll;
    }

    /** What becomes of the roll, in words. */
    public String effect() {
        return abort ? "aborted" : "will pause after the step in hand";
    }
}
