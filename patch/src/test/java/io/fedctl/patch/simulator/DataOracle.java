package io.fedctl.patch.simulator;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Invariant 8: a database starts only on its newest data, and never while another copy may write. */
final class DataOracle {
    private final World world;

    /** By the owner of a volume, the last write that was acknowledged. */
    private final Map<Template, Integer> newest = new HashMap<>();

    /** The databases that somebody has chosen to move without their data. */
    private final Set<Template> forfeited = new HashSet<>();

    private int writes;

    DataOracle(World world) {
        this.world = world;
    }

    /** A copy is made that no fence holds back. */
    void creating(Template workload, Author author) {
        if (workload.volumes().anyMatch(newest::containsKey)
                && (!author.isFedctl() || author.command().accepts("data-left-behind"))) {
            forfeited.add(workload);
        }
    }

    /** A Pod of this copy writes to each of its volumes. */
    void writes(Copy copy) {
        Template workload = copy.template;
        Member member = copy.member;
        if (!isGuarded(workload)) {
            return;
        }
        world.members.values().stream()
                .filter(other -> other != member && other.mayWrite(workload))
                .forEach(other -> world.fail(
                        "invariant 8: " + workload + " writes on both " + member.name + " and " + other.name));
        workload.volumes().filter(member.claims::containsKey).forEach(owner -> {
            Volume volume = member.claims.get(owner);
            if (volume.contents != newest.getOrDefault(owner, Volume.EMPTY)) {
                world.fail("invariant 8: " + copy + " runs on write " + volume.contents + ", and the newest is "
                        + newest.get(owner));
            }
            volume.contents = ++writes;
            newest.put(owner, writes);
        });
    }

    /** A mover is about to write to a claim. */
    void overwrites(Template workload, Template owner, Member target) {
        if (target.mayWrite(workload)) {
            world.fail("invariant 8: a mover writes to " + owner + " on " + target.name + ", where it runs");
        }
        loses(workload, owner, target);
    }

    /** What a claim holds is about to be lost. */
    void loses(Template workload, Template owner, Member member) {
        int last = newest.getOrDefault(owner, Volume.EMPTY);
        if (isGuarded(workload)
                && last != Volume.EMPTY
                && world.members.values().stream()
                        .filter(other -> other != member)
                        .map(other -> other.claims.get(owner))
                        .noneMatch(other -> other != null && other.contents == last)) {
            world.fail("invariant 2: " + owner + " on " + member.name + " had the only copy of write " + last);
        }
    }

    /** Only a run that copies data may stop what runs. */
    void fenceChanged(Template workload, Author author) {
        world.copiesOf(workload)
                .filter(copy -> copy.overrides.replicas().isEmpty()
                        && world.fences
                                .on(workload, copy.member.name)
                                .replicas()
                                .isPresent())
                .filter(copy -> !copy.terminating
                        && copy.ready > 0
                        && !author.command().has("copy-data")
                        && !world.binding(workload).record("copy").has("pause"))
                .forEach(copy -> world.fail("invariant 1: " + author.command() + " stops " + copy));
    }

    /** No fence, mover or stopped database outlives the runs. */
    void requireNoTrace() {
        if (!world.fences.server.objects.isEmpty()) {
            world.fail("invariant 6: a fence is left");
        }
        world.members.values().stream()
                .filter(member -> !member.movers.isEmpty())
                .forEach(member -> world.fail("invariant 6: a mover is left on " + member.name));
        world.templates.stream()
                .filter(workload ->
                        workload.isDatabase && world.copiesOf(workload).noneMatch(copy -> copy.ready > 0))
                .forEach(workload -> world.fail("invariant 6: " + workload + " does not run"));
    }

    private boolean isGuarded(Template workload) {
        return workload.isDatabase && !forfeited.contains(workload);
    }
}
