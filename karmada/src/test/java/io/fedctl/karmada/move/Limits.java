package io.fedctl.karmada.move;

import io.fedctl.api.impact.Risk;
import io.fedctl.api.report.RecordedOptions;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The options that the tests vary. */
public record Limits(
        int maxMoving,
        Duration moveTimeout,
        Duration minReady,
        boolean deleteClaims,
        Set<Risk.Type> accepted,
        Set<Hook.Point> hooks)
        implements MoveSettings {
    @Override
    public RecordedOptions.Method method() {
        return RecordedOptions.Method.HANDOVER;
    }

    @Override
    public List<String> only() {
        return List.of();
    }

    @Override
    public List<String> skip() {
        return List.of();
    }

    @Override
    public int maxUnavailable() {
        return 1;
    }

    @Override
    public Duration timeout() {
        return Duration.ZERO;
    }

    @Override
    public Duration waitForJobs() {
        return Duration.ZERO;
    }

    @Override
    public boolean permanent() {
        return false;
    }

    @Override
    public boolean allowStranded() {
        return false;
    }

    @Override
    public String moverImage() {
        return "";
    }

    @Override
    public boolean hasMover() {
        return false;
    }

    @Override
    public boolean ignoreOwnerRules() {
        return false;
    }

    @Override
    public boolean copyData() {
        return hooks.contains(Hook.Point.COPY_DATA);
    }

    @Override
    public Duration maxPause() {
        return Duration.ofMinutes(5);
    }

    @Override
    public Duration trafficWait() {
        return Duration.ofSeconds(30);
    }

    @Override
    public Limits withMinReady(Duration other) {
        return new Limits(maxMoving, moveTimeout, other, deleteClaims, accepted, hooks);
    }

    @Override
    public Limits withWaitForJobs(Duration other) {
        return this;
    }
}
