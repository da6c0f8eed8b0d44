package io.fedctl.cli.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What workloads have in common when a change does the same to them for the same reason.
 *
 * @param route the clusters that lose replicas and those that gain some, as {@code foo → bar, baz}
 */
record ImpactGroup(String label, Colour colour, boolean trouble, String route, String why, List<Risk> risks) {
    /**
     * The predictions by their fates, the worst first.
     *
     * @param understood a reason that is given once for all, and so is left out here
     */
    static Map<ImpactGroup, List<Prediction>> group(Impact impact, String understood) {
        return impact.predictions().stream()
                .collect(groupingBy(each -> of(each, understood), LinkedHashMap::new, toList()));
    }

    /** The taint that drives off all that is evicted at once, as a reason; empty if there is no such one. */
    static String commonReason(Impact impact) {
        List<String> reasons = impact.predictions().stream()
                .filter(each -> each.verdict() == Verdict.EVICTED)
                .map(each -> each.why().split("; ", 2)[0])
                .filter(reason -> !reason.startsWith("follows "))
                .toList();
        return reasons.size() > 1
                        && Set.copyOf(reasons).size() == 1
                        && reasons.get(0).startsWith("does not tolerate ")
                ? reasons.get(0)
                : "";
    }

    private static ImpactGroup of(Prediction prediction, String understood) {
        boolean unknown = prediction.verdict() == Verdict.UNKNOWN;
        boolean failing = prediction.stranded() || !prediction.risks().isEmpty();
        String why = Stream.concat(
                        ImpactView.consequences(prediction).stream(),
                        Stream.of(prediction.why().split("; ", -1))
                                .filter(reason -> !reason.isEmpty()
                                        && !(prediction.verdict() == Verdict.EVICTED && reason.equals(understood))))
                .collect(joining("; "));
        String rules = prediction.rules().stream().map(Object::toString).collect(joining("; "));
        return new ImpactGroup(
                prediction.stranded()
                        ? "STRANDED"
                        : failing ? "AT RISK" : prediction.verdict().toString(),
                failing ? Colour.RED : prediction.verdict() == Verdict.STAYS ? Colour.GREEN : Colour.YELLOW,
                failing || unknown,
                unknown ? "" : route(prediction),
                why + (why.isEmpty() || rules.isEmpty() ? "" : "; ") + rules,
                prediction.risks());
    }

    private static String route(Prediction prediction) {
        Set<String> from =
                prediction.before().surplusOver(prediction.finalPlacement()).clusters();
        Set<String> to =
                prediction.finalPlacement().surplusOver(prediction.before()).clusters();
        if (from.isEmpty()) {
            return to.isEmpty() ? "" : "onto " + Words.some(to);
        }
        if (ImpactView.isOpen(prediction)) {
            return Words.some(from) + " → ?";
        }
        if (to.isEmpty() && prediction.stranded() && prediction.finalPlacement().isEmpty()) {
            return Words.some(from) + " → nowhere";
        }
        return to.isEmpty() ? "off " + Words.some(from) : Words.some(from) + " → " + Words.some(to);
    }
}
