package io.fedctl.api.internal.karmada.roll;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.internal.gate.Consent;
import io.fedctl.api.impact.internal.gate.Refusal;
import io.fedctl.api.internal.karmada.migration.Scope;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * How a roll divides its clusters into steps, and what it refuses.
 *
 * @param by {@code cluster}, {@code region}, {@code zone} or {@code provider}
 * @param maxUnavailable empty for one cluster, or the largest region, zone or provider
 * @param consent that of a drain with the same flags
 */
public record RollRules(String by, OptionalInt maxUnavailable, Consent consent, Drains drains) {
    /** The flags that decide what each step's drain does. */
    public record Drains(
            Scope scope, boolean byTaint, Duration waitForJobs, boolean deleteClaims, boolean beforeMove) {}

    /** Nobody is there to read a warning, so data is left behind only by the user's word, or with a hook that can move it. */
    Optional<Refusal> judge(Impact impact) {
        return (drains.beforeMove() ? consent : consent.refusingUnlessAccepted(Risk.Type.DATA_LEFT_BEHIND))
                .judge(impact);
    }

    boolean isByCluster() {
        return by.equals("cluster");
    }

    /** The region, zone or provider that a cluster is taken with; empty if it names none. */
    String domainOf(Resource cluster) {
        return isByCluster()
                ? ""
                : new Cluster(cluster)
                        .fields().getOrDefault(by, List.of()).stream().sorted().collect(joining(","));
    }
}
