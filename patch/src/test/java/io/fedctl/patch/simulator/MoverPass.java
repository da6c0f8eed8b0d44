package io.fedctl.patch.simulator;

import io.fedctl.patch.move.ClaimMover;
import java.util.List;

/** One pass of a copy. Like fedctl's own, it works in a Pod on each side, which stay until fedctl deletes them. */
final class MoverPass {
    private final World world;
    private final Member from;
    private final Member to;
    private final Template owner;
    private final Template workload;
    private final String pod;
    private final int read;

    /** Reads the source, which a Pod that still runs changes at once, and begins to write. */
    MoverPass(World world, ClaimMover.Pass pass) {
        this.world = world;
        from = world.members.get(pass.from());
        to = world.members.get(pass.to());
        owner = world.ownerOf(pass.namespace(), pass.claim());
        workload = world.templates.stream()
                .filter(each -> each.isWorkload() && each.volumes().anyMatch(owner::equals))
                .findFirst()
                .orElseThrow();
        pod = world.binding(workload).record("copy").path("id").asText();
        List.of(from, to).forEach(member -> member.movers.add(pod));
        requireRunning();
        read = from.claims.get(owner).contents;
        from.live(workload).filter(copy -> copy.ready > 0).ifPresent(world.oracle.data::writes);
        write(Volume.TORN);
    }

    void finish() {
        requireRunning();
        write(read);
    }

    private void write(int contents) {
        world.oracle.data.overwrites(workload, owner, to);
        to.claims.get(owner).contents = contents;
        to.volumes.merge(owner, 1, Integer::sum);
    }

    private void requireRunning() {
        if (!List.of(from, to).stream()
                .allMatch(member -> member.isUp() && member.movers.contains(pod) && member.claims.containsKey(owner))) {
            throw new IllegalStateException("the stream was cut");
        }
    }
}
