package io.fedctl.cli.testkit;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.resource.ResourceType;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * The base of the live suite, which judges the built fedctl by what runs in the members. Tests run side by side. Each
 * has a federation to itself, with eviction on, and a namespace of its own.
 */
@Tag("live")
@Execution(ExecutionMode.CONCURRENT)
@Timeout(value = 10, unit = TimeUnit.MINUTES)
public abstract class OnLiveFederation extends Sampling {
    protected static final String EVEN =
            "replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted}";
    protected static final String DYNAMIC =
            "replicaScheduling: {replicaSchedulingType: Divided, replicaDivisionPreference: Weighted, weightPreference: {dynamicWeight: AvailableReplicas}}";
    protected static final String PRIMARY =
            "clusterAffinities: [{affinityName: primary, clusterNames: [member1]}, {affinityName: backup, clusterNames: [member2]}]";
    protected static final String LEAVING_DATA = " --accept data-left-behind";
    protected static final ResourceType BINDINGS =
            new ResourceType("work.karmada.io", "v1alpha2", "ResourceBinding", "resourcebindings", true);

    protected static final ResourceType CLUSTER_BINDINGS =
            new ResourceType("work.karmada.io", "v1alpha2", "ClusterResourceBinding", "clusterresourcebindings", false);

    private static final ResourceType WORKS = new ResourceType("work.karmada.io", "v1alpha1", "Work", "works", true);
    private static final String AS_JOINED = "{\"metadata\": {\"annotations\": null}, \"spec\": {\"taints\": null}}";

    @TempDir
    protected Path home;

    protected LiveFederation karmada;
    protected String namespace;
    protected Manifests yaml;
    private final List<Process> launched = new CopyOnWriteArrayList<>();
    private final List<String> log = new CopyOnWriteArrayList<>();

    @BeforeAll
    static void requireTheLab() {
        LiveFederations.assumeAvailable();
    }

    @BeforeEach
    void borrowAFederation(TestInfo test) {
        karmada = LiveFederations.borrow();
        log("==== " + getClass().getSimpleName() + " "
                + test.getTestMethod().orElseThrow().getName());
        namespace = "t" + Long.toString(System.nanoTime(), 36);
        yaml = new Manifests(namespace);
        karmada.apply(yaml.clusterObject("Namespace", namespace, ""));
    }

    @AfterEach
    void giveTheFederationBack() {
        try {
            if (karmada != null) {
                LiveFederations.giveBack(karmada, this::putEverythingBack);
            }
        } finally {
            System.out.println(String.join("\n", log));
        }
    }

    /** Adds to what is printed when the test has ended, where it explains a failure. */
    protected void log(String text) {
        log.add("%tT %s".formatted(LocalTime.now(), text.strip()));
    }

    private void putEverythingBack() {
        launched.forEach(process -> process.destroyForcibly().onExit().join());
        for (String member : LiveFederation.MEMBERS) {
            karmada.setBroken(member, false);
            karmada.setCrashing(member, false);
            karmada.mark(member + ".full", false);
            karmada.mark(member + ".lossy", false);
        }
        kubectl(
                "karmada",
                "delete --wait=false --all deployments,statefulsets,daemonsets,jobs,cronjobs,pods,configmaps,secrets,pvc,services,ingresses,pdb,hpa,roles");
        karmada.kubectl(
                        "karmada",
                        "delete --wait=false namespaces,clusterroles,crds,persistentvolumes,clusterpropagationpolicies -l lab=test")
                .ok();
        until(() -> karmada.list("karmada", BINDINGS, "").isEmpty()
                && karmada.list("karmada", CLUSTER_BINDINGS, "").isEmpty());
        kubectl(
                "karmada",
                "patch clusters " + String.join(" ", LiveFederation.MEMBERS) + " --type merge -p '" + AS_JOINED + "'");
        karmada.eviction("on");
    }

