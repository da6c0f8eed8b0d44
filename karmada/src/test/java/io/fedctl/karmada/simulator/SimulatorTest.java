package io.fedctl.karmada.simulator;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dfedctl.seeds=N} plays N seeds, and {@code -Dfedctl.seed=FIRST} says from where. */
class SimulatorTest {
    private static final int TRACE_LINES = Integer.getInteger("fedctl.trace", 60);

    @Test
    void everyInvariantHoldsOnEverySeed() {
        long first = Long.getLong("fedctl.seed", 0);
        List<String> failures = LongStream.range(first, first + Long.getLong("fedctl.seeds", 1000))
                .parallel()
                .mapToObj(seed -> Simulation.play(seed, TRACE_LINES))
                .flatMap(Optional::stream)
                .toList();

        assertThat(failures.size())
                .withFailMessage(() -> failures.stream()
                                .map(failure -> failure.lines().findFirst().orElseThrow())
                                .collect(joining("\n"))
                        + "\n\n" + failures.get(0))
                .isZero();
    }

    /** Each of these once broke an invariant, or the check of one. */
    @ParameterizedTest
    @ValueSource(
            longs = {
                16, 182, 196, 220, 252, 255, 307, 325, 340, 413, 1185, 1402, 2094, 2934, 3249, 3418, 4125, 5271, 6701,
                6745, 7351, 7453, 7676, 7911, 8163, 8596, 9489, 9501, 2597, 50229, 52646, 53397, 54981, 55498, 56291,
                58488, 60549, 63109, 39062, 47041, 71265, 71897, 94978, 96105, 97415
            })
    void aSeedThatOnceFailedHolds(long seed) {
        assertThat(Simulation.play(seed, TRACE_LINES)).isEmpty();
    }
}
