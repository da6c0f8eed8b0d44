package io.fedctl.patch.simulator;

import java.util.HashSet;
import java.util.Set;

/** What the world can tell of one fedctl process. */
final class Run {
    final String name;
    final Command command;
    final long began;

    /** The members that failed to answer when it last asked. */
    final Set<String> unanswered = new HashSet<>();

    /** When it last changed a binding or a taint; at first, when it began. */
    long lastWrite;

    boolean hasWritten;

    /** Whether no other process has run at the same time. */
    boolean isAlone = true;

    Run(String name, Command command, long now) {
        this.name = name;
        this.command = command;
        this.began = now;
        this.lastWrite = now;
    }
}
