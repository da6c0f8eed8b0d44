package io.fedctl.karmada.reconcile;

/** Something that a plan tells the user. */
public interface Notice {
    /** A step of a long run. */
    record Status(String message) implements Notice {}

    /** A warning that cannot wait for the run's end. */
    record Warning(String message) implements Notice {}

    /** A warning for the Report. */
    record Remark(String message) implements Notice {}
}
