package io.fedctl.api.diagnosis;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * What the loss of each cluster, region, zone or provider would do.
 *
 * @param karmadaVersion the release whose scheduler was played, such as {@code v1.15}
 * @param outages the worst first
 * @param unassigned the clusters that name no such region, zone or provider, and so are in no outage
 */
public record Resilience(
        Domain by, String karmadaVersion, List<Outage> outages, List<String> unassigned, List<String> caveats) {
    /** What is lost at once. */
    public enum Domain {
        CLUSTER,
        REGION,
        ZONE,
        PROVIDER;

        /** The word in flags and output. */
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The loss of some clusters at once. Its placements leave them out, since they run nothing. */
    public record Outage(String name, List<String> clusters, Impact impact) {
        public List<Workload.Id> stranded() {
            return impact.where(Prediction::stranded);
        }

        public List<Workload.Id> atRisk() {
            return impact.where(each -> !each.stranded() && !each.risks().isEmpty());
        }

        public List<Workload.Id> unknown() {
            return impact.where(each -> each.verdict() == Verdict.UNKNOWN);
        }

        /** Why these gates would refuse this loss, in words; empty if they would let it pass. */
        public Optional<String> refusal(Set<Gate> gates, Accepted accepted) {
            return Consent.of(gates, accepted).judge(impact).map(Refusal::message);
        }
    }
}
