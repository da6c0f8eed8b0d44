package io.fedctl.cli.testkit;

import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/** Lends each live test a federation that no other test is using. They are started on demand, and end with this JVM. */
final class LiveFederations {
    private static final String ALREADY_UP = System.getenv("KARMADA_LAB");
    private static final Semaphore LOANS =
            new Semaphore(ALREADY_UP == null ? Integer.getInteger("live.federations", 1) : 1, true);
    private static final Queue<LiveFederation> IDLE = new ConcurrentLinkedQueue<>();
    private static final Ran CHECK = Ran.process(new ProcessBuilder(LiveFederation.SCRIPT, "check"));

    private LiveFederations() {}

    /** Skips the tests if this machine cannot run a federation, or fails them under {@code CI=true}. */
    static void assumeAvailable() {
        if (CHECK.status() != 0) {
            Inputs.missing("THE LIVE SUITE CANNOT RUN HERE (" + CHECK.err().strip() + ")");
        }
    }

    static LiveFederation borrow() {
        LOANS.acquireUninterruptibly();
        try {
            LiveFederation idle = IDLE.poll();
            if (idle != null) {
                return idle;
            }
            return ALREADY_UP == null ? LiveFederation.start() : LiveFederation.at(Path.of(ALREADY_UP));
        } catch (RuntimeException | AssertionError e) {
            LOANS.release();
            throw e;
        }
    }

    /** Takes a federation back. One that cannot be tidied is ended, so that it fails no other test. */
    static void giveBack(LiveFederation federation, Runnable tidy) {
        try {
            tidy.run();
            IDLE.add(federation);
        } catch (RuntimeException | AssertionError e) {
            federation.close();
            throw e;
        } finally {
            LOANS.release();
        }
    }
}
