package io.fedctl.patch.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** {@code -Dfedctl.seeds=FIRST..LAST} plays those seeds, and {@code -Dfedctl.seeds=N} only that one. */
class SimulatorTest {
    private static final String SEEDS = System.getProperty("fedctl.seeds", "0..299");

    @Test
    void everyInvariantHoldsOnEverySeed() {
        String[] ends = SEEDS.split("\\.\\.");
        SortedMap<Long, String> failures = new TreeMap<>();
        for (long seed = Long.parseLong(ends[0]); seed <= Long.parseLong(ends[ends.length - 1]); seed++) {
            try {
                Story.play(seed);
            } catch (AssertionError e) {
                failures.put(seed, e.getMessage());
                System.out.println("seed " + seed + ": "
                        + e.getMessage().lines().findFirst().orElseThrow());
            }
        }

        assertThat(failures.keySet())
                .withFailMessage(() -> failures.size() + " seeds fail. The first is " + failures.firstKey() + ": "
                        + failures.get(failures.firstKey()))
                .isEmpty();
    }
}
