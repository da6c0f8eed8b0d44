package io.fedctl.api.impact;

import io.fedctl.api.FedctlException;
import java.util.Optional;
import java.util.function.Supplier;

/** Ends one workload's prediction as {@link Verdict#UNKNOWN}. */
public final class NotModelledException extends FedctlException {
    public NotModelledException(String what) {
        super(what + " is not modelled");
    }

    /** Runs a prediction, and turns whatever it cannot read or model into an unknown verdict. */
    public static Optional<Prediction> orUnknown(Workload workload, Supplier<Optional<Prediction>> prediction) {
        try {
            return prediction.get();
        } catch (FedctlException e) {
            return Optional.of(Prediction.inPlace(workload, Verdict.UNKNOWN, e.getMessage()));
        }
    }
}
