package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.LiveFederation;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnLiveFederation;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The flags that steer a drain and a restore: in a dry run, in a real one, and after a kill. */
class LiveSteeringIT extends OnLiveFederation {
    private static final String TO_PULL = Manifests.primary("member1", "member3");
    private static final String NOTE = "echo $FEDCTL_OPERATION $FEDCTL_KIND $FEDCTL_NAME $FEDCTL_FROM $FEDCTL_TO >>";

    @Test
    void movesOnlyWhatIsChosenAndLaterTheRest() {
        givenRunning(
                Map.of("a", 1, "b", 1, "db", 1),
                workload("a", 1, TO_PULL),
                workload("b", 1, PRIMARY),
                workload("db", 1, Manifests.on("member1")),
                yaml.service("db"),
                yaml.policy(PRIMARY, "", "Service/db"));
        Map<String, String> before = placements();
        String skip = "--skip " + namespace + "/deployment/db";
        assertThat(fedctl("drain member1").exited(3).err())
                .contains("--allow-stranded")
                .endsWith("fedctl drain member1 " + skip + "\n");
        assertThat(fedctl("drain member1 --only " + namespace + "/deploymnt/a").failed())
                .contains(namespace + "/deployment/a");
        assertThat(effects("member1")).isEmpty();

        Ran first = asForeseen("drain member1 --only */Deployment/a");
        assertThat(first.out()).isEqualTo("cluster/member1 partly drained\n");
        assertThat(first.err()).containsPattern("left out.*/b.*/db");
        karmada.setBroken("member2", true);
        killWhen(
                launch("drain member1 " + skip),
                () -> assertThat(live("member2", "Deployment")).containsKey("b"));
        karmada.setBroken("member2", false);
        fedctl(suggested(problems(), "fedctl wait") + " --timeout 30s").ok();
        assertThat(fedctl(drainThatStatusSuggests()).ok()).contains("partly drained");
        assertThat(effects("member1")).isEqualTo("NoSchedule");
        eventually(() -> assertThat(live("member1", "Deployment")).containsOnlyKeys("db"));
        assertThat(live("member1", "Service")).containsKey("db");

        assertThat(asForeseen("restore member1 --skip */*/b").out()).isEqualTo("cluster/member1 partly restored\n");
        assertThat(live("member1", "Deployment")).containsOnlyKeys("a", "db");
        asForeseen("restore member1");
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void keepsTheOldCopyUntilTheNewOneHasProvedItself() {
        givenRunning(
                Map.of("web", 2),
                yaml.deployment("web", 2, "lab/crashes-after: '5'", ""),
                yaml.policy(TO_PULL, "", "Deployment/web"));
        Map<String, String> old = live("member1", "Deployment");
        karmada.setCrashing("member3", true);

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            assertThat(fedctl("drain member1 --min-ready 15s --move-timeout 25s")
                            .failed())
                    .contains("taken back");
            assertThat(live("member1", "Deployment")).isEqualTo(old);
            karmada.setCrashing("member3", false);
            killWhen(
                    launch("drain member1 --min-ready 15s"),
                    () -> assertThat(running(List.of("member3"))).containsEntry("web", 2));
            Process again = launch("drain member1 --min-ready 15s");
            pause(12);
            assertThat(live("member1", "Deployment")).isEqualTo(old);
            end(again).ok();
        });

