package io.fedctl.patch.internal.roll;

import io.fedctl.api.edit.Stamp;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.internal.karmada.migration.Scope;
import io.fedctl.api.internal.karmada.roll.RollRules;
import io.fedctl.api.report.Terms;
import io.fedctl.api.report.internal.MoveTerms;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Durations;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollOptions;
import io.fedctl.patch.run.RunOptions;
import io.fedctl.patch.run.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** What a roll is asked to do. */
public record RollPlan(RollOptions options, ClusterTask command, Stamp stamp, Selection selection) {
    RollRules rules(RunOptions run) {
        Terms terms = run.terms();
        return new RollRules(
                options.by().toString(),
                options.maxUnavailable(),
                MoveTerms.consent(run.gates(), terms),
                new RollRules.Drains(
                        Scope.of(terms.only(), terms.skip()),
                        terms.method() == Terms.Method.TAINT,
                        terms.waitForJobs(),
                        terms.deleteClaims(),
                        terms.beforeMove()));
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

    /** The flags that decide what the roll does, for a colleague who goes on with it. A command shows only as a placeholder. */
    List<String> flags(RunOptions run) {
        MoveOptions move = options.move();
        List<String> flags = new ArrayList<>();
        BiConsumer<Boolean, String> add =
                (given, flag) -> flags.addAll(given ? List.of(flag.split(" ", 2)) : List.of());
        add.accept(options.by() != RollOptions.DEFAULTS.by(), "--by " + options.by());
        add.accept(
                options.maxUnavailable().isPresent(),
                "--max-unavailable " + options.maxUnavailable().orElse(0));
        add.accept(!options.soak().isZero(), "--soak " + Durations.format(options.soak()));
        move.only().forEach(pattern -> add.accept(true, "--only " + pattern));
        move.skip().forEach(pattern -> add.accept(true, "--skip " + pattern));
        add.accept(move.method() != MoveOptions.DEFAULTS.method(), "--method " + move.method());
        add.accept(!move.minReady().isZero(), "--min-ready " + Durations.format(move.minReady()));
        add.accept(!move.waitForJobs().isZero(), "--wait-for-jobs " + Durations.format(move.waitForJobs()));
        add.accept(move.allowStranded(), "--allow-stranded");
        add.accept(move.deleteClaims(), "--delete-claims");
        run.gates().stream()
                .sorted()
                .filter(gate -> gate != Gate.STRANDED)
                .forEach(gate -> add.accept(true, "--fail-on " + gate));
        run.terms().accept().words().forEach(word -> add.accept(true, "--accept " + word));
        add.accept(move.beforeMove().isPresent(), "--before-move CMD");
        add.accept(move.beforeRelease().isPresent(), "--before-release CMD");
        add.accept(options.check().isPresent(), "--check CMD");
        return flags;
    }
}
