package io.fedctl.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.patch.move.CopyProgress;
import io.fedctl.patch.move.CopyProgress.Step;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CopyMeterTest {
    private final CopyMeter meter = new CopyMeter();

    @Test
    void showsBytesRateAndTimeLeftUntilThePassEnds() {
        after(4, Step.COPYING);
        assertThat(meter.lines()).containsExactly("claim shop/data to bar: copying 40Mi of 1Gi, 10Mi/s, 1m38s left");

        after(5, Step.ENDED);
        assertThat(meter.lines()).isEmpty();
    }

    @Test
    void givesALogALineNowAndThen() {
        assertThat(after(1, Step.COPYING)).isEmpty();
        assertThat(after(10, Step.COPYING).orElseThrow()).contains("copying 100Mi");
        assertThat(after(39, Step.COPYING)).isEmpty();
        assertThat(after(40, Step.VERIFYING).orElseThrow()).contains("verifying 400Mi");
        assertThat(after(41, Step.ENDED)).contains("claim shop/data to bar: a pass ended after 41.0s");
    }

    private Optional<String> after(long seconds, Step step) {
        CopyProgress progress = new CopyProgress(
                "shop", "data", "bar", step, seconds * (10 << 20), 1 << 30, Duration.ofSeconds(seconds));
        return meter.update(progress, Instant.EPOCH.plusSeconds(seconds));
    }
}