        assertThat(fewest).containsEntry("web", 2);
        assertThat(live("member1", "Deployment")).isEmpty();
    }

    @Test
    void runsHooksForMovingWorkloadsOnlyAndAgainAfterAKill() {
        givenRunning(
                Map.of("web", 2, "gateway", 3),
                yaml.deployment("web", 2, "", ""),
                yaml.service("web"),
                yaml.policy(TO_PULL, "", "Deployment/web", "Service/web"),
                workload("gateway", 1, ""));
        String hooks = " --before-move '" + NOTE + "moves' --before-release '" + NOTE
                + "releases; until [ -e go ]; do sleep 0.2; done'";
        fedctl("drain member1 --dry-run --impact" + hooks).ok();
        assertThat(notes("moves")).isEmpty();

        killWhen(
                launch("drain member1" + hooks),
                () -> assertThat(notes("releases")).isNotEmpty());
        assertThat(List.of("member1", "member3"))
                .allSatisfy(member -> assertThat(running(List.of(member))).containsEntry("web", 2));
        new Cli(home).file("go", "");
        asForeseen("drain member1" + hooks);
        asForeseen("restore member1" + hooks);

        String out = "drain Deployment web member1 member3";
        String back = "restore Deployment web member3 member1";
        assertThat(notes("moves")).containsExactly(out, back);
        assertThat(notes("releases")).containsExactly(out, out, back);
    }

    @Test
    void goesNoFurtherThanAHookThatFails() {
        givenRunning(Map.of("web", 2), workload("web", 2, PRIMARY));
        Map<String, String> before = placements();
        Map<String, String> old = live("member1", "Deployment");
        String drain = "drain member1 --move-timeout 12s ";

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            assertThat(fedctl(drain + "--before-move 'echo no snapshot; false'").failed())
                    .containsPattern(
                            "(?s)\nno snapshot\n.*error: .*--before-move failed: the command exited with status 1");
            assertThat(kubectl("karmada", "get rb -o yaml")).doesNotContain("fedctl");

            assertThat(fedctl(drain + "--before-move true --before-release '" + NOTE
                                    + "releases; echo lagging; [ $FEDCTL_OPERATION = rollback ]'")
                            .failed())
                    .contains("lagging")
                    .containsPattern("error: .*taken back.*exited with status 1");
            assertThat(notes("releases")).hasSizeGreaterThan(2).endsWith("rollback Deployment web member2 member1");
            assertThat(placements()).isEqualTo(before);

            fedctl(drain + "--before-move true --before-release 'sleep 600 & echo $! >>children; wait'")
                    .failed();
            assertThat(notes("children"))
                    .hasSize(2)
                    .noneMatch(pid -> ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(child -> child.info().command())
                            .isPresent());
            assertThat(running(LiveFederation.MEMBERS)).containsEntry("web", 4);
        });

        assertThat(fewest).containsEntry("web", 2);
        assertThat(live("member1", "Deployment")).isEqualTo(old);
    }

    @Test
    void letsWorkEndWhereItIsForALimitedTime() {
        givenRunning(
                Map.of("web", 1, "brief", 1, "endless", 1),
                workload("web", 1, PRIMARY),
                yaml.job("brief", "", ""),
                yaml.job("endless", "", ""),
                yaml.policy(TO_PULL, "", "Job/brief", "Job/endless"));
        String drain = "drain member1 --wait-for-jobs 30s";
        assertThat(fedctl("drain member1 --dry-run --impact").exited(3).out()).contains("restarts-work");
        fedctl(drain + " --dry-run --impact").ok();

        killWhen(launch(drain), () -> assertThat(live("member1", "Deployment")).isEmpty());
        assertThat(live("member3", "Job")).isEmpty();
        String pod = kubectl("member1", "get pods -l app=brief -o name").strip();
        kubectl("member1", "patch " + pod + " --subresource status -p '{\"status\":{\"phase\":\"Succeeded\"}}'");
        pause(20);
        Ran again = fedctl(drain + " --timeout 28s").exited(0);

        assertThat(again.err()).containsPattern("have finished.*/brief");
        pause(5);
        assertThat(live("member3", "Job")).containsOnlyKeys("endless");
        assertThat(live("member1", "Job")).containsOnlyKeys("brief");
    }

    @Test
    void callsAClusterRetiredOnlyWhenNothingIsLeftThere() {
        givenRunning(
                Map.of("db", 1),
                yaml.object("PersistentVolumeClaim", "data", Manifests.CLAIM),
                yaml.deployment("db", 1, "", Manifests.MOUNTS_DATA),
                yaml.policy(Manifests.primary("member3", "member2"), "propagateDeps: true", "Deployment/db"));
        assertThat(fedctl("drain member3 --permanent --dry-run --impact" + LEAVING_DATA)
                        .failed())
                .contains("not safe to unjoin", "/data");
        karmada.setBroken("member2", true);
        killWhen(
                launch("drain member3 --permanent" + LEAVING_DATA),
                () -> assertThat(live("member2", "Deployment")).isNotEmpty());
        karmada.setBroken("member2", false);

        String resume = drainThatStatusSuggests();
        assertThat(fedctl(resume).failed()).contains("not safe to unjoin", "/data");
        assertThat(live("member3", "PersistentVolumeClaim")).isNotEmpty();
        assertThat(asForeseen(resume + " --delete-claims").err())
                .containsPattern("still name cluster member3.*deployment-db");

        assertThat(live("member3", "PersistentVolumeClaim")).isEmpty();
        assertThat(fedctl("status").out()).doesNotContain("fedctl restore");
        assertThat(kubectl("karmada", "get rb -o yaml")).doesNotContain("fedctl.io/moved-from");
    }

    @Test
    void bringsDividedReplicasHomeWithoutLosingOneEvenIfKilled() {
        Map<String, Integer> all = Map.of("small", 2, "large", 9);
        givenRunning(
                all,
                yaml.deployment("small", 2, "lab/ready-after: '3'", ""),
                yaml.policy(Manifests.on("member1", "member3") + ", " + EVEN, "", "Deployment/small"),
                yaml.deployment("large", 9, "lab/ready-after: '3'", ""),
                yaml.policy(EVEN, "", "Deployment/large"));
        Map<String, String> before = placements();
        fedctl("drain member1").ok();
        assertThat(fedctl("restore member1 --dry-run --impact").ok()).doesNotContain("quarter");

        Map<String, Integer> fewest = fewestReadyDuring(() -> {
            killWhen(
                    launch("restore member1"),
                    () -> assertThat(live("member1", "Deployment")).hasSize(2));
            asForeseen("restore member1");
            awaitRunning(all);
        });

        assertThat(fewest).isEqualTo(all);
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void pacesTheWayHomeWhereThereIsNoRoomToSurge() {
        Map<String, Integer> all = Map.of("wide", 8, "filler", 5);
        givenRunning(
                all,
                LiveFederation.workload(
                        namespace,
                        "wide",
                        8,
                        "1",
                        "",
                        "placement: {" + Manifests.on("member1", "member2") + ", " + EVEN + "}"),
                LiveFederation.workload(
                        namespace,
                        "filler",
                        5,
                        "2",
                        "",
                        "placement: {clusterTolerations: [{operator: Exists}], " + Manifests.on("member1") + "}"));
        Map<String, String> before = placements();
        fedctl("drain member1").ok();
        eventually(() -> assertThat(fedctl("restore member1 --dry-run --impact").ok())
                .contains("quarter")
                .doesNotContain("no-room"));

        assertThat(fewestReadyDuring(() -> asForeseen("restore member1")).get("wide"))
                .isGreaterThanOrEqualTo(6);
        assertThat(placements()).isEqualTo(before);
    }

    @Test
    void doesWhatWasApprovedAndNoMore() {
        givenRunning(Map.of("a", 1, "b", 1), workload("a", 1, PRIMARY), workload("b", 1, PRIMARY));
        Cli files = new Cli(home);
        String hook = " --before-release '" + NOTE + "releases'";
        files.file(
                "approved.json",
                fedctl("drain member1 --skip */*/b --min-ready 3s --dry-run --impact -o report" + hook)
                        .ok());

        Ran refused = fedctl("drain -f approved.json");
        assertThat(refused.status()).isNotZero();
        assertThat(refused.err()).contains("--before-release");
        assertThat(effects("member1")).isEmpty();
        karmada.setBroken("member2", true);
        killWhen(
                launch("drain -f approved.json" + hook),
                () -> assertThat(live("member2", "Deployment")).isNotEmpty());
        karmada.setBroken("member2", false);
        Ran ran = fedctl("drain -f approved.json -o report" + hook).exited(0);

        assertThat(ran.err()).contains("must stay ready for 3s");
        assertThat(notes("releases")).hasSize(1);
        eventually(() -> assertThat(live("member1", "Deployment")).containsOnlyKeys("b"));
        files.file("done.json", ran.out());
        fedctl("verify -f done.json").ok();
        fedctl("restore member1").ok();
        fedctl("verify -f done.json").ok();
    }

    @Test
    void suggestsADrainThatWorksInAnOutageAndReportsOldCopiesUntilTheyAreGone() {
        karmada.eviction("off");
        given(
                workload("pinned", 1, Manifests.on("member2")),
                workload("db", 1, Manifests.primary("member2", "member3")));
        Map<String, String> pinned =
                Map.of("pinned", live("member2", "Deployment").get("pinned"));
        // Karmada gets round to an old copy at some time after the outage. The finalizer makes that late.
        String patchWork = "-n karmada-es-member2 patch work "
                + work("member2", "db-deployment").name();
        karmada.kubectl(
                        "karmada",
                        patchWork
                                + " --type json -p '[{\"op\":\"add\",\"path\":\"/metadata/finalizers/0\",\"value\":\"example.com/slow\"}]'")
                .ok();
        karmada.federation("stop", "member2");
        try {
            awaitNotReady("member2");
            fedctl(drainThatStatusSuggests()).ok();
            assertThat(running(List.of("member3"))).containsEntry("db", 1);
        } finally {
            karmada.federation("start", "member2");
            fedctl("wait clusters member2 --for=ready --stable 3s --timeout 3m").ok();
        }

        String whileTwice = problems();
        karmada.kubectl(
                        "karmada",
                        patchWork + " --type json -p '[{\"op\":\"remove\",\"path\":\"/metadata/finalizers/0\"}]'")
                .ok();
        assertThat(whileTwice).contains("left-behind", "db");
        eventually(() -> assertThat(problems()).doesNotContain("left-behind"));
        assertThat(uids("member2", "apps", "Deployment")).isEqualTo(pinned);
    }

    /** It takes most of a minute to notice that a run's process has died. */
    private String drainThatStatusSuggests() {
        String problems = problems();
        for (int tries = 0; tries < 12 && !problems.contains("fedctl drain"); tries++) {
            pause(10);
            problems = problems();
        }
        return suggested(problems, "fedctl drain");
    }

    private List<String> notes(String file) {
        return Files.exists(home.resolve(file))
                ? Checkout.read(home.resolve(file)).lines().toList()
                : List.of();
    }
}
