package io.fedctl.karmada.model;

import io.fedctl.api.impact.NotModelledException;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.api.text.Words;
import java.util.Optional;
import java.util.function.Predicate;

/** Whether Karmada's scheduler places a binding at all, and whether the model can follow it. */
public final class Schedulability {
    private Schedulability() {}

    static Optional<String> whySkipped(Binding binding) {
        Resource resource = binding.resource();
        if (resource.at("spec", "suspension", "scheduling").asBoolean()) {
            return Optional.of("its scheduling is suspended");
        }
        if (resource.isTerminating()) {
            return Optional.of("it is being deleted");
        }
        for (String label : PolicyRef.CLAIM_LABELS) {
            if (PolicyRef.hasLabel(binding, label)) {
                return Optional.empty();
            }
        }
        return Optional.of("no policy claims it, so the scheduler skips it");
    }

    /** What the scheduler said when it last failed, if that was for such a reason. */
    public static Optional<String> failure(Binding binding, Predicate<String> reason) {
        return binding.resource()
                .at("status", "conditions")
                .valueStream()
                .filter(each -> Json.text(each, "type").equals("Scheduled")
                        && Json.text(each, "status").equals("False")
                        && reason.test(Json.text(each, "reason")))
                .map(each -> each.path("message").asText(Json.text(each, "reason")))
                .findFirst();
    }

    /** Refuses to predict a binding that is placed by means that the model lacks. */
    public static void requireModelled(Binding binding) {
        Resource resource = binding.resource();
        String scheduler = resource.text("spec", "schedulerName");
        if (!scheduler.isEmpty() && !scheduler.equals("default-scheduler")) {
            throw new NotModelledException("the scheduler " + Words.quote(scheduler));
        }
        if (resource.at("spec", "components").size() > 1) {
            throw new NotModelledException("a workload with several pod templates");
        }
    }
}
