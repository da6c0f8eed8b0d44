package io.fedctl.patch.controller.roll;

import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.report.MoveTerms;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.roll.RollRules;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.Optional;

/** What a roll is asked to do. */
public record RollPlan(RollOptions options, ClusterTask command, TaintAttribution stamp, Selection selection) {
    RollRules rules(RunOptions run) {
        RecordedOptions terms = run.terms();
        return new RollRules(
                options.by().toString(),
                options.maxUnavailable(),
                MoveTerms.consent(run.gates(), terms),
                new RollRules.Drains(
                        Scope.of(terms.only(), terms.skip()),
                        terms.method() == RecordedOptions.Method.TAINT,
                        terms.waitForJobs(),
                        terms.deleteClaims()));
    }

    /** Names select the same clusters at any time, so they need not be remembered. */
    Optional<String> selector() {
        return selection instanceof Selection.Matching matching
                ? Optional.of(matching.selector().toString())
                : Optional.empty();
    }

    boolean selects(Resource cluster) {
        return !(selection instanceof Selection.Matching matching)
                || matching.selector().matches(cluster);
    }

    StoredFlags.Settings settings(RunOptions run) {
        return new StoredFlags.Settings(options, run, Optional.ofNullable(stamp.ttl()));
    }

    RollPlan with(StoredFlags.Settings settings) {
        return new RollPlan(
                settings.roll(),
                command,
                new TaintAttribution(
                        stamp.by(), stamp.at(), stamp.reason(), settings.ttl().orElse(null), stamp.plan()),
                selection);
    }
}
