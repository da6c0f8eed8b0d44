package io.fedctl.kube;

import java.time.Duration;

/** Tells work that it is to stop. From then on nothing new is sent. */
public interface CancellationSignal {
    boolean isCancelled();

    /** Sleeps, and throws as soon as this is cancelled or the thread is interrupted. */
    void sleep(Duration duration);

    /** Throws if this has been cancelled. */
    default void check() {
        if (isCancelled()) {
            throw new CancelledException();
        }
    }
}
