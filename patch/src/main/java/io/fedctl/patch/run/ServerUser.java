package io.fedctl.patch.run;

import io.fedctl.api.FedctlException;
import io.fedctl.patch.Cancellation;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.concurrent.Background;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The user's name as the server reports it. It is asked for in the background, while a run reads and plans. */
public final class ServerUser implements Supplier<String> {
    /** A name is not worth holding a change up for longer. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    /** A request that starts before the first read has its connection opens another, whose handshake slows both. */
    private static final Duration TIME_TO_CONNECT = Duration.ofMillis(400);

    private final CountDownLatch due = new CountDownLatch(1);
    private final Fleet fleet;
    private final Cancellation cancellation;
    private final Background<String> answer;
    private @Nullable String name;

    public ServerUser(Fleet fleet, Cancellation cancellation) {
        this.fleet = fleet;
        this.cancellation = cancellation;
        this.answer = new Background<>(() -> {
            try {
                var unused = due.await(TIME_TO_CONNECT.toMillis(), TimeUnit.MILLISECONDS);
                return fleet.verifiedUser();
            } catch (InterruptedException givenUp) {
                return fleet.user();
            }
        });
    }

    /** Asks now, as there is no connection left to wait for. */
    void ask() {
        due.countDown();
    }

    /** The kubeconfig's name for the user if the server gives none. */
    @Override
    public synchronized String get() {
        if (name == null) {
            ask();
            try {
                name = answer.await(Deadline.after(PATIENCE), cancellation).orElseGet(fleet::user);
            } catch (FedctlException unanswered) {
                name = fleet.user();
            }
        }
        return name;
    }
}
