package io.fedctl.cli.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedctl.api.diagnosis.Problem;
import io.fedctl.api.diagnosis.Status;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A fleet's status in Prometheus's text format. A label holds only a problem type or a cluster, which bounds the series. */
public final class StatusMetrics {
    private StatusMetrics() {}

    public static String text(Status status) {
        MetricSnapshots metrics = MetricSnapshots.of(
                gauge(
                        "fedctl_problems",
                        "Problems that fedctl status finds, by type.",
                        Stream.of(Problem.Type.values())
                                .map(type -> point(Labels.of("type", type.toString()), count(status, type)))),
                byCluster(status, "fedctl_cluster_ready", "1 if the cluster is Ready.", each -> each.ready() ? 1 : 0),
                byCluster(
                        status,
                        "fedctl_cluster_cordoned",
                        "1 if the cluster is cordoned.",
                        each -> each.cordoned() ? 1 : 0),
                byCluster(
                        status,
                        "fedctl_workloads_away",
                        "Workloads that a drain moved off the cluster and no restore has brought back.",
                        Status.Member::away),
                gauge(
                        "fedctl_oldest_move_age_seconds",
                        "Age of the oldest unfinished move, or 0 if there is none.",
                        Stream.of(point(Labels.EMPTY, ageOfOldestMove(status)))),
                ofRolls(status, "fedctl_roll_clusters", "Clusters in unfinished rolls.", Status.Roll::clusters),
                ofRolls(
                        status,
                        "fedctl_roll_clusters_done",
                        "Clusters that unfinished rolls have finished.",
                        Status.Roll::done),
                ofRolls(
                        status,
                        "fedctl_rolls_stopped",
                        "Unfinished rolls that no live process drives, and that are not paused.",
                        roll -> roll.state() == Status.RollState.STOPPED ? 1 : 0),
                gauge(
                        "fedctl_roll_phase_age_seconds",
                        "Longest time for which an unfinished roll has not advanced, or 0 if there is none.",
                        Stream.of(point(
                                Labels.EMPTY,
                                status.rolls().stream()
                                        .filter(roll -> roll.state() != Status.RollState.PAUSED)
                                        .mapToDouble(roll -> (double) Duration.between(roll.advanced(), status.time())
                                                .toSeconds())
                                        .reduce(0, Math::max)))));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(out, metrics);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toString(UTF_8);
    }

    /** A reason is no label, since each roll would add a series. */
    private static GaugeSnapshot ofRolls(Status status, String name, String help, ToDoubleFunction<Status.Roll> value) {
        return gauge(
                name,
                help,
                Stream.of(point(
                        Labels.EMPTY, status.rolls().stream().mapToDouble(value).sum())));
    }

    private static double count(Status status, Problem.Type type) {
        return (double)
                status.problems().stream().filter(each -> each.type() == type).count();
    }

    /** A move's start may come from a clock that is ahead of this one. */
    private static double ageOfOldestMove(Status status) {
        return status.oldestMove()
                .map(start -> Math.max(0, Duration.between(start, status.time()).toSeconds()))
                .orElse(0L)
                .doubleValue();
    }

    /** The client escapes quotes and line breaks, but would pass on a name's other control characters. */
    private static GaugeSnapshot byCluster(
            Status status, String name, String help, ToDoubleFunction<Status.Member> value) {
        return gauge(
                name,
                help,
                status.clusters().stream()
                        .map(each ->
                                point(Labels.of("cluster", Page.printable(each.name())), value.applyAsDouble(each))));
    }

    private static GaugeSnapshot gauge(String name, String help, Stream<GaugeDataPointSnapshot> points) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(help);
        points.forEach(gauge::dataPoint);
        return gauge.build();
    }

    private static GaugeDataPointSnapshot point(Labels labels, double value) {
        return GaugeDataPointSnapshot.builder().labels(labels).value(value).build();
    }
}
