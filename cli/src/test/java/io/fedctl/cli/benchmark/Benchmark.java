package io.fedctl.cli.benchmark;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.impact.Accepted;
import io.fedctl.api.text.Json;
import io.fedctl.cli.benchmark.Stopwatch.Timing;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Relay;
import io.fedctl.cli.testkit.Unchecked;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Times {@code ./fedctl} beside its peers on one real server, and prints a Markdown table. Run scripts/benchmark. */
public final class Benchmark {
    private final ControlPlane plane;
    private final Cli cli;
    private static final JsonNode STATUS = Json.tryParse(Checkout.read(Checkout.resource("cases/member-status.json")));
    /** Another checkout, whose fedctl is timed beside this one's. */
    private static final Optional<Path> BASELINE =
            Optional.ofNullable(System.getenv("BASELINE")).map(Path::of);

    private final AtomicInteger values = new AtomicInteger();
    private int clusters;

    private Benchmark(ControlPlane plane) {
        this.plane = plane;
        this.cli = new Cli(plane.file("")).with("KUBECONFIG", plane.kubeconfig());
    }

    /** The arguments name the parts to run; none means all. */
    public static void main(String[] args) throws IOException {
        Predicate<String> wanted = part -> args.length == 0 || List.of(args).contains(part);
        System.out.println(
                "| Work | Time | CPU time | Peak memory | Peer | Its time | Its CPU time | Its peak memory |\n"
                        + "|---".repeat(8) + "|");
        try (ControlPlane plane = ControlPlane.start()) {
            Benchmark benchmark = new Benchmark(plane);
            if (wanted.test("one")) {
                benchmark.oneObject();
            }
            if (wanted.test("kubectl")) {
                benchmark.besideKubectl();
            }
            if (wanted.test("names")) {
                benchmark.byName();
            }
            if (wanted.test("clusters")) {
                benchmark.largeFleets();
            }
            if (wanted.test("impact")) {
                benchmark.impact();
            }
            if (wanted.test("resilience")) {
                benchmark.resilience();
            }
            if (wanted.test("history")) {
                benchmark.history();
            }
        }
        if (wanted.test("reconcile")) {
            reconcile();
        }
        if (System.getenv("KARMADA_BIN") != null && (wanted.test("drain") || wanted.test("karmadactl"))) {
            onWholeKarmada(wanted);
        }
    }

    private static void reconcile() {
        List<Integer> sizes = List.of(2500, 10_000);
        List<Timing> timings = ReconcileBenchmark.race(sizes);
        for (int i = 0; i < sizes.size(); i++) {
            System.out.printf(
                    "| One `reconcile` of %,d bindings with 10 moves running | %.0f ms | %.0f ms | | | | | |%n",
                    sizes.get(i),
                    1000 * timings.get(i).seconds(),
                    1000 * timings.get(i).cpuSeconds());
        }
    }

    private static void onWholeKarmada(Predicate<String> wanted) {
        try (LiveFederation karmada = LiveFederation.start()) {
            KarmadaBenchmark benchmark = new KarmadaBenchmark(karmada);
            if (wanted.test("drain")) {
                row(
                        "Drain of 200 workloads on a whole Karmada",
                        benchmark.drains(BASELINE),
                        BASELINE.map(checkout -> checkout.getFileName().toString())
                                .orElse("`--method taint`"));
            }
            if (wanted.test("karmadactl")) {
                row("100 clusters by name on a whole Karmada", benchmark.besideKarmadactl(STATUS), "karmadactl");
            }
        }
    }

    private void oneObject() {
        plane.create(Fixtures.node("one"));
        besideKubectl("One object", 21, "one");
        plane.delete(ControlPlane.NODES + "/one");
    }

