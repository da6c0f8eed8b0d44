package io.fedctl.patch.history;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Result;
import io.fedctl.api.gate.Objection;
import io.fedctl.api.impact.Impact;
import io.fedctl.api.impact.Placement;
import io.fedctl.api.impact.Prediction;
import io.fedctl.api.impact.Verdict;
import io.fedctl.api.impact.Workload;
import io.fedctl.api.report.ImpactDrift;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Inventory;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Words;
import io.fedctl.karmada.health.Health;
import io.fedctl.karmada.model.Binding;
import io.fedctl.karmada.model.Cause;
import io.fedctl.karmada.model.FleetState;
import io.fedctl.karmada.model.KarmadaVersion;
import io.fedctl.karmada.model.TaskDialect;
import io.fedctl.patch.fleet.PlacementModels;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what runs where, and holds it against a Report. */
public record Verifier(Report report, Inventory fleet, Instant now) {
    private static final String MISPLACED = "not placed as predicted";

    /** What became of a workload, and how that departs from its prediction. */
    private record Finding(@Nullable Placement placement, String trouble, Optional<String> difference) {}

    public Verification verify() {
        Impact agreed = report.approval() == null ? null : report.approval().impact();
        if (agreed == null
                && report.impact() == null
                && report.moves().isEmpty()
                && report.steps().isEmpty()) {
            throw new FedctlException(
                    "run " + report.id() + " (fedctl " + Words.shell(report.command())
                            + ") holds no impact, so there is nothing to verify; a run keeps one if it evicts, or is given --impact");
        }
        Map<Workload.Id, Prediction> approved = ImpactDrift.byWorkload(agreed);
        Map<Workload.Id, Prediction> predicted = ImpactDrift.byWorkload(report.impact());
        predicted.putAll(homecomings());
        report.moves().forEach(move -> predicted.putIfAbsent(move.workload(), intentOf(move)));
        List<String> reopened = reopened();
        Function<Prediction, Finding> findings = reopened.isEmpty() ? inFleet() : inRecord();
        List<Verification.Row> rows = new ArrayList<>();
        for (Workload.Id id : Stream.concat(predicted.keySet().stream(), approved.keySet().stream())
                .distinct()
                .toList()) {
            Prediction then = approved.get(id);
            Prediction ran = predicted.get(id);
            List<String> differences = new ArrayList<>();
            if (agreed != null && ran != null) {
                fromApproval(then, ran).ifPresent(differences::add);
            }
            Prediction expected = requireNonNull(ran == null ? then : ran);
            Finding found = findings.apply(expected);
            found.difference().ifPresent(differences::add);
            if (!found.trouble().isEmpty() && !expected.stranded()) {
                differences.add("does not run in full");
            }
            rows.add(new Verification.Row(id, then, ran, found.placement(), found.trouble(), List.copyOf(differences)));
        }
        rows.sort(comparing(row -> !row.differs()));
        return new Verification(report, now, List.copyOf(rows), reopened);
    }

    private static Optional<String> fromApproval(@Nullable Prediction approved, Prediction predicted) {
        return ImpactDrift.newHarms(approved, predicted).stream()
                .map(Objection.Harm::word)
                .reduce((first, second) -> first + " and " + second)
                .map(harms -> "not approved as " + harms)
                .or(() -> {
                    boolean same = (approved == null || approved.verdict() == Verdict.STAYS)
                            ? predicted.verdict() == Verdict.STAYS
                            : approved.finalPlacement().equals(predicted.finalPlacement());
                    return same
                            ? Optional.empty()
                            : Optional.of(approved == null ? "not in the approval" : "not predicted as approved");
                });
    }

    private List<String> reopened() {
        Set<String> drained = report.changes().stream()
                .filter(entry -> entry.result() == Result.DRAINED || entry.result() == Result.PARTLY_DRAINED)
                .map(entry -> entry.ref().name())
                .collect(toSet());
        return drained.isEmpty() || !report.isReal() || report.origin().offline()
                ? List.of()
                : fleet.list(Cluster.TYPE).stream()
                        .filter(cluster -> drained.contains(cluster.name())
                                && !Cluster.CORDON.isAmong(cluster.taints())
                                && !Cluster.DRAIN.isAmong(cluster.taints()))
                        .map(Resource::name)
                        .sorted()
                        .toList();
    }

    /** A move records only the object's own placement, without the clusters where it follows others or is held. */
    private Function<Prediction, Finding> inRecord() {
        Map<Workload.Id, Report.Move> moves = new HashMap<>();
        report.moves().forEach(move -> moves.put(move.workload(), move));
        return expected -> {
            Report.Move move = moves.get(expected.workload());
            if (move == null) {
                return new Finding(null, "", Optional.empty());
            }
            Placement placement = expected.finalPlacement();
            boolean placed = expected.verdict() == Verdict.UNKNOWN
                    || move.after().equals(placement)
                    || (placement.total() == 0
                            && placement.clusters().containsAll(move.after().clusters()));
            Optional<String> difference =
                    switch (move.outcome()) {
                        case TAKEN_BACK -> Optional.of("its move was taken back");
                        case FAILED -> Optional.of("its move failed");
                        case MOVED, HELD -> placed ? Optional.empty() : Optional.of(MISPLACED);
                    };
            return new Finding(
                    move.after().isEmpty() && placed && !placement.isEmpty() ? null : move.after(), "", difference);
        };
    }

