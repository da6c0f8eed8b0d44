package io.fedctl.cli.flags;

import io.fedctl.api.FedctlException;
import picocli.CommandLine.Option;

/** The flag of the commands that carry out an approved Report. */
public final class ApprovalFlags {
    @Option(
            names = "--accept-new-impact",
            order = 9,
            description = "Go on although the impact is worse than the approved one. This is recorded.")
    public boolean acceptNewImpact;

    /** For a run that carries out no approval. */
    public void refuse() {
        if (acceptNewImpact) {
            throw new FedctlException("--accept-new-impact is for an approved change; name its Report with -f");
        }
    }
}
