package io.fedctl.cli;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Runbook;
import io.fedctl.cli.testkit.Unchecked;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.CopyRecord.Stage;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.model.Binding;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Moves with {@code --copy-data}, judged by the members' files and by what a writer has acknowledged. */
class LiveCopyIT extends OnLiveFederation {
    private static final String COPY = " --copy-data --mover-image mover";
    private static final long MIB = 1 << 20;

    /** Numbers its writes on from what the volume holds, so a lost write or a second writer repeats a number. */
    private static final String WRITER = """
            trap exit TERM; touch /data/log; n=$(wc -l </data/log)
            while n=$((n + 1)); echo "$n $LAB_MEMBER" >>/data/log; do echo "$(date +%s%N) $n $LAB_MEMBER"; sleep 0.3; done""";

    private static final String AWKWARD_FILES = """
            head -c 3M /dev/urandom >large; truncate -s 64M hole; echo one >linked; ln linked twin; ln linked triplet; ln -s /nowhere dangling
            mkdir -m 700 private; echo two >'private/$(x) -é'; mkfifo pipe; chown -R 999:998 private linked .; chmod 4750 linked
            python3 -c 'import os; os.setxattr("large", "user.colour", b"red")'""";

    private static final String DESCRIBE = """
            find . -printf '%p %y %U:%G %m %n %s %T@ %l\\n' | sed -E 's/( d \\S+ \\S+) \\S+ \\S+/\\1/' | sort; find . -type f -exec cksum {} + | sort
            python3 -c 'import os; print(os.getxattr("large", "user.colour"))'; test "$(stat -c %b hole)" -lt 1000""";

    @Test
    @Essential
    void takesEveryClaimAwayAndHomeWithNoMoreThanTheExampleRoles() {
        givenRunning(
                Map.of("db", 2, "files", 1),
                statefulSet(2, "data", "wal"),
                yaml.policy(PRIMARY, "", "StatefulSet/db"),
                yaml.object("PersistentVolumeClaim", "uploads", Manifests.CLAIM),
                yaml.controller(
                        "Deployment",
                        "files",
                        "replicas: 1, "
                                + writer(
                                        "files",
                                        "volumes: [{name: data, persistentVolumeClaim: {claimName: uploads}}]")),
                yaml.policy(PRIMARY, "propagateDeps: true", "Deployment/files"));
        in("member1", "wal-db-1", AWKWARD_FILES);
        String files = in("member1", "wal-db-1", DESCRIBE);
        String asOps = COPY + " --as copier --as-group copiers -o report";
        grantExampleRoles();
        assertThat(fedctl("drain member1" + asOps).failed()).contains("you may not", "create pods in " + namespace);
        assertThat(effects("member1")).isEmpty();
        Stream.of("member1", "member2")
                .forEach(member -> kubectl(
                        member, "create rolebinding copier --clusterrole fedctl-member-copier --group copiers"));

        JsonNode away = fedctl("drain member1" + asOps).exited(0).json();

        assertThat(away.path("copies").findValuesAsText("verified")).hasSize(5).containsOnly("true");
        assertThat(sent(away)).isGreaterThan(3 * MIB);
        assertThat(in("member2", "wal-db-1", DESCRIBE)).isEqualTo(files);
        assertThat(in("member1", "wal-db-1", DESCRIBE)).isEqualTo(files);
        assertEveryWriteIsOn("member2", Map.of("db-0", "data-db-0", "db-1", "data-db-1", "files-*", "uploads"));

        // Neither a file's size nor its time shows these changes.
        in("member2", "wal-db-1", """
                touch -r large /tmp/$$; echo x | dd of=large conv=notrunc status=none; touch -r /tmp/$$ large; rm /tmp/$$
                cp -a twin new; mv new twin; rm dangling""");
        files = in("member2", "wal-db-1", DESCRIBE);
        JsonNode home = fedctl("restore member1" + asOps).exited(0).json();

        assertThat(sent(home)).isBetween(1L, MIB / 4);
        assertThat(in("member1", "wal-db-1", DESCRIBE)).isEqualTo(files);
        assertEveryWriteIsOn("member1", Map.of("db-0", "data-db-0", "db-1", "data-db-1", "files-*", "uploads"));
    }

    @Test
    void finishesADrainThatIsKilledInEveryStage() {
        givenADatabase();

        Stream.of(Stage.RUNNING, Stage.INSPECTING, Stage.WARMING, Stage.STOPPED, Stage.COMMITTED)
                .forEach(stage -> killIn(stage, "drain member1" + COPY));
        fedctl("drain member1" + COPY).ok();

        assertEveryWriteIsOn("member2");
    }

    @Test
    void reversesADrainThatIsKilledBeforeItsCommit() {
        givenADatabase();

        for (Map.Entry<Stage, String> each : List.of(
                Map.entry(Stage.RUNNING, "undo"),
                Map.entry(Stage.INSPECTING, "restore member1"),
                Map.entry(Stage.STOPPED, "uncordon member1"))) {
            killIn(each.getKey(), "drain member1" + COPY);
            fedctl(each.getValue()).ok();
            assertEveryWriteIsOn("member1");
        }
        killIn(Stage.WARMING, "drain member1" + COPY);
        killIn(Stage.ABORTING, "restore member1" + COPY);
        fedctl("restore member1" + COPY).ok();

        assertEveryWriteIsOn("member1");
    }

