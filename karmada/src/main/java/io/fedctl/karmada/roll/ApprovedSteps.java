package io.fedctl.karmada.roll;

import io.fedctl.api.gate.Objection;
import io.fedctl.api.gate.Refusal;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.report.ImpactDrift;
import io.fedctl.api.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The steps of an approved dry run, to which a roll keeps.
 *
 * @param acceptNewImpact whether one may go on with a worse impact, and a warning
 */
public record ApprovedSteps(List<Report.Step> steps, boolean acceptNewImpact) {
    /** In the order of their steps. */
    public List<String> clusters() {
        return steps.stream().flatMap(step -> step.clusters().stream()).toList();
    }

    Optional<Report.Step> stepOf(String cluster) {
        return steps.stream().filter(step -> step.clusters().contains(cluster)).findFirst();
    }

    /** Why a step's drain and restore go beyond what was approved for its clusters; empty if they do not. */
    Optional<Refusal> excess(List<String> clusters, Impact drain, Impact restore) {
        List<Report.Step> agreed = clusters.stream()
                .flatMap(name -> stepOf(name).stream())
                .distinct()
                .toList();
        List<Objection> worse = Stream.of(
                        new ImpactDrift(
                                agreed.stream().map(Report.Step::impact).reduce(Impact.NONE, Impact::and), drain),
                        new ImpactDrift(
                                agreed.stream().map(Report.Step::restore).reduce(Impact.NONE, Impact::and), restore))
                .flatMap(drift -> drift.worsening().stream())
                .distinct()
                .toList();
        return worse.isEmpty() ? Optional.empty() : Optional.of(new Refusal.WorseThanApproved(worse));
    }
}
