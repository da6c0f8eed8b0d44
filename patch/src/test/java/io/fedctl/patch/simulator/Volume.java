package io.fedctl.patch.simulator;

/** A claim in a member. What it holds is a plain counter: the number of the last write that has reached it. */
final class Volume {
    static final int EMPTY = 0;

    /** What a copy leaves that has begun and not ended. */
    static final int TORN = -1;

    final String uid;
    final long created;
    int contents = EMPTY;

    Volume(String uid, long created) {
        this.uid = uid;
        this.created = created;
    }
}
