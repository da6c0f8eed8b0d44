package io.fedctl.karmada.roll;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Durations;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaintenanceWindowTest {
    /** 2026-01-05 is a Monday. In Berlin, 02:00 becomes 03:00 on March 29, and 03:00 becomes 02:00 on October 25. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mon-fri 22:00-05:00 | UTC           | 2026-01-05T21:59Z | 0   | 2026-01-05T22:00Z
            mon-fri 22:00-05:00 | UTC           | 2026-01-05T22:00Z | 0   | now
            mon-fri 22:00-05:00 | UTC           | 2026-01-06T04:59Z | 0   | now
            mon-fri 22:00-05:00 | UTC           | 2026-01-06T05:00Z | 0   | 2026-01-06T22:00Z
            mon-fri 22:00-05:00 | UTC           | 2026-01-05T01:00Z | 0   | 2026-01-05T22:00Z
            mon-fri 22:00-05:00 | UTC           | 2026-01-10T01:00Z | 0   | now
            mon-fri 22:00-05:00 | UTC           | 2026-01-10T23:00Z | 0   | 2026-01-12T22:00Z
            mon-fri 22:00-05:00 | UTC           | 2026-01-06T04:00Z | 1h  | now
            mon-fri 22:00-05:00 | UTC           | 2026-01-06T04:01Z | 1h  | 2026-01-06T22:00Z
            mon-fri 22:00-05:00 | UTC           | 2026-01-05T12:00Z | 8h  | never
            Fri-Mon 9:00-17:00  | UTC           | 2026-01-05T10:00Z | 0   | now
            fri-mon 09:00-17:00 | UTC           | 2026-01-06T10:00Z | 0   | 2026-01-09T09:00Z
            tue,thu 09:00-17:00 | Asia/Tokyo    | 2026-01-06T08:00Z | 0   | 2026-01-08T00:00Z
            22:00-00:00         | UTC           | 2026-01-05T23:00Z | 1h  | now
            sat,sun 00:00-24:00 | UTC           | 2026-01-10T23:00Z | 20h | now
            sat,sun 00:00-24:00 | UTC           | 2026-01-11T23:00Z | 40h | 2026-01-17T00:00Z
            00:00-24:00         | UTC           | 2026-01-05T23:00Z | 3d  | now
            sat 22:00-05:00     | Europe/Berlin | 2026-03-28T21:00Z | 6h  | now
            sat 22:00-05:00     | Europe/Berlin | 2026-03-28T21:00Z | 7h  | 2026-04-04T20:00Z
            sat 22:00-05:00     | Europe/Berlin | 2026-10-24T20:00Z | 8h  | now
            sun 02:30-04:00     | Europe/Berlin | 2026-03-29T00:00Z | 0   | 2026-03-29T01:00Z
            sun 01:00-02:30     | Europe/Berlin | 2026-03-29T01:00Z | 0   | 2026-04-04T23:00Z
            sun 02:10-02:50     | Europe/Berlin | 2026-03-29T00:00Z | 0   | 2026-04-05T00:10Z
            sun 02:30-04:00     | Europe/Berlin | 2026-10-25T01:10Z | 0   | now
            sun 01:00-02:30     | Europe/Berlin | 2026-10-25T01:10Z | 0   | 2026-11-01T00:00Z
            """)
    void workStartsWhenItWouldEndInTime(String window, ZoneId zone, OffsetDateTime now, String length, String start) {
        Optional<Instant> expected = start.equals("never")
                ? Optional.empty()
                : Optional.of((start.equals("now") ? now : OffsetDateTime.parse(start)).toInstant());

        assertThat(MaintenanceWindow.parse(window).nextStart(now.toInstant(), Durations.parse(length), zone))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                      | two times
            mon-fri                 | two times
            22-05                   | two times
            22:00-25:00             | two times
            22:60-23:00             | two times
            monday 22:00-05:00      | the days are
            mon-wed-fri 22:00-05:00 | the days are
            mon, 22:00-05:00        | the days are
            22:00-22:00             | a whole day is
            24:00-05:00             | a whole day is
            """)
    void saysHowToWriteOneThatItCannotRead(String window, String fix) {
        assertThatThrownBy(() -> MaintenanceWindow.parse(window))
                .isInstanceOf(FedctlException.class)
                .hasMessageContaining(fix);
    }
}
