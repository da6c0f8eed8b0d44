package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** The federation of scripts/lab: Karmada's own programs, and three members whose Deployments really scale. */
public final class WholeKarmada implements AutoCloseable {
    public static final List<String> MEMBERS = List.of("member1", "member2", "member3");

    private final Path folder;
    private final boolean own;
    private final Map<String, Fleet> members = new HashMap<>();

    private WholeKarmada(Path folder, boolean own) {
        this.folder = folder;
        this.own = own;
    }

    /** Uses the federation that is up in {@code KARMADA_LAB}, or starts one; without {@code KARMADA_BIN}, skips. */
    public static WholeKarmada startOrSkip() {
        if (System.getenv("KARMADA_BIN") == null) {
            String bar = "\n" + "!".repeat(100) + "\n";
            System.err.println(
                    bar + "SKIPPING THE TESTS ON A WHOLE KARMADA: KARMADA_BIN is not set. See docs/testing.md." + bar);
            return Assumptions.abort("no KARMADA_BIN");
        }
        String running = System.getenv("KARMADA_LAB");
        WholeKarmada karmada = new WholeKarmada(
                running == null ? Unchecked.get(() -> Files.createTempDirectory("karmada-")) : Path.of(running),
                running == null);
        if (karmada.own) {
            try {
                karmada.federation("up", Integer.toString(20_000 + new Random().nextInt(500) * 20));
            } catch (AssertionError e) {
                karmada.close();
                throw e;
            }
        }
        return karmada;
    }

    public Path kubeconfig() {
        return folder.resolve("karmada.conf");
    }

    /** Runs a verb of scripts/lab/federation on this one. */
    public void federation(String verb, String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                        Stream.of(Checkout.path("scripts/lab/federation"), verb, folder.toString()),
                        Stream.of(arguments))
                .toList());
        builder.environment().putAll(Map.of("PULL", "member3", "GATES", "StatefulFailoverInjection=true"));
        Ran.process(builder).ok();
    }

    /** Whether new Pods in a member stay unready. */
    public void setBroken(String member, boolean broken) {
        mark(member + ".broken", broken);
    }

    /** Whether Pods in a member obey their annotation {@code lab/crashes-after}. */
    public void setCrashing(String member, boolean crashing) {
        mark(member + ".crashing", crashing);
    }

    private void mark(String name, boolean present) {
        Path marker = folder.resolve(name);
        Unchecked.get(() -> present ? Files.writeString(marker, "") : Files.deleteIfExists(marker));
    }

    /** Switches Karmada's eviction {@code on} or {@code off}, unless it is so already. */
    public void eviction(String wanted) {
        if (Files.exists(folder.resolve("evicting"))
                != wanted.equals("on")) {
            federation("eviction", wanted);
        }
    }

    /** Runs kubectl on {@code karmada} or on a member. */
    public Ran kubectl(String where, String line) {
        return Ran.process(new ProcessBuilder(Stream.concat(
                        Stream.of(
                                System.getenv("K8S_BIN") + "/kubectl",
                                "--kubeconfig",
                                folder.resolve(where + ".conf").toString(),
                                "--cache-dir",
                                folder.resolve("cache").toString()),
                        Cli.words(line).stream())
                .toList()));
    }

    public void apply(String manifest) {
        apply("karmada", manifest);
    }

    public void apply(String where, String manifest) {
        Path file = Unchecked.get(() -> Files.writeString(folder.resolve("manifest.yaml"), manifest));
        kubectl(where, "apply --server-side -f " + file).ok();
    }

    /** The objects of a type in a namespace of {@code karmada} or of a member; of all namespaces for an empty one. */
    public synchronized List<Resource> list(String where, ResourceType type, String namespace) {
        Fleet fleet = members.computeIfAbsent(
                where,
                name -> ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                        ConnectionOptions.Flag.KUBECONFIG,
                        folder.resolve(name + ".conf").toString())));
        return namespace.isEmpty() ? fleet.list(type) : fleet.listIn(type, namespace);
    }

    /** The ready Pods in a member, by their {@code app} label. */
    public Map<String, Integer> readyPods(String member, String namespace) {
        return list(member, new ResourceType("", "v1", "Pod", "pods", true), namespace).stream()
                .filter(pod -> pod.condition("Ready").equals("True") && !pod.isTerminating())
                .collect(groupingBy(pod -> pod.labels().get("app"), TreeMap::new, summingInt(pod -> 1)));
    }

    /** A Deployment and its policy, whose spec has these fields besides its selector. */
    public static String workload(
            String namespace, String name, int replicas, String cpu, String podFields, String policyFields) {
        return """
                ---
                apiVersion: policy.karmada.io/v1alpha1
                kind: PropagationPolicy
                metadata: {name: %2$s, namespace: %1$s}
                spec: {resourceSelectors: [{apiVersion: apps/v1, kind: Deployment, name: %2$s}], %6$s}
                ---
                apiVersion: apps/v1
                kind: Deployment
                metadata: {name: %2$s, namespace: %1$s}
                spec:
                  replicas: %3$d
                  selector: {matchLabels: {app: %2$s}}
                  template:
                    metadata: {labels: {app: %2$s}}
                    spec: {containers: [{name: app, image: app, resources: {requests: {cpu: %4$s}}}], %5$s}
                """.formatted(namespace, name, replicas, cpu, podFields, policyFields);
    }

    @Override
    public void close() {
        members.values().forEach(Fleet::close);
        if (own) {
            federation("down");
            Ran.process(new ProcessBuilder("rm", "-rf", folder.toString()));
        }
    }
}
