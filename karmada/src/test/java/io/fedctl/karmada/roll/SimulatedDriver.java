package io.fedctl.karmada.roll;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.edit.Change;
import io.fedctl.api.edit.Edit;
import io.fedctl.api.edit.Result;
import io.fedctl.api.edit.SharedCordons;
import io.fedctl.api.edit.TaintAttribution;
import io.fedctl.api.gate.Consent;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.platform.Karmada;
import io.fedctl.api.resource.Resource;
import io.fedctl.karmada.move.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One process that rolls a simulated fleet by the real decisions. Each tick is one read or one write, so anything may happen
 * between the two. A drain and a restore are only their taints here; the moves have a simulator of their own.
 */
final class SimulatedDriver {
    /** An edit of one cluster, on its way to the server. */
    private static final class Write {
        final String cluster;
        final UnaryOperator<Resource> edit;
        Runnable then = () -> {};
        boolean needsLease = true;

        @Nullable
        Resource read;

        Write(String cluster, UnaryOperator<Resource> edit) {
            this.cluster = cluster;
            this.edit = edit;
        }
    }

    private final SimulatedFleet fleet;
    private final Random random;
    private final Driver driver;
    private final TaintAttribution stamp;
    private final long skew;
    private final double rate;
    private final Deque<Write> writes = new ArrayDeque<>();
    private final Roll first;
    private final Instant started;
    private @Nullable String anchor;
    private @Nullable Write renewal;
    private Instant renewed = Instant.MIN;
    private @Nullable String running;
    private boolean releasing;
    boolean ended;
    boolean tookOver;
    boolean lost;
    Instant frozenUntil = Instant.MIN;

    /** Its clock is up to a day off, and up to a tenth fast or slow. */
    SimulatedDriver(String id, SimulatedFleet fleet, Random random) {
        this.fleet = fleet;
        this.random = random;
        this.driver = new Driver(
                id,
                id,
                new RollRecord.Header(SimulatedFleet.REASON, "run", 1, "alice", Optional.empty(), List.of()),
                Map.of());
        this.stamp =
                SharedCordons.ofRoll(new TaintAttribution(() -> "alice", fleet.now, SimulatedFleet.REASON, null, ""));
        this.skew = random.nextInt(-86_400, 86_400);
        this.rate = random.nextDouble(0.9, 1.1);
        this.first = fleet.read();
        this.started = now();
    }

    boolean holdsLease() {
        return !ended && !releasing && now().isBefore(renewed.plus(Lease.VALID_FOR));
    }

    void tick() {
        try {
            if (ended || fleet.now.isBefore(frozenUntil)) {
                return;
            }
            if (anchor == null) {
                watch();
            } else if (!releasing
                    && !renewed.equals(Instant.MIN)
                    && (renewal != null || !now().isBefore(renewed.plus(Lease.RENEWED_EVERY)))) {
                renew(anchor);
            } else if (!writes.isEmpty()) {
                if (advance(writes.getFirst())) {
                    writes.removeFirst().then.run();
                }
            } else {
                decide();
            }
        } catch (Driver.LostException e) {
            ended = true;
            lost = true;
        }
    }

    private void watch() {
        Roll roll = fleet.read();
        LeaseTakeover succession = LeaseTakeover.of(first, roll, Duration.between(started, now()));
        List<String> clusters = Driver.toClaim(roll, fleet.clusters.keySet());
        ended = succession instanceof LeaseTakeover.Held
                || roll.where(RollPhase.DONE::equals).size() == fleet.clusters.size();
        if (succession instanceof LeaseTakeover.Free && !ended) {
            anchor = clusters.get(0);
            tookOver = roll.lease().isPresent();
            clusters.forEach(name -> writes.add(
                    new Write(name, cluster -> driver.claim(cluster, roll.cluster(name), name.equals(anchor), now()))));
            Instant sent = now();
            writes.getFirst().needsLease = false;
            writes.getFirst().then = () -> renewed = sent;
        }
    }

    private void renew(String name) {
        if (renewal == null) {
            Instant sent = now();
            renewal = new Write(name, cluster -> driver.renew(cluster, now()));
            renewal.needsLease = false;
            renewal.then = () -> renewed = sent;
        }
        if (advance(renewal)) {
            renewal.then.run();
            renewal = null;
        }
    }

    /** Whether the write is through. One whose answer is lost is made again. */
    private boolean advance(Write write) {
        Resource read = write.read;
        write.read = read == null && (!write.needsLease || holdsLease()) ? fleet.get(write.cluster) : null;
        if (read == null) {
            return false;
        }
        Resource after = write.edit.apply(read);
        return after.equals(read) || (fleet.write(driver.id(), read, after) && random.nextInt(10) > 0);
    }

    private void decide() {
        Roll roll = fleet.read();
        roll.unfinished().forEach(name -> driver.own(roll.cluster(name)));
        Optional<Roll.Work> work = roll.work();
        if (work.isPresent()) {
            perform(work.get().phase(), work.get().clusters().get(0));
        } else if (roll.unfinished().isEmpty()) {
            release();
        } else {
            RollRules rules = new RollRules(
                    "cluster",
                    OptionalInt.of(fleet.limit),
                    Consent.of(Set.of(), Accepted.NOTHING),
                    new RollRules.Drains(Scope.ALL, false, Duration.ZERO, false));
            PlannedStep step = new RollPlanner(fleet, roll, fleet.clusters.keySet(), rules, now()).next();
            assertThat(step.whyRefused()).isEmpty();
            step.clusters()
                    .forEach(name ->
                            writes.add(new Write(name, cluster -> driver.begin(cluster, 1, 1, List.of(), now()))));
        }
    }

    private void perform(RollPhase phase, String name) {
        if (phase == RollPhase.MAINTAINING && !command(name)) {
            return;
        }
        if (phase == RollPhase.DRAINING) {
            writes.add(fenced(name, Karmada.CORDON.on(stamp)));
            writes.add(fenced(name, Karmada.CORDON.drain(stamp)));
        } else if (phase == RollPhase.RESTORING) {
            writes.add(fenced(
                    name,
                    cluster ->
                            Cordons.colleagues(cluster, SimulatedFleet.REASON).isPresent()
                                    ? Change.of(cluster, cluster, Result.UNCHANGED)
                                    : Karmada.CORDON.off().apply(cluster)));
        }
        writes.add(new Write(name, cluster -> driver.finish(cluster, phase, now())));
    }

    /** Whether it has succeeded now. One that fails stops the roll. */
    private boolean command(String name) {
        if (running == null) {
            fleet.startCommand(driver.id(), name);
            running = name;
        }
        int luck = random.nextInt(40);
        if (luck == 0) {
            release();
        } else if (luck < 5) {
            fleet.maintained.add(name);
            running = null;
        }
        return running == null;
    }

    private void release() {
        Write write = new Write(requireNonNull(anchor), driver::release);
        write.needsLease = false;
        write.then = () -> ended = true;
        releasing = true;
        writes.add(write);
    }

    private Write fenced(String name, Edit edit) {
        return new Write(name, cluster -> {
            driver.own(cluster);
            return edit.apply(cluster).after();
        });
    }

    private Instant now() {
        return Instant.ofEpochMilli((long) (fleet.now.toEpochMilli() * rate)).plusSeconds(skew);
    }
}
