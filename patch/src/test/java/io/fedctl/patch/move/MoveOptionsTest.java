package io.fedctl.patch.move;

import static io.fedctl.patch.move.MoveOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class MoveOptionsTest {
    @Test
    void theDefaultTimeoutLeavesTimeForTheWaitsButOneThatIsGivenStands() {
        MoveOptions patient =
                MoveOptions.DEFAULTS.withWaitForJobs(Duration.ofHours(1)).withMinReady(Duration.ofMinutes(20));

        assertThat(MoveOptions.DEFAULTS.timeout()).hasMinutes(15);
        assertThat(patient.timeout()).hasMinutes(95);
        assertThat(patient.withTimeout(Duration.ofMinutes(5)).timeout()).hasMinutes(5);
    }

    @Test
    void anOptionKeepsTheOthersAndLeavesTheOriginalAlone() {
        MoveOptions first = DEFAULTS.withOnly(List.of("shop"));
        MoveOptions second = first.withMaxMoving(3);

        assertThat(second.only()).containsExactly("shop");
        assertThat(second.maxMoving()).isEqualTo(3);
        assertThat(first.maxMoving()).isEqualTo(20);
        assertThat(DEFAULTS.only()).isEmpty();
    }

    @Test
    void namesAnOptionThatIsOutOfRange() {
        assertThatThrownBy(() -> DEFAULTS.withMaxMoving(0)).hasMessage("maxMoving must be at least 1");
        assertThatThrownBy(() -> DEFAULTS.withMinReady(Duration.ofSeconds(-1)))
                .hasMessage("minReady must not be negative");
    }
}
