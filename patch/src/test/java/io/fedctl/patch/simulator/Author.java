package io.fedctl.patch.simulator;

/**
 * Whose doing a write is. A controller of Karmada's writes for whoever set it off, so fedctl answers for an eviction by its
 * taint, and not for what follows from an outage or an owner's change.
 *
 * @param run null unless it is fedctl's doing
 * @param lookedAt when fedctl last woke before it wrote. It could have read all that was to be seen by then
 */
record Author(String name, Run run, long lookedAt) {
    static final Author OWNER = new Author("owner", null, 0);
    static final Author KARMADA = new Author("Karmada", null, 0);

    boolean isFedctl() {
        return run != null;
    }

    Author through(String controller) {
        return new Author(isFedctl() ? controller + " for " + run.name : controller, run, lookedAt);
    }

    /** Whether the process itself has sent the write. */
    boolean isDirect() {
        return isFedctl() && name.equals(run.name);
    }

    Command command() {
        return run.command;
    }
}
