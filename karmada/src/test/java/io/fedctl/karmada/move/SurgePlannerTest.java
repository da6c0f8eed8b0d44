package io.fedctl.karmada.move;

import static io.fedctl.karmada.move.Bench.placement;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Placement;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurgePlannerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # now        | goal               | surge
    {b: 2}       | {a: 1, b: 1}       | {a: 2}
    {b: 4, c: 4} | {a: 3, b: 1, c: 4} | {a: 4, c: 4}
    {c: 7}       | {a: 2, b: 2, c: 3} | {a: 4, b: 3}
    """)
    void surgesOntoTheClustersThatGrow(String now, String goal, String surge) {
        assertThat(SurgePlanner.surge(placement(now), placement(goal), true)).isEqualTo(placement(surge));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    # now        | goal               | ready in an old copy | next
    {b: 8}       | {a: 4, b: 4}       | 0 | {a: 2, b: 6}
    {b: 3}       | {a: 2, b: 1}       | 0 | {a: 1, b: 2}
    {b: 8}       | {a: 8}             | 0 | {a: 8}
    {b: 4, c: 4} | {a: 7, b: 1}       | 0 | {a: 6, b: 2}
    {b: 8}       | {a: 4, b: 4}       | 4 | {a: 4, b: 4}
    {c: 8}       | {a: 4, b: 4}       | 0 | {a: 4, b: 4}
    {}           | {a: 3}             | 0 | {a: 3}
    {c: 4}       | {a: 1, b: 2, c: 1} | 0 | {a: 1, c: 3}
    """)
    void pacesByAQuarterFromClustersThatStay(String now, String goal, int running, String next) {
        assertThat(SurgePlanner.pace(placement(now), placement(goal), running)).isEqualTo(placement(next));
    }

    @Test
    void pacingAlwaysArrivesAndNeverLosesAReplica() {
        Random random = new Random(1);
        for (int round = 0; round < 1000; round++) {
            int replicas = 1 + random.nextInt(40);
            Placement now = scattered(replicas, random);
            Placement goal = scattered(replicas, random);
            for (int step = 0; step < 8; step++) {
                now = SurgePlanner.pace(now, goal, 0);
                assertThat(now.total()).isEqualTo(replicas);
            }
            assertThat(now).isEqualTo(goal);
        }
    }

    private static Placement scattered(int replicas, Random random) {
        int clusters = 1 + random.nextInt(4);
        return Placement.of(random.ints(replicas, 0, clusters)
                .boxed()
                .collect(groupingBy(index -> "c" + (index + clusters) % 5, summingInt(index -> 1))));
    }
}
