package io.fedctl.patch.controller.roll;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.fedctl.api.report.Report;
import io.fedctl.karmada.roll.Roll;
import io.fedctl.karmada.roll.RollPhase;
import io.fedctl.karmada.roll.RollRecord;
import io.fedctl.patch.move.MoveEvent;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.run.RunContext;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Turns what a roll and its drains and restores do into {@link RollEvent}s. */
final class RollProgress implements RunContext.Listener {
    private final RunContext context;
    private final Consumer<RollEvent> events;
    private final Map<String, RollEvent> latest = new HashMap<>();
    private List<String> busy = List.of();
    private int steps;

    RollProgress(RunContext context, Consumer<RollEvent> events) {
        this.context = context;
        this.events = events;
    }

    /** Tells where each cluster stands, in the order of the steps. */
    synchronized void start(Roll roll, Collection<String> members, List<Report.Step> planned) {
        Map<String, Integer> numbers = new HashMap<>();
        roll.records().forEach((name, record) -> numbers.put(name, record.step()));
        planned.forEach(step -> step.clusters().forEach(name -> numbers.put(name, step.number())));
        steps = Math.max(
                roll.latestStep().map(RollRecord::steps).orElse(0),
                planned.isEmpty() ? 0 : planned.get(planned.size() - 1).number());
        members.stream()
                .sorted(comparing((String name) -> roll.phase(name) == RollPhase.PENDING)
                        .thenComparing(name -> numbers.getOrDefault(name, 0)))
                .forEach(name -> tell(
                        name, RollEvent.Phase.valueOf(roll.phase(name).name()), numbers.getOrDefault(name, 0), ""));
    }

    synchronized void entered(String cluster, RollRecord record) {
        steps = record.steps();
        tell(cluster, RollEvent.Phase.valueOf(record.phase().name()), record.step(), "");
    }

    synchronized void waits(String cluster, String what) {
        RollEvent last = requireNonNull(latest.get(cluster));
        tell(cluster, last.phase(), last.step(), what);
    }

    /** Names the clusters that a drain's or a restore's waits are about from now on. */
    synchronized void moving(List<String> clusters) {
        busy = clusters;
    }

    @Override
    public synchronized void waiting(List<String> lines) {
        String what = lines.isEmpty()
                ? ""
                : lines.get(0) + (lines.size() > 1 ? " [and " + (lines.size() - 1) + " more]" : "");
        busy.forEach(cluster -> waits(cluster, what));
    }

    @Override
    public void status(String message) {
        context.listener().status(message);
    }

    @Override
    public void warning(String message) {
        context.listener().warning(message);
    }

    @Override
    public void move(MoveEvent event) {
        context.listener().move(event);
    }

    private void tell(String cluster, RollEvent.Phase phase, int step, String what) {
        RollEvent event = new RollEvent(context.clock().instant(), cluster, phase, step, steps, what);
        RollEvent last = latest.put(cluster, event);
        if (last == null || last.phase() != phase || !last.waitingFor().equals(what)) {
            events.accept(event);
        }
    }
}
