package io.fedctl.patch.move;

/**
 * Your own way to copy a volume claim between two members, in place of fedctl's.
 *
 * <p>It runs on a thread of its own, for several claims at once, and more than once for a pass. Once a final pass has returned,
 * the workload starts on the target, so it must have made both sides equal, and left no Pod that mounts either claim.
 */
@FunctionalInterface
public interface ClaimMover {
    /**
     * One pass over a claim, which exists under this name in both members.
     *
     * @param last whether the workload has stopped
     */
    record Pass(String from, String to, String namespace, String claim, boolean last) {}

    /**
     * Returns once the pass is done.
     *
     * @throws Exception to be called again; its message goes into the Report, so it must hold no secret
     */
    void run(Pass pass) throws Exception;
}
