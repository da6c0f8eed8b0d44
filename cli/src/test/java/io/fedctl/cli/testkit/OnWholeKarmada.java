package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that judge the built fedctl by what runs in the members. Each has a namespace of its own. */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
public abstract class OnWholeKarmada {
    protected static final String EVEN =
            "replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted}";
    protected static final String DYNAMIC =
            "replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted, weightPreference: {dynamicWeight: AvailableReplicas}}";
    protected static final String PRIMARY =
            "clusterAffinities: [{affinityName: primary, clusterNames: [member1]}, {affinityName: backup, clusterNames: [member2]}]";
    protected static final ResourceType BINDINGS =
            new ResourceType("work.karmada.io", "v1alpha2", "ResourceBinding", "resourcebindings", true);

    protected static WholeKarmada karmada;

    @TempDir
    protected Path home;

    protected String namespace;

    @BeforeAll
    static void start() {
        karmada = WholeKarmada.startOrSkip();
    }

    @AfterAll
    static void stop() {
        if (karmada != null) {
            karmada.close();
            karmada = null;
        }
    }

    @BeforeEach
    void makeNamespace() {
        namespace = "t" + Long.toString(System.nanoTime(), 36);
        karmada.kubectl("karmada", "create namespace " + namespace).ok();
    }

    @AfterEach
    void putEverythingBack() {
        WholeKarmada.MEMBERS.forEach(member -> karmada.setBroken(member, false));
        karmada.kubectl(
                        "karmada",
                        "-n " + namespace
                                + " delete deployments,jobs,configmaps,secrets,pvc,services,propagationpolicies --all")
                .ok();
        karmada.kubectl("karmada", "delete clusterroles,clusterpropagationpolicies -l lab=test")
                .ok();
        Unchecked.until(() -> karmada.list("karmada", BINDINGS, namespace).isEmpty());
        karmada.kubectl("karmada", "delete --wait=false namespace " + namespace).ok();
        fedctl("uncordon --all").ok();
        fedctl("taint clusters --all m- --idempotent").ok();
    }

    protected Ran fedctl(String line) {
        return Ran.of(launch(line));
    }

    protected Process launch(String line) {
        return Unchecked.get(new Cli(home)
                .with("KUBECONFIG", karmada.kubeconfig())
                .process(Stream.concat(Stream.of(Checkout.path("fedctl")), Cli.words(line).stream())
                        .toList())::start);
    }

    protected String workload(String name, int replicas, String placement) {
        return WholeKarmada.workload(namespace, name, replicas, "10m", "", "placement: {" + placement + "}");
    }

    /** Creates workloads, and waits until they run. */
    protected void given(String... manifests) {
        String all = String.join("", manifests);
        karmada.apply(all);
        long deployments = all.lines().filter("kind: Deployment"::equals).count();
        Unchecked.until(() -> placements().keySet().stream()
                                .filter(name -> name.endsWith("-deployment"))
                                .count()
                        >= deployments
                && placements().values().stream().noneMatch(String::isEmpty));
        fedctl("wait clusters --all --for=healthy --stable 2s --timeout 2m").ok();
    }

    /** By binding, its clusters with their replicas, and its affinity. */
    protected Map<String, String> placements() {
        return karmada.list("karmada", BINDINGS, namespace).stream()
                .filter(binding -> binding.at("spec").has("placement"))
                .collect(toMap(
                        Resource::name,
                        binding -> binding.at("spec", "clusters")
                                        .valueStream()
                                        .map(each -> each.get("name").asText() + "="
                                                + each.path("replicas").asInt())
                                        .sorted()
                                        .collect(joining(","))
                                + binding.text("status", "schedulerObservingAffinityName")));
    }

    /** The ready Pods of each workload, over the given members. */
    protected Map<String, Integer> running(List<String> members) {
        Map<String, Integer> ready = new TreeMap<>();
        members.forEach(member ->
                karmada.readyPods(member, namespace).forEach((app, pods) -> ready.merge(app, pods, Integer::sum)));
        return ready;
    }

    /** The fewest ready Pods that each workload had while something ran, by samples taken as fast as they come. */
    protected Map<String, Integer> fewestReadyDuring(Runnable work) {
        Map<String, Integer> fewest = running(WholeKarmada.MEMBERS);
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        // The members are read one after another, so a dip counts only if it shows in both orders.
        Unchecked.until(Duration.ofMinutes(8), () -> {
            Map<String, Integer> forth = running(WholeKarmada.MEMBERS);
            Map<String, Integer> back = running(List.of("member3", "member2", "member1"));
            fewest.replaceAll(
                    (app, least) -> Math.min(least, Math.max(forth.getOrDefault(app, 0), back.getOrDefault(app, 0))));
            return done.isDone();
        });
        done.join();
        return fewest;
    }

    /** The uids of the namespace's objects of a kind in a member, by name. */
    protected Map<String, String> uids(String member, String group, String kind) {
        return karmada
                .list(member, new ResourceType(group, "v1", kind, kind.toLowerCase(Locale.ROOT) + "s", true), namespace)
                .stream()
                .collect(toMap(Resource::name, Resource::uid));
    }

    /** Kills a drain of member1 once a workload of two replicas is placed on its backup. */
    protected void killInMidMove() {
        Process drain = launch("drain member1");
        Unchecked.until(() -> placements().containsValue("member2=2backup"));
        drain.destroyForcibly().onExit().join();
    }
}