    protected Ran fedctl(String line) {
        return end(launch(line));
    }

    /** Waits for a command, and copies what it said to the test's log. */
    protected Ran end(Process process) {
        Ran ran = Ran.of(process);
        log("[exit %d]%n%s%s".formatted(ran.status(), ran.err(), ran.out().startsWith("{") ? "" : ran.out()));
        return ran;
    }

    /** Runs kubectl in the test's namespace of {@code karmada} or of a member. */
    protected String kubectl(String where, String line) {
        return karmada.kubectl(where, "-n " + namespace + " " + line).ok();
    }

    protected Process launch(String line) {
        return launch(Checkout.path("fedctl"), line);
    }

    protected Process launch(String program, String line) {
        log("$ fedctl " + line);
        Process process = Unchecked.get(new Cli(home)
                .with("KUBECONFIG", karmada.kubeconfig())
                .process(Stream.concat(Stream.of(program), Cli.words(line).stream())
                        .toList())::start);
        launched.add(process);
        return process;
    }

    /** Runs a command after its dry run, which must have foreseen each binding's new place, and no other change. */
    protected Ran asForeseen(String line) {
        Map<String, String> foreseen = new TreeMap<>(clusters());
        for (JsonNode row :
                fedctl(line + " --dry-run --impact -o report").exited(0).json().path("impact")) {
            foreseen.computeIfPresent(
                    row.path("binding").asText(),
                    (binding, before) -> row.path("after")
                            .propertyStream()
                            .map(each -> each.getKey() + "=" + each.getValue().asInt())
                            .sorted()
                            .collect(joining(",")));
        }
        Ran ran = fedctl(line).exited(0);
        assertThat(clusters())
                .as("the places that the dry run of %s foresaw", line)
                .containsExactlyInAnyOrderEntriesOf(foreseen);
        return ran;
    }

    /** By binding, where it has a copy. The impact counts a held copy, unless it is a claim's. */
    private Map<String, String> clusters() {
        return karmada.list("karmada", BINDINGS, namespace).stream()
                .filter(binding -> binding.at("spec").has("placement"))
                .collect(toMap(
                        Resource::name,
                        binding -> Stream.concat(
                                        binding.at("spec", "clusters")
                                                .valueStream()
                                                .map(each -> each.get("name").asText() + "="
                                                        + each.path("replicas").asInt()),
                                        binding.at("spec", "gracefulEvictionTasks")
                                                .valueStream()
                                                .filter(task -> task.path("purgeMode")
                                                                .asText()
                                                                .equals("Gracefully")
                                                        && !binding.name().endsWith("claim"))
                                                .map(task ->
                                                        task.get("fromCluster").asText() + "=0"))
                                .sorted()
                                .collect(joining(","))));
    }

    /** The problems that {@code status} lists, as JSON, but for the fallbacks that every drain of a primary leaves. */
    protected String problems() {
        return fedctl("status -o json")
                .json()
                .get("problems")
                .valueStream()
                .filter(problem -> !problem.get("type").asText().equals("on-fallback"))
                .map(JsonNode::toString)
                .collect(joining("\n"));
    }

    /** Creates objects, and waits until the members have just these ready Pods, and Karmada knows of them. */
    protected void givenRunning(Map<String, Integer> ready, String... manifests) {
        karmada.apply(String.join("", manifests));
        awaitRunning(ready);
    }

    protected void awaitRunning(Map<String, Integer> ready) {
        eventually(() -> assertThat(running(LiveFederation.MEMBERS)).isEqualTo(ready));
        awaitQuiet();
    }

    /** Waits until no binding has changed for two seconds. */
    private void awaitQuiet() {
        until(() -> {
            List<String> before = bindingVersions();
            pause(2);
            return bindingVersions().equals(before);
        });
    }

    private List<String> bindingVersions() {
        return karmada.list("karmada", BINDINGS, namespace).stream()
                .map(binding -> binding.text("metadata", "resourceVersion"))
                .toList();
    }

