package io.fedctl.kube;

import io.fedctl.api.FedctlException;

/** Work was given up because of a cancellation. */
public final class CancelledException extends FedctlException {
    public CancelledException() {
        super("interrupted");
    }
}
