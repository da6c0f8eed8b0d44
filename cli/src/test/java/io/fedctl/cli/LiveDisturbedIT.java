package io.fedctl.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs that are killed, reversed, overtaken and stalled, with the ready Pods in the members sampled throughout. */
class LiveDisturbedIT extends OnLiveFederation {
    private static final String PAIR = Manifests.on("member1", "member2") + ", " + EVEN;

    @Test
    void keepsTheNewCopyWhenTheOldOneHasStoppedWorking() {
        givenRunning(
                Map.of("web", 5, "filler", 4),
                yaml.deployment("web", 5, "lab/crashes-after: '0'", "")
                        .replace("image: app", "image: app, resources: {requests: {cpu: 2}}"),
                yaml.policy(PRIMARY, "", "Deployment/web"),
                LiveFederation.workload(
                        namespace, "filler", 4, "2", "", "placement: {" + Manifests.on("member2") + "}"));
        Map<String, String> before = placements();
        Process drain = launch("drain member1 --move-timeout 20s");
        eventually(() -> assertThat(running(List.of("member2"))).containsEntry("web", 4));
        karmada.setCrashing("member1", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            assertThat(end(drain).failed()).contains("/web", "is not taken back");
            Process uncordon = launch("uncordon member1");
            pause(10);
            assertThat(running(LiveFederation.MEMBERS)).containsEntry("web", 4);
            karmada.setCrashing("member1", false);
            kubectl("member1", "delete pods --all --wait=false");
            end(uncordon).ok();
        });

        assertThat(fewest).containsEntry("web", 4);
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void growsTheOldCopyBeforeItShrinksANewOneThatWasScaledUp() {
        givenRunning(
                Map.of("web", 2),
                yaml.deployment("web", 2, "lab/ready-after: '3'", ""),
                yaml.policy(PAIR, "", "Deployment/web"));
        killWhen(
                launch("drain member1 --min-ready 4m"),
                () -> assertThat(placements()).containsValue("member2=2"));
        kubectl("karmada", "scale deployment web --replicas 16");
        awaitRunning(Map.of("web", 17));

        assertThat(fewestReadyDuring(() -> asForeseen("uncordon member1")).get("web"))
                .isGreaterThanOrEqualTo(16);

        assertThat(placements()).containsValue("member1=8,member2=8");
    }

