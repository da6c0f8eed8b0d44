package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;

import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import io.fedctl.patch.connect.ConnectionOptions;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A federation of scripts/lab, with three members whose Deployments really scale. Its control plane is a whole Karmada
 * if {@code KARMADA_BIN} is set, and otherwise the stand-in.
 */
public final class LiveFederation implements AutoCloseable {
    public static final List<String> MEMBERS = List.of("member1", "member2", "member3");
    public static final String SCRIPT = Checkout.path("scripts/lab/federation");

    private static final int PORTS = 20;
    /** Below the ports of scripts/control-plane.sh, and of outgoing connections. */
    private static final AtomicInteger NEXT_PORT = new AtomicInteger(10_000 + PORTS * new Random().nextInt(400));

    private static final List<LiveFederation> STARTED = new ArrayList<>();
    private static boolean exiting;

    private final Path folder;
    private final boolean own;
    private final Map<String, Fleet> clients = new ConcurrentHashMap<>();

    private LiveFederation(Path folder, boolean own) {
        this.folder = folder;
        this.own = own;
    }

    /** Starts one, which ends with this JVM at the latest. */
    public static LiveFederation start() {
        LiveFederation started = register();
        int port = IntStream.generate(() -> NEXT_PORT.getAndAdd(PORTS))
                .filter(first -> IntStream.range(first, first + PORTS).allMatch(LiveFederation::isFree))
                .findFirst()
                .orElseThrow();
        started.federation("up", Integer.toString(port));
        return started;
    }

    private static synchronized LiveFederation register() {
        if (exiting) {
            throw new IllegalStateException("the JVM is exiting");
        }
        if (STARTED.isEmpty()) {
            Runtime.getRuntime().addShutdownHook(new Thread(LiveFederation::closeAll));
        }
        LiveFederation federation =
                new LiveFederation(Unchecked.get(() -> Files.createTempDirectory("federation-")), true);
        STARTED.add(federation);
        return federation;
    }

    /** After an interruption, commands may still be running that would start servers again. */
    private static synchronized void closeAll() {
        exiting = true;
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        STARTED.forEach(LiveFederation::close);
    }

    /** One that is up already, and stays up. */
    static LiveFederation at(Path folder) {
        return new LiveFederation(folder, false);
    }

    private static boolean isFree(int port) {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.isBound();
        } catch (IOException taken) {
            return false;
        }
    }

    public Path kubeconfig() {
        return folder.resolve("karmada.conf");
    }

    /** Runs a verb of scripts/lab/federation on this one. */
    public void federation(String verb, String... arguments) {
        ProcessBuilder builder =
                new ProcessBuilder(Stream.concat(Stream.of(SCRIPT, verb, folder.toString()), Stream.of(arguments))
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

    /** Where a member's claim keeps its files. */
    public Path volume(String member, String namespace, String claim) {
        return folder.resolve(member + ".volumes").resolve(namespace).resolve(claim);
    }

    /** What a container has printed in a member, in all of its Pods of that name. */
    public List<String> log(String member, String namespace, String pod, String container) {
        return Unchecked.get(() -> {
            List<String> lines = new ArrayList<>();
            Path logs = Files.createDirectories(folder.resolve(member + ".logs"));
            try (DirectoryStream<Path> files =
                    Files.newDirectoryStream(logs, namespace + "." + pod + "." + container)) {
                for (Path file : files) {
                    lines.addAll(Files.readAllLines(file));
                }
            }
            return lines;
        });
    }

    /** Sets or clears one of the marks that scripts/lab/containers lists, such as {@code member2.full}. */
    public void mark(String name, boolean present) {
        Path marker = folder.resolve(name);
        Unchecked.get(() -> present ? Files.writeString(marker, "") : Files.deleteIfExists(marker));
    }

    /** Switches Karmada's eviction {@code on} or {@code off}. */
    public void eviction(String wanted) {
        federation("eviction", wanted);
    }

    /** Runs kubectl on {@code karmada} or on a member. */
    public Ran kubectl(String where, String line) {
        return Ran.process(new ProcessBuilder(Stream.concat(
                        Stream.of(
                                folder.resolve("kubectl").toString(),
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
    public List<Resource> list(String where, ResourceType type, String namespace) {
        Fleet fleet = clients.computeIfAbsent(
                where,
                name -> ApiServerFleet.connect(ConnectionOptions.DEFAULTS.with(
                        ConnectionOptions.Flag.KUBECONFIG,
                        folder.resolve(name + ".conf").toString())));
        return namespace.isEmpty() ? fleet.list(type) : fleet.listIn(type, namespace);
    }

    public Resource cluster(String name) {
        return list("karmada", Cluster.TYPE, "").stream()
                .filter(cluster -> cluster.name().equals(name))
                .findFirst()
                .orElseThrow();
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
        clients.values().forEach(Fleet::close);
        clients.clear();
        if (own) {
            federation("down");
            Ran.process(new ProcessBuilder("rm", "-rf", folder.toString()));
        }
    }
}
