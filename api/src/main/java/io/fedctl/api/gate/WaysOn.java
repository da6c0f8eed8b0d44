package io.fedctl.api.gate;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * How a refused drain, restore or roll can go ahead. Neither way deletes data or takes a workload down.
 *
 * @param safe moves all that nothing objects to
 * @param risky accepts every risk that can be accepted
 */
public record WaysOn(Optional<Way> safe, Optional<Way> risky) {
    public static final WaysOn NONE = new WaysOn(Optional.empty(), Optional.empty());

    /**
     * What to add to the refused run.
     *
     * @param accept the words of {@link Accepted}
     * @param handover whether fedctl must move the workloads itself, although the run left that to Karmada
     */
    public record Way(List<Workload.Id> skip, List<String> accept, boolean handover) {}

    /**
     * Leaving one workload where it is may endanger another, so each way is judged again until nothing objects to it.
     *
     * @param objections those to a handover that deletes no data, and skips these workloads too
     */
    public static WaysOn find(Function<List<Workload.Id>, List<Objection>> objections) {
        Map<List<Workload.Id>, List<Objection>> judged = new HashMap<>();
        Function<List<Workload.Id>, List<Objection>> once = skip -> judged.computeIfAbsent(skip, objections);
        return new WaysOn(
                safe(once), skipping(once, objection -> word(objection).isEmpty()));
    }

    /** Just the first way; empty if skipping does not help. */
    public static Optional<Way> safe(Function<List<Workload.Id>, List<Objection>> objections) {
        return skipping(objections, objection -> true);
    }

    /** The same ways, for a run by Karmada's eviction that has these objections. It keeps its method if they can all be accepted. */
    public WaysOn insteadOfEviction(List<Objection> objections) {
        return objections.stream().allMatch(each -> word(each).isPresent())
                ? new WaysOn(safe, Optional.of(new Way(List.of(), words(objections), false)))
                : this;
    }

    private static Optional<Way> skipping(
            Function<List<Workload.Id>, List<Objection>> judge, Predicate<Objection> avoided) {
        Set<Workload.Id> skip = new LinkedHashSet<>();
        while (true) {
            List<Objection> objections = judge.apply(List.copyOf(skip));
            List<Workload.Id> blocking = objections.stream()
                    .filter(avoided)
                    .flatMap(each -> each.workloads().stream())
                    .toList();
            if (blocking.isEmpty()) {
                return Optional.of(new Way(List.copyOf(skip), words(objections), true));
            }
            // A claim that follows a workload stays with it, and need not be named.
            List<Workload.Id> named =
                    blocking.stream().filter(id -> !id.isClaim()).toList();
            if (!skip.addAll(named) && !skip.addAll(blocking)) {
                return Optional.empty();
            }
        }
    }

    private static List<String> words(List<Objection> objections) {
        return objections.stream()
                .flatMap(each -> word(each).stream())
                .distinct()
                .toList();
    }

    /** The word that accepts an objection; empty if none does. */
    private static Optional<String> word(Objection objection) {
        if (objection.harm() instanceof Objection.AtRisk risk) {
            return Optional.of(risk.type())
                    .filter(type -> type != Risk.Type.DATA_LOSS && type != Risk.Type.OWNER_RULE)
                    .map(Risk.Type::toString);
        }
        return Optional.of(Verdict.UNKNOWN.toString()).filter(word -> objection.harm() == Objection.Fate.UNKNOWN);
    }
}
