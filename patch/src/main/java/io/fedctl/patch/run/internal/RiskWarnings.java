package io.fedctl.patch.run.internal;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.internal.common.Predictions;
import io.fedctl.api.report.Terms;
import io.fedctl.api.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What a drain or a restore says before it begins, of the risks that do not stop it and that nobody has accepted. */
final class RiskWarnings {
    private static final int MOST_NAMED = 10;

    private RiskWarnings() {}

    static List<String> of(Impact impact, Terms terms) {
        Predicate<Risk> unexpected = risk -> Predictions.isWarnedOf(risk)
                && !terms.accept().risks().contains(risk.type())
                && !(risk.type() == Risk.Type.DATA_LOSS && terms.deleteClaims());
        List<Prediction> endangered = impact.predictions().stream()
                .filter(each -> each.risks().stream().anyMatch(unexpected))
                .sorted(comparing(each -> !Predictions.has(each, Risk.Type.DATA_LOSS)))
                .toList();
        List<String> warnings = endangered.stream()
                .limit(MOST_NAMED)
                .map(each -> each.workload() + " is at risk: "
                        + Words.some(each.risks().stream().filter(unexpected).toList()))
                .collect(toCollection(ArrayList::new));
        if (endangered.size() > MOST_NAMED) {
            warnings.add("at risk too: " + Words.count(endangered.size() - MOST_NAMED, "more workload")
                    + "; --impact lists all");
        }
        return warnings;
    }
}
