package io.fedctl.platforms.ocm;

/**
 * The clusters that pass a Placement's filters. NoSelectIfNew makes that depend on what it has selected.
 *
 * @param ifSelected those that it may keep
 * @param ifNew those among them that it may also select anew
 */
record Eligibility(Bounds ifSelected, Bounds ifNew) {
    static final Eligibility NONE = new Eligibility(Bounds.NONE, Bounds.NONE);

    Bounds given(Bounds selected) {
        return ifSelected.intersection(selected).union(ifNew);
    }

    /** While each cluster may be as it is here or as in the other. */
    Eligibility either(Eligibility other) {
        return new Eligibility(ifSelected.either(other.ifSelected), ifNew.either(other.ifNew));
    }

    Eligibility within(Bounds clusters) {
        return new Eligibility(ifSelected.intersection(clusters), ifNew.intersection(clusters));
    }
}
