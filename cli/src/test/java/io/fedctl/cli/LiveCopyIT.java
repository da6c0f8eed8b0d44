package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.Essential;
import io.fedctl.cli.testkit.Manifests;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Moves with {@code --copy-data}. */
class LiveCopyIT extends OnLiveDatabase {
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
    void handsEachPassToTheUsersMoverAndKeepsToTheLongestPause() {
        givenADatabase();
        Path mover = new Cli(home)
                .file("mover.sh", """
                        echo "$FEDCTL_PASS" >>passes
                        [ "$FEDCTL_PASS" = warm ] || sleep "$1"
                        target() { %1$s/kubectl --kubeconfig "%1$s/$FEDCTL_TO.conf" -n "$FEDCTL_NAMESPACE" "$@"; }
                        volume() { echo "%1$s/$1.volumes/$FEDCTL_NAMESPACE/$FEDCTL_CLAIM"; }
                        target apply -f pod.yaml
                        target wait pod/receiver --for condition=Ready
                        rsync -ac --delete "$(volume "$FEDCTL_FROM")/" "$(volume "$FEDCTL_TO")/"
                        target delete pod/receiver
                        """.formatted(karmada.kubeconfig().getParent()));
        new Cli(home).file("pod.yaml", podOnTheClaim("receiver"));
        String drain = "drain member1 --copy-data --mover 'sh -e " + mover + " %d' --max-pause %s";

        assertThat(fedctl(drain.formatted(0, "5s")).failed()).contains("--max-pause");
        assertThat(home.resolve("passes")).content().doesNotContain("final");
        assertThat(fedctl(drain.formatted(600, "30s")).failed()).contains("--max-pause");
        assertEveryWriteIsOn("member1");

        fedctl(drain.formatted(0, "1m")).ok();
        assertEveryWriteIsOn("member2");
    }

    /** The target sends its checksums far quicker than the source can answer them. */
    @Test
    void bringsHomeManyFilesThatHaveAllChanged() {
        givenADatabase();
        String fill = "head -c 120M /dev/urandom | split -a 4 -b 100K - part";
        in("member1", "data-db-0", fill);
        fedctl("drain member1" + COPY).ok();
        in("member2", "data-db-0", fill);

        assertThat(fedctl("restore member1" + COPY).exited(0).err()).doesNotContain("tried again");

        assertThat(in("member1", "data-db-0", "cksum part*")).isEqualTo(in("member2", "data-db-0", "cksum part*"));
    }

    @Test
    void copiesAnExclusiveClaimWithinThePauseAsApproved() {
        givenRunning(
                Map.of("db", 1),
                statefulSet(1, "data").replace("ReadWriteOnce", "ReadWriteOncePod"),
                yaml.policy(PRIMARY, "", "StatefulSet/db"));
        Path approval = new Cli(home)
                .file(
                        "approved.json",
                        fedctl("drain member1 --dry-run -o report" + COPY).ok());
        assertThat(approval).content().contains("data-db-0 (1Gi)");

        assertThat(fedctl("drain -f " + approval + " --mover-image other").failed())
                .contains("--mover-image");
        fedctl("drain -f " + approval).ok();

        assertEveryWriteIsOn("member2");
    }

    @Test
    void refusesBeforeAnyWriteWhatItCannotCopy() {
        givenADatabase();

        karmada.apply("member1", podOnTheClaim("backup"));
        assertThat(fedctl("drain member1" + COPY).exited(3).out()).contains("backup");
        kubectl("member1", "delete pod backup");

        kubectl("karmada", "label statefulset db resourcetemplate.karmada.io/retain-replicas=true");
        until(() -> work("member1", "db-statefulset").json().toString().contains("retain-replicas"));
        assertThat(fedctl("drain member1" + COPY).exited(3).out()).contains("retain-replicas");

        assertThat(effects("member1")).isEmpty();
        assertEveryWriteIsOn("member1");
    }

    private String podOnTheClaim(String name) {
        return yaml.object(
                "Pod",
                name,
                "spec: {containers: [{name: app, image: app, command: [sleep, '600'], volumeMounts: [{name: d, mountPath: /data}]}],"
                        + " terminationGracePeriodSeconds: 1, volumes: [{name: d, persistentVolumeClaim: {claimName: data-db-0}}]}");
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

    private static long sent(JsonNode report) {
        return report.path("copies").findValues("sent").stream()
                .mapToLong(JsonNode::asLong)
                .sum();
    }
}
