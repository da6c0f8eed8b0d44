package io.fedctl.patch.controller;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.gate.WaysOn;
import io.fedctl.api.report.DryRun;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.move.MoveRequest;
import io.fedctl.karmada.move.Scope;
import io.fedctl.karmada.roll.ClusterCommand;
import io.fedctl.karmada.roll.MaintenanceWindow;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRequest;
import io.fedctl.karmada.roll.RollRules;
import io.fedctl.karmada.roll.StepGate;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.MoveRules;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** What a roll is asked to do. */
public record RollPlan(
        RollOptions options,
        ClusterTask command,
        TaintAttribution stamp,
        Selection selection,
        Optional<ApprovedRoll> approved) {
    /**
     * The settings with all that the approval and the unfinished roll hand on.
     *
     * @param listener is told what comes from the roll
     */
    StoredFlags.Settings inheriting(Roll roll, RunOptions run, Inventory fleet, Consumer<String> listener) {
        StoredFlags stored = StoredFlags.of(roll);
        StoredFlags inherited = (approved.isPresent() ? stored.adjustable() : stored)
                .notIn(settings(run))
                .withoutIdleSkips(fleet);
        if (!inherited.words().isEmpty()) {
            listener.accept("going on with the flags that the roll has stored: " + Words.shell(inherited.words()));
        }
        StoredFlags.Settings own = inherited.applyTo(settings(run));
        return approved.map(approval ->
                        approval.flags().notIn(own).withoutIdleSkips(fleet).applyTo(own))
                .orElse(own);
    }

    /** Refuses an option that lacks another. */
    void requireComplete(boolean live) {
        MoveRules.requireComplete(options.move(), live);
        if (options.pauseBetweenStages() && options.stageBy().isEmpty()) {
            throw new FedctlException(
                    "--pause-between-stages takes effect only with --stage-by LABEL; add it, or leave the pauses out");
        }
        if (options.window().isEmpty() && !options.timeZone().equals(RollOptions.DEFAULTS.timeZone())) {
            throw new FedctlException("--time-zone takes effect only with --window; add it, or leave the zone out");
        }
    }

    RollRequest request(RunOptions run) {
        TaintAttribution named = new TaintAttribution(stamp.by(), stamp.at(), run.reason(), stamp.ttl(), "");
        return new RollRequest(
                new MoveRequest(options.move(), run.terms().accept(), SharedCordons.ofRoll(named)),
                rules(run),
                run.parallel(),
                options.soak(),
                options.check().isPresent(),
                new StepGate(
                        options.pauseBetweenStages(),
                        options.window().map(MaintenanceWindow::parse),
                        options.timeZone()),
                options.maxFailed(),
                this::selects);
    }

    CommandRunner.Callbacks callbacks(RunContext context) {
        MoveCommands moves = MoveCommands.of(context, options.move());
        return (due, progress) -> {
            if (!(due instanceof ClusterCommand own)) {
                return moves.run(due, progress);
            }
            (own.phase() == RollPhase.MAINTAINING ? command : options.check().orElseThrow()).run(own.cluster());
            return Optional.empty();
        };
    }

    /** Why a roll that was begun or approved with commands cannot go on without them; empty if it lacks none. */
    Optional<Refusal> lackOfCommands(Roll roll, RunOptions run) {
        List<String> agreed = approved.map(approval -> approval.flags().commandsMissingFrom(settings(run)))
                .orElse(List.of());
        if (!agreed.isEmpty()) {
            return lacking("the roll was approved with ", agreed);
        }
        List<String> missing = new ArrayList<>(StoredFlags.of(roll).commandsMissingFrom(settings(run)));
        // A dry run is how the rest of a roll is approved again.
        if (missing.remove(StoredFlags.APPROVAL) && run.dryRun() == DryRun.NONE) {
            return refusal(
                    roll.describe() + " carries out an approved Report; go on with it, or with a newly approved one: "
                            + roll.resumeCommand());
        }
        if (run.dryRun() == DryRun.NONE && command.equals(ClusterTask.MISSING)) {
            if (roll.header().isEmpty()) {
                throw new FedctlException(
                        "a roll needs the command that maintains a cluster, after two dashes: fedctl roll ... -- ./upgrade.sh");
            }
            missing.add("a COMMAND after two dashes");
        }
        return missing.isEmpty() ? Optional.empty() : lacking(roll.describe() + " was begun with ", missing);
    }

    private static Optional<Refusal> lacking(String whose, List<String> missing) {
        return refusal(whose + String.join(" and ", missing) + "; commands and URLs are never stored, so give "
                + (missing.size() == 1 ? "it" : "them") + " again");
    }

    private static Optional<Refusal> refusal(String message) {
        return Optional.of(new Refusal.OfSteps(message, List.of(), 0, WaysOn.NONE));
    }

    /** In the order given; empty for a selector. */
    List<String> names() {
        return selection instanceof Selection.Named named
                ? named.refs().stream().map(Ref::name).toList()
                : List.of();
    }

    private RollRules rules(RunOptions run) {
        RecordedOptions terms = run.terms();
        return new RollRules(
                options.by().toString(),
                options.maxUnavailable(),
                names(),
                options.stageBy(),
                approved.map(approval -> approval.steps(run)),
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
                selection,
                approved);
    }
}