    @Test
    void countsATolerationAcrossRuns() {
        karmada.eviction("off");
        given(
                workload(
                        "patient",
                        2,
                        PRIMARY
                                + ", clusterTolerations: [{key: fedctl.io/drain, operator: Exists, effect: NoExecute, tolerationSeconds: 25}]"));

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            assertThat(fedctl("drain member1 --timeout 15s").failed()).contains("timed out");
            assertThat(live("member2", "Deployment")).isEmpty();
            pause(8);
            fedctl("drain member1 --timeout 22s").ok();
        });

        assertThat(fewest).containsEntry("patient", 2);
        assertThat(live("member1", "Deployment")).isEmpty();
    }

    @Test
    void drainsTheClusterThatAKilledRestoreWasLeaving() {
        given(workload("web", 2, PRIMARY), workload("even", 4, PAIR));
        fedctl("drain member1").ok();
        karmada.setBroken("member1", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            killWhen(
                    launch("restore member1"),
                    () -> assertThat(live("member1", "Deployment")).hasSize(2));
            karmada.setBroken("member1", false);
            asForeseen("drain member2");
        });

        assertThat(fewest).containsOnly(entry("web", 2), entry("even", 4));
        assertThat(live("member2", "Deployment")).isEmpty();
    }

    @Test
    void foreseesWhatGoingBackMovesAfterAKilledDrain() {
        given(workload("web", 2, PRIMARY), workload("even", 4, PAIR));
        Map<String, String> before = placements();
        karmada.setBroken("member2", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            for (String back : List.of("undo", "uncordon member1")) {
                killWhen(
                        launch("drain member1"),
                        () -> assertThat(placements()).containsValues("member2=2backup", "member2=4"));
                asForeseen(back);
                assertThat(placements()).isEqualTo(before);
            }
        });

        assertThat(fewest).containsOnly(entry("web", 2), entry("even", 4));
    }

    @Test
    void namesARecordThatItCannotReadAndTheWayOut() {
        given(workload("damaged", 2, PAIR), workload("later", 2, PAIR));
        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            kubectl("karmada", "annotate rb damaged-deployment fedctl.io/moving={");
            Ran refused = fedctl("drain member1");
            assertThat(refused.status()).isNotZero();
            assertThat(refused.err()).contains("fedctl.io/moving is damaged");
            karmada.kubectl("karmada", suggested(refused.err(), "kubectl annotate"))
                    .ok();
            fedctl("drain member1").ok();

            kubectl("karmada", "annotate --overwrite rb damaged-deployment fedctl.io/moved-from={");
            kubectl("karmada", "annotate --overwrite rb later-deployment fedctl.io/moved-from={\"version\":99}");
            Ran restore = fedctl("restore member1").exited(1);
            assertThat(restore.out()).doesNotContain("restored");
            assertThat(List.of(restore.err(), problems()))
                    .allSatisfy(said -> assertThat(said).contains("fedctl.io/moved-from is damaged", "a later fedctl"));
        });

        assertThat(fewest).containsOnly(entry("damaged", 2), entry("later", 2));
        assertThat(kubectl("karmada", "get rb later-deployment -o yaml")).contains("{\"version\":99}");
    }

    @Test
    void outlastsAStallOfTheApiServer() {
        Map<String, Integer> all = Map.of("slow", 2, "a", 1, "b", 1, "c", 1, "d", 1);
        givenRunning(
                all,
                yaml.deployment("slow", 2, "lab/ready-after: '10'", ""),
                yaml.policy(PRIMARY, "", "Deployment/slow"),
                Stream.of("a", "b", "c", "d")
                        .map(name -> workload(name, 1, PRIMARY))
                        .collect(joining()));
        // The hook ends during the stall, so the first write of a's move is sent into it.
        String hook = "[ $FEDCTL_NAME != a ] || until [ -e go ]; do sleep 0.1; done";

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            Process drain = launch("drain member1 --move-timeout 35s --before-move '" + hook + "'");
            eventually(() -> assertThat(live("member2", "Deployment")).containsKey("slow"));
            new Cli(home).file("go", "");
            karmada.federation("stall", "40");
            assertThat(end(drain).exited(0).err()).doesNotContain("taken back");
        });

        assertThat(fewest).isEqualTo(all);
        assertThat(running(List.of("member2"))).isEqualTo(all);
        fedctl("wait clusters --all --for=ready --stable 3s --timeout 2m").ok();
    }

    @Test
    void restoresOneClusterWhileAnotherIsDrained() {
        given(
                workload("even", 6, EVEN),
                workload("copied", 1, ""),
                workload("web", 2, Manifests.primary("member1", "member2, member3")),
                workload("two", 1, "spreadConstraints: [{spreadByField: cluster, minGroups: 2, maxGroups: 2}]"));
        fedctl("drain member1").ok();
        awaitRunning(Map.of("even", 6, "copied", 2, "web", 4, "two", 2));

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            Process restore = launch("restore member1");
            until(() -> effects("member1").isEmpty());
            Stream.of(launch("drain member3"), restore).map(this::end).toList().forEach(Ran::ok);
        });

        assertThat(fewest).containsEntry("even", 6).containsEntry("web", 2).containsEntry("two", 2);
        assertThat(live("member3", "Deployment")).isEmpty();
        assertThat(live("member1", "Deployment")).containsOnlyKeys("even", "copied", "web", "two");
    }

    @ParameterizedTest
    @CsvSource({"drain, drain", "drain, restore", "restore, restore", "restore, drain"})
    @EnabledIfEnvironmentVariable(named = "FEDCTL_RELEASED", matches = ".+")
    void endsWhatAnEarlierReleaseWasKilledIn(String killed, String next) {
        String released = System.getenv("FEDCTL_RELEASED");
        Map<String, Integer> all = Map.of("db", 1, "even", 4, "web", 2);
        givenRunning(
                all,
                yaml.object("PersistentVolumeClaim", "data", Manifests.CLAIM),
                yaml.deployment("db", 1, "", Manifests.MOUNTS_DATA),
                yaml.policy(PRIMARY, "propagateDeps: true", "Deployment/db"),
                workload("even", 4, PAIR),
                yaml.deployment("web", 2, "", ""),
                yaml.service("web"),
                yaml.policy(PRIMARY, "", "Deployment/web", "Service/web"));
        Map<String, String> before = placements();
        Map<String, String> claim = live("member1", "PersistentVolumeClaim");
        String target = killed.equals("drain") ? "member2" : "member1";
        if (killed.equals("restore")) {
            end(launch(released, "drain member1")).ok();
        }
        karmada.setBroken(target, true);
        killWhen(
                launch(released, killed + " member1"),
                () -> assertThat(live(target, "Deployment")).containsOnlyKeys(all.keySet()));
        pause(3);
        Map<String, Integer> left = running(LiveFederation.MEMBERS);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            karmada.setBroken(target, !killed.equals(next));
            asForeseen(next + " member1");
        });

        assertThat(fewest).isEqualTo(left);
        karmada.setBroken(target, false);
        if (next.equals("drain")) {
            assertThat(live("member1", "Deployment")).isEmpty();
            fedctl("restore member1" + LEAVING_DATA).ok();
        }
        assertThat(placements()).isEqualTo(before);
        assertThat(live("member1", "PersistentVolumeClaim")).isEqualTo(claim);
        awaitRunning(all);
    }
}
