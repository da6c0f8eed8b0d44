package io.fedctl.patch.controller;

/** Whether the error of a drain or restore says how to go on. As a step of a roll it does not, since the roll does. */
public enum NextSteps {
    GIVEN,
    LEFT_TO_CALLER;

    /** The words that end the error. */
    String say(String advice) {
        return this == GIVEN ? advice : "";
    }
}