    @Test
    void neverRestartsTheOldCopyAfterTheCommit() {
        givenADatabase();

        killIn(Stage.COMMITTED, "drain member1" + COPY);
        fedctl("restore member1" + COPY).ok();
        assertEveryWriteIsOn("member1");

        killIn(Stage.COMMITTED, "drain member1" + COPY);
        Ran uncordon = fedctl("uncordon member1");
        assertThat(uncordon.err()).contains("fedctl restore member1", "--copy-data");
        assertEveryWriteIsOn("member2");

        fedctl("restore member1" + COPY).ok();
        assertEveryWriteIsOn("member1");
    }

    @Test
    void neverStopsTheWriterForATargetThatCannotTakeItsDataAndResumesCutStreams() {
        givenADatabase();
        in("member1", "data-db-0", "head -c 20M /dev/urandom >large");
        Map<String, String> pods = live("member1", "Pod");

        karmada.kubectl("member2", "label namespace " + namespace + " pod-security.kubernetes.io/enforce=restricted")
                .ok();
        assertThat(fedctl("drain member1" + COPY).failed()).contains("Pod Security on member2", "enforce=baseline");
        karmada.kubectl(
                        "member2",
                        "label --overwrite namespace " + namespace + " pod-security.kubernetes.io/enforce=baseline")
                .ok();

        karmada.setBroken("member2", true);
        assertThat(fedctl("drain member1 --move-timeout 15s" + COPY).failed())
                .contains("has not started: the member is marked broken");
        karmada.setBroken("member2", false);

        karmada.mark("member2.full", true);
        assertThat(fedctl("drain member1" + COPY).failed()).contains("data-db-0 on member2 is full");
        karmada.mark("member2.full", false);
        assertEveryWriteIsOn("member1");
        assertThat(live("member1", "Pod")).isEqualTo(pods);

        karmada.mark("member2.lossy", true);
        assertThat(sent(fedctl("drain member1 -o report" + COPY).exited(0).json()))
                .isGreaterThan(18 * MIB);
        assertThat(in("member2", "data-db-0", "cksum large")).isEqualTo(in("member1", "data-db-0", "cksum large"));
        assertEveryWriteIsOn("member2");
    }

    @Test
    void followsTheRunbooksForANightsMaintenanceAndForMovingADatabase() throws IOException {
        givenADatabase();
        HttpServer shop = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        shop.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        String url = "http://127.0.0.1:" + shop.getAddress().getPort() + "/products";
        Cli admin = adminAtNight().with("URL", url);
        Function<String, Ran> shell = line -> {
            log("$ " + line);
            return end(Unchecked.get(admin.process(List.of("bash", "-c", line))::start));
        };

        shop.start();
        try {
            kubectl("karmada", "label cluster member2 env=prod wave=1");
            kubectl("karmada", "label cluster member1 env=prod wave=2");
            assertThat(Runbook.follow("A night's maintenance", shell))
                    .containsSubsequence("upgrading member2", "paused", "upgrading member1");
        } finally {
            shop.stop(0);
            kubectl("karmada", "label clusters member1 member2 env- wave-");
        }

        assertThat(home.resolve("plan.md")).content().contains("StatefulSet", "pause");
        assertThat(home.resolve("done")).content().isEqualToIgnoringNewLines("""
                member2 off;member2 upgraded under 0 Pods;member2 on;
                member1 off;member1 upgraded under 0 Pods;member1 on;""");
        assertThat(home.resolve("ticket.md")).content().contains("CHG-1234", "data-db-0", url, "Verified:");
        assertThat(acknowledged("db-0")).anyMatch(write -> write.endsWith("member2"));
        assertEveryWriteIsOn("member1");

        assertThat(Runbook.follow("Move a database", shell))
                .containsSubsequence("pause", "cluster/member1 drained", "cluster/member1 restored");
        assertEveryWriteIsOn("member1");
    }

    /** Has what the runbook asks for, in a time zone where it is just past midnight. The scripts note their calls in {@code done}. */
    private Cli adminAtNight() {
        Cli admin = new Cli(home);
        Map.of("switch.sh", "echo \"$FEDCTL_CLUSTER $FEDCTL_TRAFFIC;\" >>done", "upgrade.sh", """
                        echo "upgrading $FEDCTL_CLUSTER"
                        pods=$(%1$s/kubectl --kubeconfig "%1$s/$FEDCTL_CLUSTER.conf" -n %2$s get pods -o name)
                        echo "$FEDCTL_CLUSTER upgraded under $(echo $pods | wc -w) Pods;" >>done""".formatted(
                                karmada.kubeconfig().getParent(), namespace))
                .forEach((name, script) ->
                        admin.file(name, "#!/bin/sh -e\n" + script).toFile().setExecutable(true));
        int hour = LocalTime.now(ZoneOffset.UTC).getHour();
        return admin.with("PATH", Checkout.ROOT + ":" + System.getenv("PATH"))
                .with("KUBECONFIG", karmada.kubeconfig())
                .with("FEDCTL_MOVER_IMAGE", "mover")
                .with("ZONE", ZoneOffset.ofHours(hour < 12 ? -hour : 24 - hour));
    }

