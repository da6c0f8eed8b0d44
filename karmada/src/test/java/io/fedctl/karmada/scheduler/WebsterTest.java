package io.fedctl.karmada.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.impact.Placement;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebsterTest {
    @Test
    void givesNoSeatThatAnotherPartyHasABetterClaimTo() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            Map<String, Long> weights = new HashMap<>();
            IntStream.rangeClosed(0, random.nextInt(6))
                    .forEach(party -> weights.put("c" + party, 1L + random.nextInt(40)));
            int replicas = round == 0 ? Integer.MAX_VALUE : random.nextInt(200);

            Map<String, Integer> seats = Webster.divide(replicas, weights, "uid");

            assertThat(Placement.of(seats).total()).isEqualTo(replicas);
            weights.forEach((winner, weight) ->
                    weights.forEach((rival, rivals) -> assertThat(weight * (2L * seats.get(rival) + 1))
                            .isGreaterThanOrEqualTo(rivals * (2L * seats.get(winner) - 1))));
        }
    }
}
