package io.fedctl.cli.command;

/** The exit statuses. */
final class Exit {
    static final int DONE = 0;
    static final int ERROR = 1;
    static final int REFUSED = 3;
    static final int PAUSED = 4;
    static final int INTERRUPTED = 130;

    /** {@code diff} follows kubectl, where 1 is no error. */
    static final int DRIFT = 1;

    static final int DIFF_ERROR = 2;

    private Exit() {}
}
