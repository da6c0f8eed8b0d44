package io.fedctl.karmada.reconcile;

import io.fedctl.api.report.DataCopy;

/** Something that a plan tells the user. */
public interface Notice {
    /** A step of a long run. */
    record Status(String message) implements Notice {}

    /** A warning that cannot wait for the run's end. */
    record Warning(String message) implements Notice {}

    /** A workload is stopped for a copy of its data, or serves again. It is told anew at each look, until it does. */
    record Paused(DataCopy copy) implements Notice {}

    /** Some clusters' turn to be emptied has come. In a roll, it lasts until they have soaked. */
    record TurnBegan() implements Notice {}

    /** A warning for the Report. */
    record Remark(String message) implements Notice {}
}
