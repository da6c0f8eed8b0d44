package io.fedctl.patch.copy;

import io.fedctl.karmada.copy.CopyPass;
import io.fedctl.karmada.copy.PassResult;

/** Makes the passes of a copy. Those of different claims run at the same time, each on a thread that is interrupted to end it. */
public interface Mover {
    /** What a pass owes to the run. */
    interface Supervisor {
        /**
         * Throws unless the pass is still wanted. It is called once the mover Pods exist and just before anything is written, so a
         * pass that is late either finds that out, or loses its Pods before the workload starts.
         */
        void requireStillDue();

        /** Shows that the pass is getting somewhere, which holds the timeouts off. The total is 0 while it is not known. */
        void progress(long bytesDone, long bytesTotal);
    }

    /**
     * Makes one pass.
     *
     * @throws Exception if another try may succeed, as after a cut stream
     */
    PassResult run(CopyPass pass, Supervisor supervisor) throws Exception;
}
