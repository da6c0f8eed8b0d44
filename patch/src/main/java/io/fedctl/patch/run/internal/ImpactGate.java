package io.fedctl.patch.run.internal;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.platform.Platforms;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Predicts the impact of a run's changes, all together, and holds it against the gates. */
public final class ImpactGate {
    /**
     * What the gates made of a run.
     *
     * @param impact null if nothing asked for it
     * @param refusal empty if the run may go on
     */
    public record Judgement(@Nullable Impact impact, String refusal) {
        static final Judgement NONE = new Judgement(null, "");

        public boolean refuses() {
            return !refusal.isEmpty();
        }
    }

    /** Says what changes will do. */
    public interface Predictor {
        Impact predict(Map<Ref, Change> changes, Instant now);

        /** Asks each platform's model. */
        static Predictor of(Inventory fleet) {
            return (changes, now) -> {
                Map<ResourceType, List<Change>> byType = new LinkedHashMap<>();
                changes.forEach((ref, change) -> byType.computeIfAbsent(ref.type(), type -> new ArrayList<>())
                        .add(change));
                return byType.entrySet().stream()
                        .map(each -> Platforms.modelFor(each.getKey()).predict(fleet, each.getValue(), now))
                        .reduce(Impact::and)
                        .orElse(Impact.NONE);
            };
        }
    }

    private final Predictor predictor;
    private final RunContext context;
    private final RunOptions options;
    private final Map<Ref, Change> changes = new LinkedHashMap<>();
    private Judgement judgement = Judgement.NONE;

    ImpactGate(RunContext context, RunOptions options, Predictor predictor) {
        this.predictor = predictor;
        this.context = context;
        this.options = options;
    }

    synchronized Judgement judgement() {
        return judgement;
    }

    /** Judges these changes together with the earlier ones to other objects. A refusal is final. */
    synchronized Judgement judge(Map<Ref, Change> more) {
        if (!judgement.refuses() && (options.impact() || !options.gates().isEmpty())) {
            changes.putAll(more);
            judgement = verdictOn(changes);
        }
        return judgement;
    }

    /** Judges a goal again on a fresher object, if its taints or labels are no longer those that were judged. */
    Judgement rejudge(Ref ref, Edit goal, Resource judged, Resource fresh) {
        boolean same = fresh.taints().equals(judged.taints()) && fresh.labels().equals(judged.labels());
        return same || options.gates().isEmpty() ? judgement() : judge(Map.of(ref, goal.apply(fresh)));
    }

    /** Judges what is left of a run by itself, on fresh facts. Only a refusal takes the place of the first judgement. */
    synchronized Judgement judgeRest(Map<Ref, Change> rest) {
        Judgement fresh = judgement.refuses() ? judgement : verdictOn(rest);
        judgement = fresh.refuses() ? fresh : judgement;
        return fresh;
    }

    private Judgement verdictOn(Map<Ref, Change> judged) {
        Impact impact = predictor.predict(judged, context.clock().instant().truncatedTo(ChronoUnit.SECONDS));
        return new Judgement(
                impact,
                options.gates().stream()
                        .sorted()
                        .flatMap(gate -> gate.objection(impact).stream())
                        .findFirst()
                        .orElse(""));
    }
}
