package io.fedctl.karmada.forecast;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.karmada.health.Copy;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.CopyStatus;
import java.util.Optional;

/** Tells, by what the members report, a copy that does the work from one that is only there. */
final class LastCopies {
    private LastCopies() {}

    /** Whether deleting it takes something away. */
    static boolean works(Copy copy) {
        return copy.counted().isPresent()
                ? copy.counted().getAsInt() > 0
                : copy.status().isApplied() && whyUseless(copy).isEmpty();
    }

    /** Why a copy that stays cannot take over. One that has not reported yet gets the benefit of the doubt. */
    static Optional<String> whyUseless(Copy copy) {
        Binding binding = copy.binding();
        CopyStatus status = copy.status();
        if (!binding.placed().has(copy.cluster())
                || !status.isReported()
                || binding.kind().onlyObserves()) {
            return Optional.empty();
        }
        if (status.refusal().isPresent()) {
            return Optional.of("has refused its copy (" + status.refusal().get() + ")");
        }
        if (copy.size() == 0 && binding.replicas() > 0) {
            return Optional.empty();
        }
        if (copy.counted().isPresent()) {
            return copy.counted().getAsInt() == 0 ? Optional.of("has no ready replica") : Optional.empty();
        }
        if (binding.kind().isSuspended(status.json().path("status"))) {
            return Optional.of("has only a suspended copy");
        }
        boolean unhealthy = status.health().equals("Unhealthy")
                && copy.shortfall(copy.size()).isPresent();
        return Optional.of(status.json().path("status"))
                .filter(JsonNode::isObject)
                .flatMap(own -> copy.ownObjection())
                .or(() -> unhealthy ? Optional.of("Karmada calls it Unhealthy") : Optional.empty())
                .map(why -> "has a copy that does not work (" + why + ")");
    }
}
