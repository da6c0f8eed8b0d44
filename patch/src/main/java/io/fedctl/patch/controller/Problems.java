package io.fedctl.patch.controller;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** The error of a run that several moves have failed. The Report's {@code moves} has them all. */
final class Problems {
    private static final int MOST = 5;

    private Problems() {}

    /** The first few problems, and then what to do. */
    static String sum(List<String> problems, String nextStep) {
        return problems.stream().limit(MOST).collect(joining("; "))
                + (problems.size() > MOST ? "; and " + (problems.size() - MOST) + " more" : "")
                + (nextStep.isEmpty() ? "" : ". " + nextStep);
    }
}
