package io.fedctl.patch.controller.roll;

import io.fedctl.api.FedctlException;

/** What stops a roll, and at which cluster. */
final class StepFailure extends FedctlException {
    private final String cluster;

    StepFailure(String cluster, String message) {
        super(message);
        this.cluster = cluster;
    }

    String cluster() {
        return cluster;
    }
}