    private void besideKubectl() throws IOException {
        create(
                0,
                1000,
                i -> Fixtures.with(Fixtures.node("node-" + i), "metadata: {labels: {far: \"" + (i < 200) + "\"}}"));

        besideKubectl("1,000 objects on loopback", 5, "--all");
        try (Relay relay = Relay.withRoundTrip(plane.server().getPort(), Duration.ofMillis(40))) {
            besideKubectl("200 objects at 40 ms round trip", 3, "-l far=true --server https://" + relay.address());
        }
        try (FaultProxy proxy = new FaultProxy(plane);
                Relay relay = Relay.withRoundTrip(URI.create(proxy.url()).getPort(), Duration.ofMillis(40))) {
            String selection = "-l far=true --kubeconfig "
                    + cli.file("proxied", plane.kubeconfigFor("https://" + relay.address()));
            // The proxy runs in this JVM, whose compiler would otherwise take a core from the first rounds.
            Stopwatch.race(8, List.of(() -> fedctl("taint nodes " + selection + freshTaint())));
            besideKubectl("The same through an HTTP/1.1 proxy", 5, selection);
        }
    }

    private void besideKubectl(String work, int rounds, String selection) {
        Supplier<String> line = () -> "taint nodes " + selection + freshTaint();
        Stopwatch.race(1, List.of(() -> plane.kubectlProcess(Cli.words(line.get()))));
        beside(work, rounds, line, Map.of("kubectl", () -> plane.kubectlProcess(Cli.words(line.get()))));
    }

    private void byName() {
        growTo(100);
        Supplier<String> line = () -> "taint clusters "
                + IntStream.range(0, 100).mapToObj(i -> "member-" + i).collect(joining(" ")) + freshTaint();
        Map<String, Supplier<ProcessBuilder>> peers = new HashMap<>();
        if (Stream.of(System.getenv("PATH").split(":"))
                .anyMatch(folder -> new File(folder, "karmadactl").canExecute())) {
            peers.put("karmadactl", () -> cli.process(Cli.words("karmadactl " + line.get())));
        }
        beside("100 clusters by name", 9, line, peers);
    }

    private void largeFleets() {
        for (int size : new int[] {2500, 5000, 10_000}) {
            growTo(size);
            beside(
                    "%,d clusters with a realistic status".formatted(size),
                    3,
                    () -> "taint clusters --all" + freshTaint(),
                    Map.of());
        }
        alone("`get clusters` of 10,000", 3, "get clusters");
    }

    /** The recorded bindings, repeated over a hundred clusters that repeat the recorded six. */
    private void impact() {
        Map<Boolean, List<JsonNode>> isCluster = recordedFleet();
        for (int bindings : new int[] {12_500, 50_000}) {
            List<JsonNode> fleet = new ArrayList<>();
            IntStream.range(0, 100)
                    .mapToObj(i -> renamed(isCluster.get(true), i, "member" + (i + 1)))
                    .forEach(fleet::add);
            IntStream.range(0, bindings)
                    .mapToObj(i -> renamed(isCluster.get(false), i, "app-" + i))
                    .forEach(fleet::add);
            Path file = cli.file("fleet.json", Fixtures.list(fleet));
            alone(
                    "Impact over 100 clusters and %,d bindings, offline".formatted(bindings),
                    3,
                    "--offline " + file
                            + " taint clusters member6 maintenance=true:NoExecute --dry-run --impact -o report");
        }
    }

    /** The recorded fleet, repeated in groups of six clusters, so that every loss strikes some workloads. */
    private void resilience() {
        Map<Boolean, List<JsonNode>> isCluster = recordedFleet();
        List<JsonNode> fleet = new ArrayList<>();
        IntStream.range(0, 100)
                .mapToObj(i -> renamed(isCluster.get(true), i, "member" + (i + 1)))
                .forEach(fleet::add);
        Pattern member = Pattern.compile("member([1-6])");
        for (int i = 0; i < 10_000; i++) {
            int shift = 6 * (i % 17);
            fleet.add(Json.tryParse(member.matcher(
                            renamed(isCluster.get(false), i, "app-" + i).toString())
                    .replaceAll(name -> "member" + ((Integer.parseInt(name.group(1)) - 1 + shift) % 100 + 1))));
        }
        String offline = "--offline " + cli.file("fleet.json", Fixtures.list(fleet));
        alone("`resilience` of 100 clusters and 10,000 bindings, offline", 3, offline + " resilience -o json");
        // An earlier checkout refuses the name of a risk that it does not know, so no other is timed here.
        String roll = offline + " roll --all --reason R --dry-run --allow-stranded --delete-claims --accept ";
        row(
                "`roll --dry-run` of the same fleet",
                Stopwatch.race(3, List.of(() -> fedctl(roll + String.join(",", Accepted.EVERYTHING.words())))));
    }

