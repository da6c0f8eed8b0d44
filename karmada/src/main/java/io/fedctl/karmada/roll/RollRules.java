package io.fedctl.karmada.roll;

import static java.util.stream.Collectors.joining;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.util.List;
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
    public record Drains(Scope scope, boolean byTaint, Duration waitForJobs, boolean ignoresOwnerRules, HandoverTerms terms) {}

    /** The rules of a roll by handover that deletes no data, and skips these workloads too. */
    public RollRules skipping(List<Workload.Id> workloads) {
        return new RollRules(
                by,
                maxUnavailable,
                consent.keepingData(),
                new Drains(drains.scope().skipping(workloads), false, drains.waitForJobs(), drains.ignoresOwnerRules(), drains.terms().keepingData()));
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