    /** The uids of the namespace's objects of a kind in a member, by name, but for those that are being deleted. */
    protected Map<String, String> live(String member, String kind) {
        return karmada.list(member, yaml.type(kind), namespace).stream()
                .filter(object -> !object.isTerminating())
                .collect(toMap(Resource::name, Resource::uid));
    }

    /** The Work that carries a binding of this namespace to a member. */
    protected Resource work(String member, String binding) {
        return karmada.list("karmada", WORKS, "karmada-es-" + member).stream()
                .filter(work -> namespace.equals(work.annotations().get("resourcebinding.karmada.io/namespace"))
                        && binding.equals(work.annotations().get("resourcebinding.karmada.io/name")))
                .findFirst()
                .orElseThrow();
    }

    protected String workload(String name, int replicas, String placement) {
        return LiveFederation.workload(namespace, name, replicas, "10m", "", "placement: {" + placement + "}");
    }

    /** Creates workloads, and waits until they run. */
    protected void given(String... manifests) {
        String all = String.join("", manifests);
        karmada.apply(all);
        long deployments = all.lines().filter("kind: Deployment"::equals).count();
        until(() -> karmada.list("karmada", BINDINGS, namespace).stream()
                        .filter(binding -> binding.name().endsWith("-deployment") && isHealthyEverywhere(binding))
                        .count()
                >= deployments);
        awaitQuiet();
    }

    private static boolean isHealthyEverywhere(Resource binding) {
        return binding.condition("FullyApplied").equals("True")
                && binding.at("status", "aggregatedStatus")
                        .valueStream()
                        .allMatch(copy -> copy.path("health").asText().equals("Healthy"));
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

    /** The fewest ready Pods that each workload had while something ran. */
    protected Map<String, Integer> fewestReadyDuring(Runnable work) {
        Map<String, Integer> fewest = running(LiveFederation.MEMBERS);
        // The members are read one after another, so a dip counts only if it shows in both orders.
        throughout(
                () -> {
                    Map<String, Integer> forth = running(LiveFederation.MEMBERS);
                    if (fewest.entrySet().stream()
                            .allMatch(least -> forth.getOrDefault(least.getKey(), 0) >= least.getValue())) {
                        return;
                    }
                    Map<String, Integer> back = running(List.of("member3", "member2", "member1"));
                    fewest.replaceAll((app, least) ->
                            Math.min(least, Math.max(forth.getOrDefault(app, 0), back.getOrDefault(app, 0))));
                },
                work);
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
    protected void killInMidMove(String flags) {
        Process drain = launch("drain member1" + flags);
        until(() -> placements().containsValue("member2=2backup"));
        drain.destroyForcibly().onExit().join();
    }

    /** Starts a command, and kills it with SIGKILL as soon as the assertions hold. */
    protected void killWhen(Process process, Runnable assertions) {
        eventually(assertions);
        assertThat(process.isAlive()).as("still running").isTrue();
        process.destroyForcibly().onExit().join();
    }

    /** The effects of a cluster's taints. */
    protected String effects(String member) {
        return karmada.cluster(member)
                .at("spec", "taints")
                .valueStream()
                .map(taint -> taint.get("effect").asText())
                .collect(joining(" "));
    }

    /** Waits until Karmada has noticed that a member is down. */
    protected void awaitNotReady(String member) {
        until(() -> !karmada.cluster(member).condition("Ready").equals("True"));
    }

    /** The arguments of the first command that a text suggests, given how it begins. */
    protected static String suggested(String text, String beginning) {
        Matcher command =
                Pattern.compile(Pattern.quote(beginning) + "[^\"\n(;]*").matcher(text);
        assertThat(command.find()).as("%s in %s", beginning, text).isTrue();
        return command.group().split(" ", 2)[1].split("\\. ")[0].strip();
    }
}
