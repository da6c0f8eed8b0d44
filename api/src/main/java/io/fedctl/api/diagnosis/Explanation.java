package io.fedctl.api.diagnosis;

import io.fedctl.api.impact.Workload;
import java.util.List;

/**
 * Why a workload is where it is.
 *
 * @param policy as {@code PropagationPolicy shop/web}; empty if it has none, or its binding does not name it
 * @param summary how its policy places it, and what the scheduler last made of that
 * @param clusters those where it is placed first
 */
public record Explanation(Workload.Id workload, String policy, String summary, List<Reason> clusters) {
    /**
     * Why it is, or is not, on one cluster.
     *
     * @param replicas those placed there, or those of an old copy
     * @param change what would change the answer; empty if there is nothing to say
     * @param commands each a way to do that, or to learn more
     */
    public record Reason(
            String cluster, boolean placed, int replicas, String why, String change, List<String> commands) {}
}
