package io.fedctl.cli.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.api.text.Json;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that roll three clusters, a to c, with the sandbox's stand-in for Karmada's controllers. */
public abstract class OnRolledFleet extends WithControllers {
    protected static final String ROLL = "roll -l env=prod --reason CHG-1 ";
    protected static final String ALL_ROLLED = "cluster/a rolled\ncluster/b rolled\ncluster/c rolled\n";
    protected static final List<String> DRAINED =
            List.of("fedctl.io/drain:NoExecute", "cluster.karmada.io/unschedulable:NoSchedule");

    /** Runs the script {@link #step} as the COMMAND. */
    protected String command;

    @BeforeEach
    void givenTwoWorkloads() {
        Stream.of("a", "b", "c")
                .forEach(name -> given(Fixtures.with(
                        Fixtures.cluster(name), "{metadata: {labels: {env: prod}}, spec: {syncMode: Push}}")));
        given(
                Fixtures.binding(
                        "db",
                        1,
                        "{clusterAffinities: [{affinityName: primary, clusterNames: [a]}, {affinityName: backup, clusterNames: [b, c]}], replicaScheduling: {replicaSchedulingType: Divided}}",
                        "a: 1"),
                Fixtures.binding("web", 3, "{replicaScheduling: {replicaSchedulingType: Divided}}", "{a: 1, b: 2}"));
        fedctl.run("wait clusters --all --for=healthy --timeout 1m").ok();
        fedctl.file("step", """
                cd "$(dirname "$0")"
                echo "$1-$FEDCTL_CLUSTER" >> ran
                while [ -e "hold-$1-$FEDCTL_CLUSTER" ]; do sleep 0.05; done
                [ ! -e "fail-$1-$FEDCTL_CLUSTER" ] || { echo it broke; exit 7; }
                """);
        command = "-- " + step("command");
    }

    /** A command that logs {@code NAME-CLUSTER}, and waits or fails while a file {@code hold-} or {@code fail-NAME-CLUSTER} exists. */
    protected String step(String name) {
        return "sh " + home.resolve("step") + " " + name;
    }

    protected List<String> ran() {
        return Files.exists(home.resolve("ran"))
                ? Checkout.read(home.resolve("ran")).lines().toList()
                : List.of();
    }

    protected void remove(String file) {
        Unchecked.get(() -> Files.deleteIfExists(home.resolve(file)));
    }

    /** Starts a roll, and returns while its COMMAND is held on a cluster. */
    protected CompletableFuture<Ran> heldAt(String cluster, String flags) {
        fedctl.file("hold-command-" + cluster, "");
        CompletableFuture<Ran> roll = fedctl.start(ROLL + flags + command);
        Unchecked.until(() -> roll.isDone() || ran().contains("command-" + cluster));
        return roll;
    }

    /** The same account on another machine. */
    protected Cli elsewhere() {
        return new Cli(Unchecked.get(() -> Files.createTempDirectory(home, "other")))
                .with("KUBECONFIG", plane.kubeconfig())
                .with("PATH", plane.path());
    }

    protected static JsonNode recordOn(String cluster) {
        return Json.tryParse(
                stored(cluster).at("/metadata/annotations/fedctl.io~1roll").asText("{}"));
    }

    protected static void patchCluster(String name, String yaml) {
        plane.patch(ControlPlane.CLUSTERS + "/" + name, Fixtures.yaml(yaml));
    }

    protected static void setReady(String name, boolean ready) {
        patchCluster(name, "status: {conditions: [{type: Ready, status: '" + (ready ? "True" : "False") + "'}]}");
    }
}
