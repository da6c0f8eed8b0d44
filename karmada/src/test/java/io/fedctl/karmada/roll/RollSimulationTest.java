package io.fedctl.karmada.roll;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Two processes roll one fleet, and are killed and frozen, while colleagues cordon. {@code -Dfedctl.seeds=N} tries more. */
class RollSimulationTest {
    private static final int SEEDS = Integer.getInteger("fedctl.seeds", 100);
    private static final Instant FAULTS_END = Instant.EPOCH.plus(Duration.ofMinutes(8));
    private static final Instant GIVE_UP = Instant.EPOCH.plus(Duration.ofHours(1));

    private final Set<RollPhase> killedIn = EnumSet.noneOf(RollPhase.class);
    private int takeovers;
    private int losses;

    @Test
    void everyRollEndsAndKeepsItsInvariants() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed * 7919L);
            SimulatedFleet fleet = new SimulatedFleet(random.nextInt(2, 6), random.nextInt(1, 3));
            try {
                play(fleet, random);
            } catch (AssertionError e) {
                List<String> last = fleet.trace.subList(Math.max(0, fleet.trace.size() - 25), fleet.trace.size());
                throw new AssertionError("seed " + seed + ":\n" + String.join("\n", last) + "\n" + e.getMessage(), e);
            }
        }
        assertThat(killedIn).containsExactly(RollPhase.values());
        assertThat(takeovers).isGreaterThan(SEEDS / 2);
        assertThat(losses).isGreaterThan(SEEDS / 10);
    }

    private void play(SimulatedFleet fleet, Random random) {
        List<String> names = List.copyOf(fleet.clusters.keySet());
        SimulatedDriver[] processes = {
            new SimulatedDriver("p0", fleet, random), new SimulatedDriver("p1", fleet, random)
        };
        for (int tick = 2;
                names.stream()
                        .anyMatch(name -> !fleet.get(name)
                                .text("metadata", "annotations", RollRecord.ANNOTATION)
                                .contains("\"done\""));
                tick++) {
            fleet.now = fleet.now.plusMillis(random.nextInt(600));
            assertThat(fleet.now).as("the roll ends").isBefore(GIVE_UP);
            int which = random.nextInt(2);
            SimulatedDriver process = processes[which];
            String name = names.get(random.nextInt(names.size()));
            int fault = fleet.now.isBefore(FAULTS_END) ? random.nextInt(400) : Integer.MAX_VALUE;
            if (fault < 4 && process.holdsLease()) {
                killedIn.add(fleet.read().phase(name));
                process.ended = true;
            } else if (fault < 8 && process.holdsLease()) {
                process.frozenUntil = fleet.now.plusSeconds(random.nextInt(120));
            } else if (fault == 8) {
                fleet.colleagueCordons(
                        name, random.nextBoolean() ? "alice" : "bob", random.nextBoolean() ? "" : "INC-9");
            }
            process.tick();
            assertThat(Stream.of(processes).filter(SimulatedDriver::holdsLease).count())
                    .as("one process holds the lease")
                    .isLessThan(2);
            if (process.ended) {
                takeovers += process.tookOver ? 1 : 0;
                losses += process.lost ? 1 : 0;
                processes[which] = new SimulatedDriver("p" + tick, fleet, random);
            }
        }
        assertThat(fleet.maintained).containsExactlyInAnyOrderElementsOf(names);
        assertThat(names)
                .filteredOn(name -> !fleet.get(name).taints().isEmpty())
                .containsExactlyInAnyOrderElementsOf(fleet.cordonedByColleague);
    }
}