    private void givenADatabase() {
        givenRunning(Map.of("db", 1), statefulSet(1, "data"), yaml.policy(PRIMARY, "", "StatefulSet/db"));
    }

    /** Its claims would go with its Pods, were it only scaled down. */
    private String statefulSet(int replicas, String... claims) {
        List<String> templates = Stream.of(claims)
                .map(name -> "{metadata: {name: " + name + "}, " + Manifests.CLAIM + "}")
                .toList();
        return yaml.controller(
                "StatefulSet",
                "db",
                "replicas: %d, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, volumeClaimTemplates: %s, %s"
                        .formatted(replicas, templates, writer("db", "")));
    }

    private static String writer(String app, String podFields) {
        return "template: {metadata: {labels: {app: %s}}, spec: {containers: [{name: app, image: app, command: [sh, -c, %s], volumeMounts: [{name: data, mountPath: /data}]}], %s}}"
                .formatted(app, Json.array().add(WRITER).get(0), podFields);
    }

    private void grantExampleRoles() {
        String access = Checkout.read(Checkout.ROOT.resolve("examples/deploy/member-access.yaml"))
                .replace("fleet-admins", "copiers")
                .replace("name: ops", "name: copier");
        String own = access.replace("fedctl-known-to-proxy", namespace)
                .replace("fedctl-member-reader", namespace + "-reader");
        Stream.of("karmada", "member1", "member2").forEach(where -> karmada.apply(where, own));
        karmada.kubectl("karmada", "apply -f " + Checkout.path("examples/deploy/roles.yaml"))
                .ok();
        Stream.of("fedctl-operator", "fedctl-copier")
                .forEach(role -> kubectl(
                        "karmada",
                        "create clusterrolebinding %s-%s --clusterrole %2$s --group copiers"
                                .formatted(namespace, role)));
        eventually(() -> karmada.kubectl(
                        "karmada",
                        "--as copier --as-group copiers get --raw /apis/cluster.karmada.io/v1alpha1/clusters/member2/proxy/version")
                .ok());
    }

    /** Runs a script in a claim's folder. */
    private String in(String member, String claim, String script) {
        return Ran.process(new ProcessBuilder("sh", "-ec", script)
                        .directory(karmada.volume(member, namespace, claim).toFile()))
                .ok();
    }

    private static long sent(JsonNode report) {
        return report.path("copies").findValues("sent").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
    }

    /** Some stages last only a moment, so this looks far more often than other waits do. */
    private void killIn(Stage stage, String command) {
        Process process = launch(command);
        while (!stage().equals(Optional.of(stage))) {
            assertThat(process.isAlive())
                    .withFailMessage(() -> "it never reached " + stage + ": " + end(process))
                    .isTrue();
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        process.destroyForcibly().onExit().join();
        log("killed in " + stage());
    }

    private Optional<Stage> stage() {
        return karmada.list("karmada", BINDINGS, namespace).stream()
                .flatMap(binding -> CopyRecord.of(new Binding(binding)).stream())
                .map(CopyRecord::stage)
                .findFirst();
    }

    private void assertEveryWriteIsOn(String member) {
        assertEveryWriteIsOn(member, Map.of("db-0", "data-db-0"));
    }

    /** Each writer writes there, and has found all that it ever acknowledged. Nothing of the copy is left. */
    private void assertEveryWriteIsOn(String member, Map<String, String> claimsByPod) {
        assertThat(stage()).isEmpty();
        assertThat(karmada.list("karmada", Fence.TYPE, namespace)).isEmpty();
        for (String each : List.of("member1", "member2")) {
            assertThat(karmada.list(each, yaml.type("Pod"), namespace))
                    .extracting(Resource::name)
                    .noneMatch(name -> name.startsWith("fedctl-"));
        }
        claimsByPod.forEach((pod, claim) -> {
            int before = acknowledged(pod).size();
            until(() -> acknowledged(pod).size() > before);
            List<String> writes = acknowledged(pod);
            assertThat(writes.get(writes.size() - 1)).endsWith(member);
            assertThat(Unchecked.get(() -> Files.readAllLines(
                            karmada.volume(member, namespace, claim).resolve("log"))))
                    .as("the log of %s", pod)
                    .containsSubsequence(writes);
        });
    }

    /** In the order of time, over all members. */
    private List<String> acknowledged(String pod) {
        return LiveFederation.MEMBERS.stream()
                .flatMap(member -> karmada.log(member, namespace, pod, "app").stream())
                .filter(line -> line.matches("[0-9]+ [0-9]+ member[0-9]"))
                .map(line -> line.split(" ", 2))
                .sorted(comparing(words -> Long.parseLong(words[0])))
                .map(words -> words[1])
                .toList();
    }
}
