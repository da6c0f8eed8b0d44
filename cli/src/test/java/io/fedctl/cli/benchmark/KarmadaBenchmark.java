package io.fedctl.cli.benchmark;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows that need a whole Karmada. */
final class KarmadaBenchmark {
    private static final int WORKLOADS = 200;
    private static final String NAMESPACE = "benchmark";

    private final LiveFederation karmada;
    private final Cli cli;

    KarmadaBenchmark(LiveFederation karmada) {
        this.karmada = karmada;
        this.cli = new Cli(karmada.kubeconfig().getParent()).with("KUBECONFIG", karmada.kubeconfig());
    }

    /** Drains the same workloads twice: then by another checkout, or else by taint at Karmada's default rate of eviction. */
    List<Stopwatch.Timing> drains(Optional<Path> baseline) {
        karmada.federation("eviction", "on");
        karmada.kubectl("karmada", "create namespace " + NAMESPACE).ok();
        karmada.apply(IntStream.range(0, WORKLOADS)
                .mapToObj(
                        i -> LiveFederation.workload(
                                NAMESPACE,
                                "app-" + i,
                                1,
                                "10m",
                                "",
                                "placement: {clusterAffinities: [{affinityName: a, clusterNames: [member1]}, {affinityName: b, clusterNames: [member2]}]}"))
                .collect(joining()));
        List<Stopwatch.Timing> timings = List.of(
                drain(Checkout.ROOT, "handover"),
                baseline.map(checkout -> drain(checkout, "handover")).orElseGet(() -> drain(Checkout.ROOT, "taint")));
        karmada.kubectl("karmada", "delete namespace " + NAMESPACE).ok();
        return timings;
    }

    private Stopwatch.Timing drain(Path checkout, String method) {
        Unchecked.until(
                Duration.ofMinutes(10),
                () -> karmada.readyPods("member1", NAMESPACE).size() == WORKLOADS);
        Ran.process(fedctl(checkout, "wait clusters --all --for=healthy --stable 10s --timeout 10m"))
                .ok();
        Stopwatch.Timing timing = Stopwatch.race(1, List.of(() -> fedctl(checkout, "drain member1 --method " + method)))
                .get(0);
        Ran.process(fedctl(checkout, "restore member1")).ok();
        return timing;
    }

    /** Taints 100 clusters by name, beside karmadactl. They are in Pull mode, so nothing tries to reach them. */
    List<Stopwatch.Timing> besideKarmadactl(JsonNode status) {
        List<String> names = IntStream.range(0, 100).mapToObj(i -> "bench-" + i).toList();
        karmada.apply(Fixtures.list(names.stream()
                .map(name -> Fixtures.yaml("{apiVersion: cluster.karmada.io/v1alpha1, kind: Cluster, metadata: {name: "
                        + name + "}, spec: {syncMode: Pull}}"))
                .toList()));
        names.forEach(name -> karmada.kubectl(
                        "karmada",
                        "patch cluster " + name + " --subresource status --type merge --patch-file "
                                + cli.file(
                                        "status.json",
                                        Json.object().set("status", status).toString()))
                .ok());
        AtomicInteger values = new AtomicInteger();
        Supplier<String> line = () -> "taint clusters " + String.join(" ", names) + " bench=v"
                + values.incrementAndGet() + ":NoSchedule --overwrite";
        List<Stopwatch.Timing> timings = Stopwatch.race(
                3,
                List.of(
                        () -> fedctl(Checkout.ROOT, line.get()),
                        () -> cli.process(Cli.words(System.getenv("KARMADA_BIN") + "/karmadactl " + line.get()))));
        karmada.kubectl("karmada", "delete clusters --wait=false " + String.join(" ", names))
                .ok();
        return timings;
    }

    private ProcessBuilder fedctl(Path checkout, String line) {
        return cli.process(Stream.concat(Stream.of(checkout.resolve("fedctl").toString()), Cli.words(line).stream())
                .toList());
    }
}
