package io.fedctl.karmada.forecast;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Quantities;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Schedulability;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Karmada's webhook refuses a placement that leaves its namespace over a FederatedResourceQuota. */
final class Quotas {
    static final ResourceType TYPE = new ResourceType(
            "policy.karmada.io", "v1alpha1", "FederatedResourceQuota", "federatedresourcequotas", true);

    private final Policies policies;

    /** What the workloads that were judged so far add, by namespace and resource. */
    private final Map<List<String>, BigDecimal> added = new HashMap<>();

    Quotas(Policies policies) {
        this.policies = policies;
    }

    /** What the scheduler said, if a quota refused the placement that it last tried to write. */
    static Optional<String> lastRefusal(Binding binding) {
        return Schedulability.failure(binding, "QuotaExceeded"::equals);
    }

    /** The prediction, or what is left of it if the new placement is refused. */
    Prediction admit(Binding binding, Prediction prediction, boolean handedOver) {
        if (prediction.verdict() == Verdict.UNKNOWN
                || prediction.stranded()
                || !(prediction.after().exceeds(prediction.before())
                        || prediction.finalPlacement().exceeds(prediction.before()))) {
            return prediction;
        }
        long growth = prediction.finalPlacement().total() - binding.placed().total();
        // An eviction takes two writes, so the second is judged even if it only gives back what the first took.
        boolean judged = growth != 0 || prediction.isEvicted();
        return lastRefusal(binding)
                .filter(said -> growth > 0)
                .map(said ->
                        "a quota refuses its " + prediction.finalPlacement().total() + " replicas: " + said)
                .or(() -> judged ? charge(binding, growth) : Optional.empty())
                .map(why -> refused(prediction, why, prediction.isEvicted() || handedOver))
                .orElse(prediction);
    }

    private Optional<String> charge(Binding binding, long growth) {
        Map<List<String>, BigDecimal> more = new HashMap<>();
        for (Map.Entry<String, JsonNode> need : binding.request().properties()) {
            String resource = need.getKey();
            List<String> account = List.of(binding.id().namespace(), resource);
            for (Resource quota : policies.in(TYPE, binding.id().namespace())) {
                JsonNode limit = quota.at("spec", "overall", resource);
                JsonNode used = quota.at("status", "overallUsed", resource);
                // With static assignments the members' own quotas hold. Without, only enforcement reports what is used.
                if (limit.isMissingNode()
                        || used.isMissingNode()
                        || !quota.at("spec", "staticAssignments").isEmpty()) {
                    continue;
                }
                BigDecimal own = Quantities.parse(need.getValue()).multiply(BigDecimal.valueOf(growth));
                BigDecimal sum = Quantities.parse(used)
                        .add(added.getOrDefault(account, BigDecimal.ZERO))
                        .add(own);
                if (sum.compareTo(Quantities.parse(limit)) > 0) {
                    return Optional.of("FederatedResourceQuota " + quota.namespace() + "/" + quota.name()
                            + " refuses its new placement: " + resource + " would be "
                            + Quantities.canonical(resource, sum) + " of " + limit.asText());
                }
                more.put(account, own.max(BigDecimal.ZERO));
            }
        }
        more.forEach((account, amount) -> added.merge(account, amount, BigDecimal::add));
        return Optional.empty();
    }

    /** It loses the copies that are evicted, and gains none. */
    private static Prediction refused(Prediction prediction, String why, boolean stranded) {
        Placement soon = prediction.before().without(prediction.evictedFrom());
        Prediction.Later later = prediction.later();
        if (later != null) {
            later = new Prediction.Later(later.at(), later.evictedFrom(), soon.without(later.evictedFrom()));
        }
        return Prediction.of(
                prediction.workload(),
                prediction.before(),
                prediction.evictedFrom(),
                soon,
                later,
                stranded,
                prediction.isEvicted() ? List.of(prediction.why(), why) : List.of(why),
                prediction.remedy());
    }
}
