package io.fedctl.patch.simulator;

import io.fedctl.api.impact.Accepted;
import io.fedctl.api.impact.Gate;
import io.fedctl.api.report.RecordedOptions;
import io.fedctl.api.report.Report;
import io.fedctl.patch.ChangeRequest;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.Targets;
import io.fedctl.patch.move.ClusterTask;
import io.fedctl.patch.move.MoveOptions;
import io.fedctl.patch.move.RollEvent;
import io.fedctl.patch.move.RollOptions;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Turns a {@link Command} into a request to the product's facade. */
record Requests(Command command, VirtualProcess process, Scripts scripts) {
    /** An {@code undo} is of the {@code last} Report. */
    ChangeRequest on(FleetClient fleet, Supplier<Report> last, Consumer<RollEvent> events) {
        ChangeRequest request =
                switch (command.verb()) {
                    case "cordon" -> targets(fleet).cordon();
                    case "uncordon" -> targets(fleet).uncordon();
                    case "taint" -> targets(fleet).taint(command.values("with").toArray(String[]::new));
                    case "drain" -> targets(fleet).drain(moveOptions());
                    case "restore" -> targets(fleet).restore(moveOptions());
                    case "roll" ->
                        targets(fleet)
                                .roll(
                                        rollOptions().withEvents(events),
                                        command.has("no-command")
                                                ? ClusterTask.MISSING
                                                : cluster -> scripts.command(process, cluster));
                    case "undo" -> fleet.undo(last.get());
                    case "expire" -> targets(fleet).expire(unreadable -> {});
                    case "abort-roll" -> fleet.abortRoll();
                    case "pause-roll" -> fleet.pauseRoll();
                    default -> throw new IllegalArgumentException(command.verb());
                };
        request = request.parallel(number("parallel").orElse(1)).accept(Accepted.of(command.values("accept")));
        request = command.has("impact") ? request.withImpact() : request;
        request = command.has("fail-on") ? request.failOn(Gate.AT_RISK) : request;
        request = duration("ttl").map(request::ttl).orElse(request);
        return command.value("reason").map(request::reason).orElse(request);
    }

    private Targets targets(FleetClient fleet) {
        return command.value("selector")
                .map(fleet::clustersMatching)
                .orElseGet(() -> fleet.clusters(command.clusters().toArray(String[]::new)));
    }

    private MoveOptions moveOptions() {
        MoveOptions options = MoveOptions.DEFAULTS
                .withOnly(command.values("only"))
                .withSkip(command.values("skip"))
                .withDeleteClaims(command.has("delete-claims"))
                .withAllowStranded(command.has("allow-stranded"))
                .withPermanent(command.has("permanent"))
                .withMethod(command.has("method") ? RecordedOptions.Method.TAINT : RecordedOptions.Method.HANDOVER)
                .withCopyData(command.has("copy-data"))
                .withMover(command.has("copy-data") ? pass -> scripts.copy(process, pass) : null)
                .withTraffic(command.has("traffic") ? (cluster, on) -> scripts.traffic(process, cluster, on) : null)
                .withBeforeMove(command.has("before-move") ? call -> scripts.beforeMove(process, call) : null)
                .withBeforeRelease(command.has("before-release") ? call -> scripts.beforeRelease(process, call) : null);
        options = duration("timeout").map(options::withTimeout).orElse(options);
        options = duration("move-timeout").map(options::withMoveTimeout).orElse(options);
        options = command.has("traffic") ? options.withTrafficWait(Duration.ofMillis(LoadBalancer.LINGERS)) : options;
        options = duration("max-pause").map(options::withMaxPause).orElse(options);
        options = duration("min-ready").map(options::withMinReady).orElse(options);
        options = duration("wait-for-jobs").map(options::withWaitForJobs).orElse(options);
        options = number("max-moving").map(options::withMaxMoving).orElse(options);
        return number("max-unavailable").map(options::withMaxUnavailable).orElse(options);
    }

    RollOptions rollOptions() {
        RollOptions options = RollOptions.DEFAULTS
                .withMove(moveOptions())
                .withCheck(command.has("check") ? cluster -> scripts.check(process, cluster) : null);
        options = command.value("stage-by")
                .map(options::withStageBy)
                .orElse(options)
                .withPauseBetweenStages(command.has("pause-between-stages"));
        options = command.has("window") ? options.withWindow(String.join(" ", command.values("window"))) : options;
        options = number("max-failed").map(options::withMaxFailed).orElse(options);
        options = duration("soak").map(options::withSoak).orElse(options);
        return number("max-unavailable").map(options::withMaxUnavailable).orElse(options);
    }

    private Optional<Integer> number(String flag) {
        return command.value(flag).map(Integer::parseInt);
    }

    private Optional<Duration> duration(String flag) {
        return command.value(flag).map(text -> Duration.parse("PT" + text));
    }
}
