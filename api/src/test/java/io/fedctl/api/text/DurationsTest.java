package io.fedctl.api.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "0, PT0S, 0s",
        "500ms, PT0.5S, 0s",
        "90s, PT1M30S, 1m30s",
        "1.5h, PT1H30M, 1h30m",
        "12h5m, PT12H5M, 12h",
        "7d, PT168H, 7d"
    })
    void readsAndPrints(String text, Duration duration, String printed) {
        assertThat(Durations.parse(text)).isEqualTo(duration);
        assertThat(Durations.format(duration)).isEqualTo(printed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "4", "-1h", "1h ", "1w", "999999d"})
    void refuses(String text) {
        assertThatThrownBy(() -> Durations.parse(text)).hasMessageContaining("invalid duration");
    }
}
