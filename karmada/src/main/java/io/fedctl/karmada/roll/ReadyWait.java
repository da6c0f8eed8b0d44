package io.fedctl.karmada.roll;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** Waits until a cluster is Ready after its maintenance. */
public final class ReadyWait {
    /** The Ready condition lags an outage by 30 s, and that of a Pull member by up to 45 s. */
    public static final Duration LAG = Duration.ofSeconds(50);

    private final String name;
    private Optional<Instant> readySince = Optional.empty();

    /** When Ready had last changed, as of the first look. */
    private Optional<String> firstTransition = Optional.empty();

    public ReadyWait(String name) {
        this.name = name;
    }

    /**
     * Takes another look.
     *
     * @param answers whether a Push member's API server answers now. Without that proof, Ready must outlast its lag,
     *     unless Karmada has set it anew since the wait began.
     */
    public Observation look(FleetState state, BooleanSupplier answers) {
        String transition = state.cluster(name).map(ReadyWait::lastTransition).orElse("");
        firstTransition = firstTransition.or(() -> Optional.of(transition));
        Optional<String> down = whyDown(name, state);
        if (down.isPresent()) {
            interrupt();
            return new Observation.Lacking(down.get());
        }
        readySince = readySince.or(() -> Optional.of(state.now()));
        Duration left = Duration.between(state.now(), readySince.orElseThrow().plus(LAG));
        return left.compareTo(Duration.ZERO) <= 0
                        || !firstTransition.orElseThrow().equals(transition)
                        || (state.cluster(name).orElseThrow().isPushedTo() && answers.getAsBoolean())
                ? new Observation.Passed()
                : new Observation.Holding(left);
    }

    /** Starts the count again, as after a time in which the fleet could not be seen. */
    public void interrupt() {
        readySince = Optional.empty();
    }

    private static String lastTransition(MemberCluster cluster) {
        return cluster.resource()
                .at("status", "conditions")
                .valueStream()
                .filter(each -> Json.text(each, "type").equals("Ready"))
                .map(each -> Json.text(each, "lastTransitionTime"))
                .collect(joining());
    }

    static Optional<String> whyDown(String name, FleetState state) {
        return state.cluster(name)
                .map(cluster ->
                        !cluster.isReady() ? "is not Ready" : cluster.hasReadyNodes() ? "" : "has no ready node")
                .or(() -> Optional.of("is deleted"))
                .filter(not(String::isEmpty))
                .map(why -> "cluster " + name + " " + why);
    }
}
