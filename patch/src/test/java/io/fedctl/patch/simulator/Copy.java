package io.fedctl.patch.simulator;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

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

    /** The Pods that a scale to zero has deleted, and that still have their grace period. */
    int lingering;

    /** What its Work has of fedctl's fence, and what the member has. */
    Fences.Overrides overrides = Fences.Overrides.NONE;

    Fences.Overrides appliedOverrides = Fences.Overrides.NONE;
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
        return asked == 0 ? 0 : Math.max(asked, autoscaled);
    }

    int pods() {
        return Math.max(size, lingering);
    }

    boolean isFenced() {
        return overrides.replicas().isPresent() && pods() == 0;
    }

    /** Whether its volume goes when it does. */
    boolean deletesItsVolume() {
        return template.storage == Template.Storage.DELETED
                && !(applied ? appliedOverrides : overrides).retainsClaims();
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
        if (!applied || size != wanted() || !appliedOverrides.equals(overrides)) {
            generation += applied ? 1 : 0;
            if (wanted() == 0 && size > 0) {
                linger();
            }
            size = wanted();
            applied = true;
            appliedOverrides = overrides;
            if (template.storage != Template.Storage.NONE && (size > 0 || !template.isWorkload())) {
                member.claim(template);
            }
            setReady(Math.min(ready, size));
            member.copies.values().stream().filter(Copy::canGrow).forEach(Copy::wake);
        } else if (sick) {
            setReady(0);
        } else if (canGrow()) {
            setReady(world.random.nextInt(4) == 0 ? ready + 1 : Math.min(size, member.fits));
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
        return ready < Math.min(size, member.fits)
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

    private void linger() {
        boolean wrote = ready > 0;
        lingering = size;
        world.time.after(world.random.nextInt(4) * Timeline.SECOND, () -> {
            if (wrote) {
                world.oracle.data.writes(this);
            }
            lingering = 0;
        });
    }

    private void writeToVolumes() {
        template.volumes()
                .filter(owner -> member.live(owner).isPresent())
                .forEach(owner -> member.volumes.merge(owner, 1, Integer::sum));
        world.oracle.data.writes(this);
    }

    private void remove() {
        member.copies.remove(template);
        if (deletesItsVolume()) {
            member.volumes.remove(template);
            member.claims.remove(template);
        } else if (!member.volumes.containsKey(template) && !template.isDatabase) {
            member.claims.remove(template);
        }
        if (pods() > 0) {
            member.stopping.add(this);
            world.time.after(world.random.nextInt(5) * Timeline.SECOND, () -> member.stopping.remove(this));
        }
        world.karmada.workDeleted(template);
    }
}
