package io.fedctl.karmada.roll;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import io.fedctl.api.text.Json;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.MemberCluster;
import io.fedctl.karmada.model.Probe;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Waits until a cluster is Ready after its maintenance. Unless a Push member's API server answers, Ready must outlast its lag,
 * or have been set anew since the wait began.
 *
 * @param firstTransition when Ready had last changed, as of the first look
 */
record ReadyWait(String name, Optional<String> firstTransition, Optional<Instant> readySince) implements ClusterWait {
    /** The Ready condition lags an outage by 30 s, and that of a Pull member by up to 45 s. */
    private static final Duration LAG = Duration.ofSeconds(50);

    static ReadyWait of(String name) {
        return new ReadyWait(name, Optional.empty(), Optional.empty());
    }

    @Override
    public ReadyWait after(FleetState state) {
        return new ReadyWait(
                name,
                firstTransition.or(() -> Optional.of(transition(state))),
                whyDown(name, state).isPresent() ? Optional.empty() : readySince.or(() -> Optional.of(state.now())));
    }

    @Override
    public Observation observation(FleetState state) {
        if (readySince.isEmpty()) {
            return new Observation.Lacking(whyDown(name, state).orElseThrow());
        }
        Duration left = Duration.between(state.now(), readySince.get().plus(LAG));
        return left.compareTo(Duration.ZERO) <= 0
                        || !firstTransition.orElseThrow().equals(transition(state))
                        || answers(state)
                ? new Observation.Passed()
                : new Observation.Holding(left);
    }

    @Override
    public ReadyWait interrupted() {
        return new ReadyWait(name, firstTransition, Optional.empty());
    }

    @Override
    public Duration length() {
        return LAG;
    }

    @Override
    public String ending() {
        return "Ready to hold until ";
    }

    /** Nothing but its version proves that a member is up. A refusal may come from the control plane alone. */
    private boolean answers(FleetState state) {
        return state.cluster(name).orElseThrow().isPushedTo()
                && state.reader().read(new Probe.Member(name)).match(up -> true, () -> false, failure -> false);
    }

    private String transition(FleetState state) {
        return state.cluster(name).map(ReadyWait::lastTransition).orElse("");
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
