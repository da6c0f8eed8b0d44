package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.FedctlException;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rolls all three members, judged by the Pods that are ready in them. */
class LiveRollIT extends OnLiveFederation {
    private static final Map<String, Integer> MOVING = Map.of("web", 2, "api", 2, "even", 6);
    private static final List<String> ON_THE_WAY = List.of("ConfigMap", "Service");

    private Map<String, String> before;
    private String roll;

    @BeforeEach
    void givenWholeApplications() {
        String slow = "lab/ready-after: '2'";
        givenRunning(
                Map.of("web", 2, "api", 2, "even", 6, "gateway", 3),
                yaml.deployment("web", 2, slow, "volumes: [{name: c, configMap: {name: web}}]"),
                yaml.object("ConfigMap", "web", ""),
                yaml.service("web"),
                yaml.object("Ingress", "web", "spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}"),
                yaml.object(
                        "PodDisruptionBudget", "web", "spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}"),
                yaml.policy(
                        Manifests.primary("member1", "member3"),
                        "",
                        "Deployment/web",
                        "ConfigMap/web",
                        "Service/web",
                        "Ingress/web",
                        "PodDisruptionBudget/web"),
                yaml.deployment("api", 2, slow, "volumes: [{name: s, secret: {secretName: api}}]"),
                yaml.object("Secret", "api", ""),
                yaml.policy(Manifests.primary("member3", "member2"), "propagateDeps: true", "Deployment/api"),
                yaml.deployment("even", 6, slow, ""),
                yaml.policy(EVEN, "", "Deployment/even"),
                yaml.deployment("gateway", 1, slow, ""),
                yaml.policy("", "", "Deployment/gateway"));
        before = placements();
        roll = "roll --all --reason " + namespace + " ";
    }

    @Test
    void rollsEveryMemberWhileItsApiServerIsReallyRestarted() {
        Path script =
                script("""
                touch "$(dirname "$0")/down-$FEDCTL_CLUSTER"
                "%1$s" stop "%2$s" "$FEDCTL_CLUSTER"
                if [ "$FEDCTL_CLUSTER" != member1 ]; then
                  "%2$s/kubectl" --kubeconfig "%2$s/karmada.conf" wait "cluster/$FEDCTL_CLUSTER" --for=condition=Ready=false --timeout 2m
                fi
                "%1$s" start "%2$s" "$FEDCTL_CLUSTER"
                rm "$(dirname "$0")/down-$FEDCTL_CLUSTER"
                """.formatted(LiveFederation.SCRIPT, karmada.kubeconfig().getParent()));

        servingThroughout(() -> {
            Ran ran = fedctl(roll + "--soak 3s -- sh -e " + script);
            assertThat(ran.ok()).isEqualTo("cluster/member1 rolled\ncluster/member2 rolled\ncluster/member3 rolled\n");
            assertThat(ran.err()).contains("cluster member2 is not Ready");
        });

        assertThat(fedctl(roll + "-- false").ok())
                .isEqualTo("cluster/member1 unchanged\ncluster/member2 unchanged\ncluster/member3 unchanged\n");
    }

    /** The kills strike member1, member2 and member3 in turn. Only a command that was cut off runs twice. */
    @ParameterizedTest
    @CsvSource({
        "draining maintaining awaiting-ready, member1 member2 member2 member3",
        "restoring checking soaking, member1 member2 member3"
    })
    void goesOnAfterAKillInEachPhase(String phases, String commands) {
        Path log = home.resolve("log");
        String line =
                roll + "--soak 5s --check 'sleep 4' -- sh " + script("echo $FEDCTL_CLUSTER >> " + log + "; sleep 4");

        servingThroughout(() -> {
            for (int index = 0; index < LiveFederation.MEMBERS.size(); index++) {
                String member = LiveFederation.MEMBERS.get(index);
                String phase = phases.split(" ", -1)[index];
                Process driver = launch(line);
                until(Duration.ofMinutes(4), () -> !driver.isAlive() || isInTheMidstOf(phase, member, log));
                assertThat(driver.isAlive()).as(() -> end(driver).err()).isTrue();
                driver.destroyForcibly().onExit().join();
                assertThat(phaseOf(member)).isEqualTo(phase);
            }
            assertThat(fedctl(line).ok())
                    .isEqualTo("cluster/member1 unchanged\ncluster/member2 unchanged\ncluster/member3 rolled\n");
        });

        assertThat(Checkout.read(log).lines()).containsExactly(commands.split(" ", -1));
    }

    private boolean isInTheMidstOf(String phase, String member, Path log) {
        return phaseOf(member).equals(phase)
                && switch (phase) {
                    case "draining", "restoring" ->
                        karmada.list("karmada", BINDINGS, namespace).stream()
                                .anyMatch(binding -> binding.name().equals("web-deployment")
                                        && binding.annotations().containsKey("fedctl.io/moving"));
                    case "maintaining" -> Checkout.read(log).contains(member);
                    default -> true;
                };
    }

    private String phaseOf(String member) {
        return Json.tryParse(karmada.cluster(member).annotations().getOrDefault("fedctl.io/roll", "{}"))
                .path("phase")
                .asText();
    }

    /** Demands at every sample that no moving workload is short and that some member serves web, and that all ends where it began. */
    private void servingThroughout(Runnable work) {
        AtomicInteger samples = new AtomicInteger();
        CompletableFuture<Void> done = CompletableFuture.runAsync(work, task -> new Thread(task).start());
        until(Duration.ofMinutes(9), () -> {
            // The members are read one after another, so a dip counts only if it shows in both orders.
            Map<String, Integer> forth = ready(LiveFederation.MEMBERS);
            MOVING.forEach((app, replicas) -> {
                if (forth.getOrDefault(app, 0) < replicas) {
                    assertThat(ready(List.of("member3", "member2", "member1")).getOrDefault(app, 0))
                            .as(app)
                            .isGreaterThanOrEqualTo(replicas);
                }
            });
            assertThat(Stream.of("member1", "member3", "member1")).anyMatch(this::servesWeb);
            samples.incrementAndGet();
            return done.isDone();
        });
        done.join();
        log(samples + " samples");
        assertThat(placements()).isEqualTo(before);
        assertThat(LiveFederation.MEMBERS)
                .allSatisfy(member -> assertThat(effects(member)).isEmpty());
        assertThat(kubectl("karmada", "get rb -o yaml")).doesNotContain("fedctl");
    }

    private Map<String, Integer> ready(List<String> members) {
        Map<String, Integer> ready = new TreeMap<>();
        members.forEach(member -> unlessDown(member, () -> karmada.readyPods(member, namespace))
                .orElse(Map.of())
                .forEach((app, pods) -> ready.merge(app, pods, Integer::sum)));
        return ready;
    }

    private boolean servesWeb(String member) {
        return unlessDown(
                        member,
                        () -> karmada.readyPods(member, namespace).keySet().containsAll(List.of("web", "gateway"))
                                && ON_THE_WAY.stream()
                                        .allMatch(kind -> live(member, kind).containsKey("web")))
                .orElse(false);
    }

    /** A member that is being restarted runs nothing. */
    private <T> Optional<T> unlessDown(String member, Supplier<T> read) {
        try {
            return Files.exists(home.resolve("down-" + member)) ? Optional.empty() : Optional.of(read.get());
        } catch (FedctlException stoppedJustNow) {
            return Optional.empty();
        }
    }

    private Path script(String text) {
        return Unchecked.get(() -> Files.writeString(home.resolve("maintain"), text));
    }
}