    private Function<Prediction, Finding> inFleet() {
        Map<Workload.Id, Workload> live = workloads();
        FleetState state = stateOf(live.values());
        return expected -> {
            boolean over =
                    expected.later() == null || !now.isBefore(expected.later().at());
            Placement placement = over ? expected.finalPlacement() : expected.after();
            Workload workload = live.get(expected.workload());
            if (workload == null) {
                return new Finding(null, "", placement.isEmpty() ? Optional.empty() : Optional.of("no longer exists"));
            }
            Placement actual = workload.placement();
            String trouble = "";
            if (workload instanceof Binding binding) {
                Placement held =
                        placement.where(cluster -> expected.before().has(cluster) && binding.isHeldOn(cluster));
                actual = actual.with(held.clusters(), held::on);
                boolean onlyHeld = binding.placement().isEmpty() && !actual.isEmpty();
                // An outage elsewhere says nothing about a run that left the workload alone.
                Predicate<String> judged =
                        expected.verdict() == Verdict.STAYS ? Health.tellingClusters(binding, state) : cluster -> true;
                trouble = binding.isClaim() || onlyHeld
                        ? ""
                        : Health.trouble(binding, judged, state, true)
                                .map(Cause::text)
                                .orElse("");
            }
            return new Finding(actual, trouble, fromPrediction(expected, placement, workload, actual));
        };
    }

    private static Optional<String> fromPrediction(
            Prediction expected, Placement placement, Workload workload, Placement actual) {
        if (expected.verdict() == Verdict.UNKNOWN) {
            return Optional.empty();
        }
        Set<String> left = new TreeSet<>(expected.before().clusters());
        left.removeAll(placement.clusters());
        // Only Karmada's model names every destination.
        boolean placed = workload instanceof Binding
                ? actual.equals(placement)
                : actual.clusters().containsAll(placement.clusters()) && Collections.disjoint(actual.clusters(), left);
        if (!placed) {
            return Optional.of(MISPLACED);
        }
        left.retainAll(workload.leaving());
        boolean keptOnPurpose =
                workload instanceof Binding binding && binding.role().holdsData();
        return left.isEmpty() || keptOnPurpose || expected.stranded()
                ? Optional.empty()
                : Optional.of("its old copy is still on " + Words.some(left));
    }

    /**
     * A roll is to leave each workload where its last step found it. The recorded move counts instead where a cluster stays
     * closed, or where the step was taken up with the workload already away.
     */
    private Map<Workload.Id, Prediction> homecomings() {
        Map<Workload.Id, Prediction> homes = new LinkedHashMap<>();
        if (report.steps().isEmpty()) {
            return homes;
        }
        report.steps().stream()
                .flatMap(step -> step.impact().predictions().stream())
                .forEach(each -> homes.put(
                        each.workload(),
                        intentOf(new Report.Move(
                                each.workload(), each.before(), each.before(), Report.Move.Outcome.MOVED, ""))));
        Set<String> closed = fleet.list(Cluster.TYPE).stream()
                .filter(cluster -> Cluster.DRAIN.isAmong(cluster.taints()))
                .map(Resource::name)
                .collect(toSet());
        Set<String> rolled = report.steps().stream()
                .flatMap(step -> step.clusters().stream())
                .collect(toSet());
        for (Report.Move move : report.moves()) {
            Set<String> home = Optional.ofNullable(homes.get(move.workload()))
                    .map(each -> each.before().clusters())
                    .orElse(Set.of());
            if (!Collections.disjoint(home, closed)
                    || move.after().clusters().stream()
                            .anyMatch(name -> rolled.contains(name) && !home.contains(name))) {
                homes.remove(move.workload());
            }
        }
        return homes;
    }

    private static Prediction intentOf(Report.Move move) {
        return new Prediction(
                move.workload(),
                move.before().equals(move.after()) ? Verdict.STAYS : Verdict.MOVES,
                List.of(),
                move.before(),
                move.after(),
                null,
                false,
                move.why(),
                List.of(),
                List.of());
    }

    private Map<Workload.Id, Workload> workloads() {
        Map<Workload.Id, Workload> live = new HashMap<>();
        Stream.concat(
                        report.changes().stream().map(entry -> entry.ref().type()),
                        report.moves().stream().limit(1).map(move -> Cluster.TYPE))
                .distinct()
                .flatMap(type -> PlacementModels.of(type).workloads(fleet).stream())
                .forEach(workload -> live.put(workload.id(), workload));
        return live;
    }

    private FleetState stateOf(Collection<Workload> workloads) {
        List<Binding> bindings = workloads.stream()
                .filter(Binding.class::isInstance)
                .map(Binding.class::cast)
                .toList();
        return new FleetState(
                bindings,
                bindings.isEmpty() ? List.of() : fleet.list(Cluster.TYPE),
                KarmadaVersion.ASSUMED,
                TaskDialect.CURRENT,
                now);
    }
}
