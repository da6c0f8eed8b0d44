package io.fedctl.patch.controller;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.FedctlException;
import io.fedctl.api.edit.Change;
import io.fedctl.api.report.DataCopy;
import io.fedctl.api.report.Report;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.reconcile.Action;
import io.fedctl.karmada.reconcile.Notice;
import io.fedctl.karmada.roll.Driver;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollReconciler;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.karmada.roll.RollSteps;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.move.RollNotification;
import io.fedctl.patch.run.RunContext;
import io.fedctl.patch.write.FleetWriter;
import io.fedctl.patch.write.WriteResult;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** Gathers what a roll's drains and restores do, and turns it into {@link RollEvent}s. */
final class RollLedger implements Ledger {
    private final RunContext context;
    private final Driver driver;
    private final FleetWriter writer;
    private final Consumer<RollEvent> events;
    private final NotificationQueue notifications;
    private final Map<String, RollEvent> latest = new HashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private List<Report.Move> moves = List.of();
    private final PauseLog pauses = new PauseLog();
    private List<String> moving = List.of();
    private Roll roll;
    private int steps;

    RollLedger(
            RunContext context,
            Driver driver,
            FleetWriter writer,
            Roll roll,
            Consumer<RollEvent> events,
            NotificationQueue notifications) {
        this.notifications = notifications;
        this.context = context;
        this.driver = driver;
        this.writer = writer;
        this.roll = roll;
        this.events = events;
    }

    /** Tells where each cluster stands, in the order of the steps. */
    void start(Roll claimed, RollSteps planned) {
        roll = claimed;
        Map<String, Integer> forecast = new HashMap<>();
        planned.all().forEach(step -> step.clusters().forEach(name -> forecast.put(name, step.number())));
        ToIntFunction<String> number =
                name -> roll.stepOf(name) > 0 ? roll.stepOf(name) : forecast.getOrDefault(name, 0);
        steps = Math.max(
                roll.latestStep().map(RollRecord::steps).orElse(0),
                planned.steps().isEmpty() ? 0 : planned.steps().lastKey());
        planned.members().keySet().stream()
                .sorted(comparing((String name) -> roll.phase(name) == RollPhase.PENDING)
                        .thenComparingInt(number))
                .forEach(name -> announce(name, phaseOf(name), number.applyAsInt(name), ""));
    }

    /** The roll as this process last wrote it. */
    Roll roll() {
        return roll;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    List<DataCopy> copies() {
        return pauses.copies();
    }

    List<Report.Move> moves() {
        return moves;
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }

    @Override
    public void setMoves(List<Report.Move> all) {
        moves = all;
    }

    /** Each is planned on the cluster's latest state, so none is made once another driver has claimed it. */
    @Override
    public List<Edited> edit(List<Action.EditCluster> edits) {
        return edits.stream().map(this::edit).toList();
    }

    private Edited edit(Action.EditCluster step) {
        Ref ref = new Ref(Cluster.TYPE, "", step.cluster());
        try {
            WriteResult result = writer.update(ref, context.fleet().get(ref), cluster -> {
                driver.own(cluster);
                Change change = step.edit().apply(cluster);
                warnings.addAll(change.warnings());
                return change;
            });
            result.written().ifPresent(this::stored);
            return new Edited(
                    step.cluster(),
                    result.written(),
                    result instanceof WriteResult.GivenUp givenUp ? givenUp.error() : "");
        } catch (FedctlException e) {
            return new Edited(step.cluster(), Optional.empty(), e.getMessage());
        }
    }

    @Override
    public void stored(Resource cluster) {
        RollEvent.Phase before = phaseOf(cluster.name());
        roll = new Roll(
                roll.reason(),
                Stream.concat(roll.fleet().values().stream(), Stream.of(cluster))
                        .toList());
        RollRecord record = roll.records().get(cluster.name());
        RollEvent.Phase phase = phaseOf(cluster.name());
        if (record != null && phase != before) {
            steps = Math.max(
                    record.steps(), roll.latestStep().map(RollRecord::steps).orElse(0));
            moving = List.of();
            announce(cluster.name(), phase, record.step(), "");
            notifications.add(
                    RollNotification.Type.PHASE,
                    Optional.ofNullable(latest.get(cluster.name())),
                    record.failure().orElse("cluster " + cluster.name() + " is " + phase) + " (step " + record.step()
                            + " of " + steps + ")");
        }
    }

    @Override
    public void tell(Notice notice) {
        if (notice instanceof RollReconciler.Waits waits) {
            if (waits(waits.cluster(), waits.what()) && roll.work().isEmpty()) {
                notifications.add(
                        RollNotification.Type.WAITING,
                        Optional.ofNullable(latest.get(waits.cluster())),
                        "cluster " + waits.cluster() + " waits for " + waits.what());
            }
        } else if (notice instanceof RollReconciler.Moving some) {
            moving = some.clusters();
        } else if (notice instanceof Notice.Paused paused && pauses.add(paused.copy())) {
            note(paused.copy());
        }
    }

    @Override
    public void waiting(List<String> lines) {
        String what = lines.isEmpty()
                ? ""
                : lines.get(0) + (lines.size() > 1 ? " [and " + (lines.size() - 1) + " more]" : "");
        moving.forEach(cluster -> waits(cluster, what));
    }

    /** Keeps a stop for later drivers. It must not hold up a workload that is stopped, so a failure is only a warning. */
    private void note(DataCopy copy) {
        moving.stream()
                .filter(name -> name.equals(copy.from()) || name.equals(copy.to()))
                .findFirst()
                .or(() -> moving.stream().findFirst())
                .ifPresent(name -> {
                    try {
                        stored(writer.storeRecord(name, cluster -> driver.note(cluster, copy)));
                    } catch (FedctlException e) {
                        warn("a later driver's Report may lack the copy of " + copy.workload() + ": " + e.getMessage());
                    }
                });
    }

    /** Says whether that is news. */
    private boolean waits(String cluster, String what) {
        RollEvent last = requireNonNull(latest.get(cluster));
        announce(cluster, last.phase(), last.step(), what);
        return !last.waitingFor().equals(what);
    }

    private void announce(String cluster, RollEvent.Phase phase, int step, String what) {
        RollEvent event = new RollEvent(context.clock().instant(), cluster, phase, step, steps, what);
        RollEvent last = latest.put(cluster, event);
        if (last == null || last.phase() != phase || !last.waitingFor().equals(what)) {
            events.accept(event);
        }
    }

    private RollEvent.Phase phaseOf(String cluster) {
        return roll.failureOf(cluster).isPresent()
                ? RollEvent.Phase.FAILED
                : RollEvent.Phase.valueOf(roll.phase(cluster).name());
    }
}
