package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One object in one member, with its Work. */
final class Copy {
    /** A count of ready Pods, and since when a client could read it. */
    private static final class Reading {
        final int ready;
        long visibleSince = Timeline.NEVER;

        Reading(int ready) {
            this.ready = ready;
        }
    }

    final Template template;
    final Member member;
    final long created;

    /** The Pods that its Work asks for. */
    int asked;

    /** Those that an autoscaler in the member asks for at least. */
    int autoscaled;

    int size;
    int ready;
    int generation = 1;
    boolean applied;
    boolean sick;
    boolean finished;
    boolean terminating;

    /** When Karmada began to delete it. */
    long terminatingSince = Timeline.NEVER;

    /** The status of its Work; null until there is one. */
    JsonNode report;

    private final World world;
    private final List<Reading> readings = new ArrayList<>(List.of(new Reading(0)));
    private boolean awake;

    Copy(World world, Template template, Member member, int asked) {
        this.world = world;
        this.template = template;
        this.member = member;
        this.asked = asked;
        this.created = world.time.now();
        wake();
    }

    /** The Pods that it will have once the member has caught up. */
    int wanted() {
        return Math.max(asked, autoscaled);
    }

    /** Every count of ready Pods from the one that could be read at a time up to the true one. */
    IntStream readySince(long time) {
        int first = readings.size() - 1;
        while (first > 0 && readings.get(first).visibleSince >= time) {
            first--;
        }
        return readings.subList(first, readings.size()).stream().mapToInt(reading -> reading.ready);
    }

    /** Its binding now shows its report. */
    void published() {
        readings.forEach(reading -> reading.visibleSince = Math.min(reading.visibleSince, world.time.now()));
    }

    void terminate() {
        terminating = true;
        terminatingSince = world.time.now();
        wake();
    }

    void sicken() {
        world.log(() -> this + " falls sick");
        sick = true;
        wake();
    }

    void autoscale(int pods) {
        world.log(() -> "an autoscaler grows " + this + " to " + pods);
        autoscaled = pods;
        wake();
    }

    void finish() {
        world.log(() -> this + " finishes");
        finished = true;
        wake();
    }

    /** Has the member look at it soon. */
    void wake() {
        if (!awake) {
            awake = true;
            world.time.after(world.lag(), this::step);
        }
    }

    @Override
    public String toString() {
        return template + " on " + member.name;
    }

    private void step() {
        awake = false;
        if (!member.isUp() || member.copies.get(template) != this) {
            return;
        }
        if (terminating) {
            remove();
            return;
        }
        if (!applied || size != wanted()) {
            generation += applied ? 1 : 0;
            size = wanted();
            applied = true;
            setReady(Math.min(ready, size));
            member.copies.values().stream().filter(Copy::canGrow).forEach(Copy::wake);
        } else if (sick) {
            setReady(0);
        } else if (canGrow()) {
            setReady(world.random.nextInt(4) == 0 ? ready + 1 : size);
            writeToVolumes();
        }
        if (canGrow()) {
            wake();
        }
        JsonNode status = Manifests.report(this);
        if (!status.equals(report)) {
            report = status;
            world.karmada.workChanged(template);
        }
    }

    /** A Pod does not start without what it mounts. */
    private boolean canGrow() {
        return ready < size
                && !sick
                && !member.broken
                && template.needs.stream()
                        .filter(need -> need.leader != null)
                        .allMatch(need ->
                                member.live(need).filter(copy -> copy.applied).isPresent());
    }

    private void setReady(int pods) {
        if (pods != ready) {
            ready = pods;
            readings.add(new Reading(pods));
            if (template.kind == Template.Kind.WIDGET) {
                published();
            }
        }
    }

    private void writeToVolumes() {
        Stream.concat(Stream.of(template), template.needs.stream())
                .filter(owner -> owner.storage != Template.Storage.NONE
                        && member.live(owner).isPresent())
                .forEach(owner -> member.volumes.merge(owner, 1, Integer::sum));
    }

    private void remove() {
        member.copies.remove(template);
        if (template.storage == Template.Storage.DELETED) {
            member.volumes.remove(template);
        }
        if (size > 0) {
            member.stopping.add(this);
            world.time.after(world.random.nextInt(5) * Timeline.SECOND, () -> member.stopping.remove(this));
        }
        world.karmada.workDeleted(template);
    }
}
