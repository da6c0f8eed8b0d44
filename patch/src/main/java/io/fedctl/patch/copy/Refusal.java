package io.fedctl.patch.copy;

/** A pass has failed in a way that another try would too. */
final class Refusal extends Exception {
    private final String why;

    Refusal(String why) {
        super(why);
        this.why = why;
    }

    String why() {
        return why;
    }
}
