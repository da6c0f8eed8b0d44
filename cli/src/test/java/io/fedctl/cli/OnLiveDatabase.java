package io.fedctl.cli;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.resource.Resource;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import io.fedctl.karmada.copy.CopyRecord;
import io.fedctl.karmada.copy.CopyRecord.Stage;
import io.fedctl.karmada.copy.Fence;
import io.fedctl.karmada.model.Binding;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** The base of live tests with a writer, which are judged by the members' files and by what it has acknowledged. */
abstract class OnLiveDatabase extends OnLiveFederation {
    static final String COPY = " --copy-data --mover-image mover";
    static final long MIB = 1 << 20;

    /** Numbers its writes on from what the volume holds, so a lost write or a second writer repeats a number. */
    private static final String WRITER = """
            trap exit TERM; touch /data/log; n=$(wc -l </data/log)
            while n=$((n + 1)); echo "$n $LAB_MEMBER" >>/data/log; do echo "$(date +%s%N) $n $LAB_MEMBER"; sleep 0.3; done""";

    void givenADatabase() {
        givenRunning(Map.of("db", 1), statefulSet(1, "data"), yaml.policy(PRIMARY, "", "StatefulSet/db"));
    }

    /** Its claims would go with its Pods, were it only scaled down. */
    String statefulSet(int replicas, String... claims) {
        List<String> templates = Stream.of(claims)
                .map(name -> "{metadata: {name: " + name + "}, " + Manifests.CLAIM + "}")
                .toList();
        return yaml.controller(
                "StatefulSet",
                "db",
                "replicas: %d, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, volumeClaimTemplates: %s, %s"
                        .formatted(replicas, templates, writer("db", "")));
    }

    static String writer(String app, String podFields) {
        return "template: {metadata: {labels: {app: %s}}, spec: {containers: [{name: app, image: app, command: [sh, -c, %s], volumeMounts: [{name: data, mountPath: /data}]}], %s}}"
                .formatted(app, Json.array().add(WRITER).get(0), podFields);
    }

    /** Runs a script in a claim's folder. */
    String in(String member, String claim, String script) {
        return Ran.process(new ProcessBuilder("sh", "-ec", script)
                        .directory(karmada.volume(member, namespace, claim).toFile()))
                .ok();
    }

    void killIn(Stage stage, String command) {
        launchUntil(stage, command).destroyForcibly().onExit().join();
        log("killed in " + stage());
    }

    /** Some stages last only a moment, so this looks far more often than other waits do. */
    Process launchUntil(Stage stage, String command) {
        Process process = launch(command);
        while (!stage().equals(Optional.of(stage))) {
            assertThat(process.isAlive())
                    .withFailMessage(() -> "it never reached " + stage + ": " + end(process))
                    .isTrue();
            LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
        }
        return process;
    }

    Optional<Stage> stage() {
        return karmada.list("karmada", BINDINGS, namespace).stream()
                .flatMap(binding -> CopyRecord.of(new Binding(binding)).stream())
                .map(CopyRecord::stage)
                .findFirst();
    }

    void assertEveryWriteIsOn(String member) {
        assertEveryWriteIsOn(member, Map.of("db-0", "data-db-0"));
    }

    /** Each writer writes there, and has found all that it ever acknowledged. Nothing of the copy is left. */
    void assertEveryWriteIsOn(String member, Map<String, String> claimsByPod) {
        assertThat(stage()).isEmpty();
        assertThat(karmada.list("karmada", Fence.TYPE, namespace)).isEmpty();
        for (String each : List.of("member1", "member2")) {
            assertThat(karmada.list(each, yaml.type("Pod"), namespace))
                    .extracting(Resource::name)
                    .noneMatch(name -> name.startsWith("fedctl-"));
        }
        assertWritesOn(member, claimsByPod);
    }

    void assertWritesOn(String member, Map<String, String> claimsByPod) {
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
    List<String> acknowledged(String pod) {
        return LiveFederation.MEMBERS.stream()
                .flatMap(member -> karmada.log(member, namespace, pod, "app").stream())
                .filter(line -> line.matches("[0-9]+ [0-9]+ member[0-9]"))
                .map(line -> line.split(" ", 2))
                .sorted(comparing(words -> Long.parseLong(words[0])))
                .map(words -> words[1])
                .toList();
    }
}
