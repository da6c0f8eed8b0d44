package io.fedctl.platforms.ocm;

/** A whole number that is only known to lie between two others, both included. */
record Range(long least, long most) {
    static Range exactly(long value) {
        return new Range(value, value);
    }

    Range plus(Range other) {
        return new Range(least + other.least, most + other.most);
    }

    Range times(long weight) {
        return weight < 0 ? new Range(most * weight, least * weight) : new Range(least * weight, most * weight);
    }
}