    /** By whether they are clusters. */
    private static Map<Boolean, List<JsonNode>> recordedFleet() {
        return Fixtures.objects(Checkout.read(Checkout.resource("cases/impact/01-before.json"))).stream()
                .collect(Collectors.partitioningBy(
                        each -> each.get("kind").asText().equals("Cluster")));
    }

    private void history() {
        String report = Checkout.read(Checkout.resource("formats/report-v1.json"));
        IntStream.range(0, 10_000)
                .forEach(i -> cli.file(".local/state/fedctl/history/20260101T000000Z-%04x.json".formatted(i), report));
        alone("`history` of 10,000 runs", 5, "history");

        ObjectNode large = (ObjectNode) Json.tryParse(report);
        large.set("impact", Json.array(Collections.nCopies(50_000, large.at("/impact/0")), each -> each));
        byte[] bytes = Json.bytes(large);
        IntStream.range(0, 50)
                .forEach(i -> cli.file("large/fedctl/history/20260101T000000Z-%04x.json".formatted(i), bytes));
        cli.with("XDG_STATE_HOME", plane.file("large"));
        alone("`history` of 50 runs, each with an impact on 50,000 bindings", 21, "history");
        cli.with("XDG_STATE_HOME", null);
    }

    private static JsonNode renamed(List<JsonNode> models, int index, String name) {
        ObjectNode copy = models.get(index % models.size()).deepCopy();
        copy.withObject("/metadata").put("name", name);
        return copy;
    }

    private void growTo(int size) {
        create(clusters, size, i -> Fixtures.cluster("member-" + i).set("status", STATUS));
        clusters = size;
    }

    private void create(int from, int to, IntFunction<JsonNode> object) {
        IntStream.range(0, 8)
                .mapToObj(lane -> Unchecked.inBackground(() -> IntStream.range(from, to)
                        .filter(i -> i % 8 == lane)
                        .mapToObj(object)
                        .map(plane::create)
                        .mapToInt(JsonNode::size)
                        .sum()))
                .toList()
                .forEach(CompletableFuture::join);
    }

    /** Every run changes a value, so that each tool really writes each object. */
    private String freshTaint() {
        return " bench=v" + values.incrementAndGet() + ":NoSchedule --overwrite";
    }

    private ProcessBuilder fedctl(String line) {
        return fedctl(Checkout.ROOT, line);
    }

    private ProcessBuilder fedctl(Path checkout, String line) {
        return cli.process(Stream.concat(Stream.of(checkout.resolve("fedctl").toString()), Cli.words(line).stream())
                .toList());
    }

    private void alone(String work, int rounds, String line) {
        beside(work, rounds, () -> line, Map.of());
    }

    private void beside(String work, int rounds, Supplier<String> line, Map<String, Supplier<ProcessBuilder>> others) {
        Map<String, Supplier<ProcessBuilder>> peers = new LinkedHashMap<>(others);
        BASELINE.ifPresent(
                checkout -> peers.put(checkout.getFileName().toString(), () -> fedctl(checkout, line.get())));
        List<Supplier<ProcessBuilder>> contenders = new ArrayList<>(List.of(() -> fedctl(line.get())));
        contenders.addAll(peers.values());
        row(work, Stopwatch.race(rounds, contenders), peers.keySet().toArray(String[]::new));
    }

    /** A line for each peer, whose timings follow fedctl's own. */
    private static void row(String work, List<Timing> timings, String... peers) {
        Timing ours = timings.get(0);
        String start = "| %s | %.2f s | %.2f s | %d MiB |"
                .formatted(work, ours.seconds(), ours.cpuSeconds(), ours.peakMebibytes());
        if (peers.length == 0) {
            System.out.println(start + " | | | |");
        }
        for (int i = 0; i < peers.length; i++) {
            Timing theirs = timings.get(i + 1);
            System.out.printf(
                    "%s %s | %.2f s | %.2f s | %d MiB |%n",
                    i == 0 ? start : "| | | | |",
                    peers[i],
                    theirs.seconds(),
                    theirs.cpuSeconds(),
                    theirs.peakMebibytes());
        }
    }
}
