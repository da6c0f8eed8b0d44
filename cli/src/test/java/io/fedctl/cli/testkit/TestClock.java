package io.fedctl.cli.testkit;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;

/** A clock that runs with the system's or stands still, and that a test can put forward. */
public final class TestClock extends Clock {
    private volatile Clock base = Clock.systemUTC();

    public void stopAt(Instant time) {
        base = Clock.fixed(time, ZoneOffset.UTC);
    }

    public synchronized void advance(Duration duration) {
        base = Clock.offset(base, duration);
    }

    @Override
    public Instant instant() {
        return base.instant();
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return base.withZone(zone);
    }
}
