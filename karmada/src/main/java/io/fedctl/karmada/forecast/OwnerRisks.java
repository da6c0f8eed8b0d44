package io.fedctl.karmada.forecast;

import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Risk;
import io.fedctl.api.impact.Verdict;
import io.fedctl.karmada.data.OwnerRules;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.move.MovePolicies;
import io.fedctl.karmada.move.Operation;
import java.util.List;
import java.util.stream.Stream;

/** Gives each prediction its owner's rules, and a risk where the run could not obey them. */
record OwnerRisks(Operation operation, FleetState state, MovePolicies policies) {
    Prediction ofHandover(Binding binding, Prediction prediction, boolean roll) {
        OwnerRules.Said said = policies.rulesOf(binding);
        if (roll && said.skip().isPresent() && !binding.isFinished() && policies.isInScope(binding)) {
            return forbidding(
                    shown(binding, prediction),
                    said.skip().get() + ", and COMMAND would run under it; --ignore-owner-rules moves it");
        }
        boolean endsFirst =
                said.waitForEnd().isPresent() && prediction.left().stream().allMatch(state::isReady);
        return checked(binding, endsFirst ? prediction.without(Risk.Type.RESTARTS_WORK) : prediction);
    }

    Prediction ofEviction(Binding binding, Prediction prediction) {
        OwnerRules.Said said = policies.rulesOf(binding);
        return said.skip()
                .or(said::waitForEnd)
                .filter(rule -> prediction.isEvicted())
                .map(rule -> forbidding(
                        shown(binding, prediction),
                        rule + ", which Karmada's eviction does not obey; --ignore-owner-rules moves it"))
                .orElseGet(() -> checked(binding, prediction));
    }

    Stream<String> caveats() {
        return policies.owners().refusals().stream()
                .map(why -> "Owners' rules are not obeyed where they cannot be read: " + why);
    }

    private Prediction checked(Binding binding, Prediction prediction) {
        OwnerRules.Said said = policies.rulesOf(binding);
        Prediction shown = shown(binding, prediction);
        if (prediction.verdict() == Verdict.STAYS) {
            return shown;
        }
        return said.unread()
                .map(failure -> shown.withRisks(List.of(
                        new Risk(Risk.Type.UNVERIFIED, clusterOf(prediction), new Cause.RulesUnread(failure).text()))))
                .or(() -> said.error().map(error -> forbidding(shown, error.text())))
                .orElse(shown);
    }

    /** With those that the run passes over, too. */
    private Prediction shown(Binding binding, Prediction prediction) {
        List<Prediction.Rule> rules = policies.owners().of(binding).rules();
        return rules.isEmpty() ? prediction : prediction.withRules(rules);
    }

    private Prediction forbidding(Prediction prediction, String why) {
        return prediction.withRisks(List.of(new Risk(Risk.Type.OWNER_RULE, clusterOf(prediction), why)));
    }

    private String clusterOf(Prediction prediction) {
        return Stream.concat(
                        prediction.left().stream(),
                        operation.clusters().stream().sorted())
                .findFirst()
                .orElseThrow();
    }
}
