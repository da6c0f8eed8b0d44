package io.fedctl.karmada.move;

import io.fedctl.api.report.RecordedOptions;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The options of a drain or a restore, as the rules read them. The library's {@code MoveOptions} describes each. */
public interface MoveSettings {
    RecordedOptions.Method method();

    List<String> only();

    List<String> skip();

    int maxMoving();

    int maxUnavailable();

    Duration timeout();

    Duration moveTimeout();

    Duration minReady();

    Duration waitForJobs();

    boolean deleteClaims();

    boolean permanent();

    boolean allowStranded();

    boolean copyData();

    String moverImage();

    boolean hasMover();

    boolean ignoreOwnerRules();

    Duration maxPause();

    Duration trafficWait();

    /** Those that the run has. */
    Set<Hook.Point> hooks();

    MoveSettings withMinReady(Duration minReady);

    MoveSettings withWaitForJobs(Duration waitForJobs);
}
