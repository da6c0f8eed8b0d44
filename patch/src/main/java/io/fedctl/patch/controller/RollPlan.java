package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.reconcile.Command;
import io.fedctl.karmada.roll.ClusterCommand;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRequest;
import io.fedctl.karmada.roll.RollRules;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a roll is asked to do. */
public record RollPlan(RollOptions options, ClusterTask command, TaintAttribution stamp, Selection selection) {
    RollRequest request(RunOptions run) {
        TaintAttribution named = new TaintAttribution(stamp.by(), stamp.at(), run.reason(), stamp.ttl(), "");
        return new RollRequest(
                new MoveRequest(options.move(), run.terms().accept(), SharedCordons.ofRoll(named)),
                rules(run),
                run.parallel(),
                options.soak(),
                options.check().isPresent(),
                this::selects);
    }

    void run(Command due) throws Exception {
        if (due instanceof ClusterCommand own) {
            (own.phase() == RollPhase.MAINTAINING ? command : options.check().orElseThrow()).run(own.cluster());
        } else {
            CommandRunner.hooksOf(options.move()).run(due);
        }
    }

    /** Why a roll that was begun with commands cannot go on without them; empty if it lacks none. */
    Optional<Refusal> lackOfCommands(Roll roll, RunOptions run) {
        List<String> missing = new ArrayList<>(StoredFlags.of(roll).commandsMissingFrom(settings(run)));
        if (run.dryRun() == DryRun.NONE && command.equals(ClusterTask.MISSING)) {
            if (roll.header().isEmpty()) {
                throw new FedctlException("a roll needs the command that maintains a cluster, after two dashes: fedctl roll ... -- ./upgrade.sh");
            }
            missing.add("a COMMAND after two dashes");
        }
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Refusal.OfSteps(
                        roll.describe() + " was begun with " + String.join(" and ", missing) + "; commands and URLs are never stored, so give " + (missing.size() == 1 ? "it" : "them") + " again",
                        List.of(), 0, WaysOn.NONE));
    }

    private RollRules rules(RunOptions run) {
        RecordedOptions terms = run.terms();
        return new RollRules(
                options.by().toString(),
                options.maxUnavailable(),
                terms.consent(run.gates()),
                new RollRules.Drains(
                        Scope.of(terms.only(), terms.skip()),
                        terms.method() == RecordedOptions.Method.TAINT,
                        terms.waitForJobs(),
                        terms.ignoreOwnerRules(),
                        HandoverTerms.of(options.move(), true)));
    }

    /** Names select the same clusters at any time, so they need not be remembered. */
    Optional<String> selector() {
        return selection instanceof Selection.Matching matching
                ? Optional.of(matching.selector().toString())
                : Optional.empty();
    }

    private boolean selects(Resource cluster) {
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
