package io.fedctl.patch;

import io.fedctl.api.FedctlException;
import io.fedctl.api.report.Report;
import io.fedctl.api.text.Words;

/** A change was refused by a gate, or did not reach every object. Its Report says what was written. */
public final class ChangeFailedException extends FedctlException {
    private final transient Report report;

    ChangeFailedException(Report report) {
        super(
                report.refusal().isEmpty()
                        ? report.outcome() + ": "
                                + Words.some(report.changes().stream()
                                        .map(Report.Entry::error)
                                        .filter(error -> !error.isEmpty())
                                        .distinct()
                                        .toList())
                        : "refused: " + report.refusal());
        this.report = report;
    }

    public Report report() {
        return report;
    }
}
