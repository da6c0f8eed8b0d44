package io.fedctl.karmada.roll;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.forecast.HandoverTerms;
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/**
 * How a roll divides its clusters into steps, and what it refuses.
 *
 * @param by {@code cluster}, {@code region}, {@code zone} or {@code provider}
 * @param maxUnavailable empty for one cluster, or the largest region, zone or provider
 * @param consent that of a drain with the same flags
 * @param names the clusters in the order given; empty if a selector chose them
 * @param stageBy the key of the label whose values are the stages
 */
public record RollRules(
        String by,
        OptionalInt maxUnavailable,
        List<String> names,
        Optional<String> stageBy,
        Optional<ApprovedSteps> approved,
        Consent consent,
        Drains drains) {
    /** The flags that decide what each step's drain does. */
    public record Drains(
            Scope scope, boolean byTaint, Duration waitForJobs, boolean ignoresOwnerRules, HandoverTerms terms) {}

    /** The rules of a roll by handover that deletes no data, and skips these workloads too. */
    public RollRules skipping(List<Workload.Id> workloads) {
        return new RollRules(
                by,
                maxUnavailable,
                names,
                stageBy,
                approved,
                consent.keepingData(),
                new Drains(
                        drains.scope().skipping(workloads),
                        false,
                        drains.waitForJobs(),
                        drains.ignoresOwnerRules(),
                        drains.terms().keepingData()));
    }

    /**
     * The order of clusters that have yet to begin: by stage, then by domain, then as named or else by name. What a roll of this
     * reason left out of service goes first, and what has no domain goes last in its stage. An approval has fixed the order.
     */
    List<String> inOrder(Roll roll, Collection<String> pending) {
        if (approved.isPresent()) {
            return approved.get().clusters().stream().filter(pending::contains).toList();
        }
        ToIntFunction<String> place = name -> names.isEmpty() ? roll.place(name) : names.indexOf(name);
        Function<String, String> domain = name -> domainOf(roll.cluster(name));
        Map<String, Integer> firstPlaces = pending.stream().collect(toMap(domain, place::applyAsInt, Math::min));
        return pending.stream()
                .sorted(comparing((String name) -> Cordons.rollThatClosed(roll.cluster(name))
                                .filter(roll.reason()::equals)
                                .isEmpty())
                        .thenComparing(name -> stageOf(roll.cluster(name)), Stages.ORDER)
                        .thenComparing(name -> domain.apply(name).isEmpty())
                        .thenComparingInt(name -> firstPlaces.getOrDefault(domain.apply(name), 0))
                        .thenComparing(domain)
                        .thenComparingInt(place)
                        .thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** Empty if the roll has no stages, or the cluster lacks the label. */
    String stageOf(Resource cluster) {
        return approved.flatMap(steps -> steps.stepOf(cluster.name()))
                .map(Report.Step::stage)
                .or(() -> stageBy.map(cluster.labels()::get))
                .orElse("");
    }

    boolean isByCluster() {
        return by.equals("cluster");
    }

    /** The region, zone or provider that a cluster is taken with; empty if it names none. */
    String domainOf(Resource cluster) {
        return isByCluster()
                ? ""
                : new Cluster(cluster)
                        .fields().getOrDefault(by, List.of()).stream().sorted().collect(joining(","));
    }
}
