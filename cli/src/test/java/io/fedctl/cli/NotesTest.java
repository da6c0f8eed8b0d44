package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Unchecked;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who, when and why; and taints that expire. */
class NotesTest extends OnRealServer {
    private static final String NOTES = "fedctl.io/taint-notes";

    @BeforeEach
    void givenACluster() {
        given(Fixtures.cluster("foo", "kept:NoSchedule"));
    }

    @Test
    void notesTheServersUserAndTimeInTheSameWrite() {
        FaultProxy proxy = proxy();
        Instant before = Instant.now().minusSeconds(1);
        fedctl.at("2001-01-01T00:00:00Z")
                .run("taint clusters foo m:NoExecute --reason CHG-1 --ttl 4h")
                .ok();
        Instant at = Instant.parse(Json.tryParse(notes()).at("/notes/0/at").asText());

        assertThat(proxy.calls("PATCH")).hasSize(1);
        assertThat(at).isBetween(before.minusSeconds(1), Instant.now());
        assertThat(Json.tryParse(notes())).isEqualTo(Fixtures.yaml("""
                version: 1
                notes: [{key: m, value: "", effect: NoExecute, by: admin, at: "%s", reason: CHG-1, expires: "%s"}]
                """.formatted(at, at.plus(Duration.ofHours(4)))));
        assertThat(fedctl.at(at.plus(Duration.ofMinutes(90)).toString())
                        .run("get taints")
                        .ok())
                .containsPattern("m +<none> +NoExecute +1h30m +admin +2h30m +CHG-1");
        assertThat(fedctl.at("2100-01-02T00:00:00Z").run("get taints").ok()).contains("expired");
    }

    @Test
    void fallsBackToTheKubeconfigsUser() {
        proxy().always("selfsubjectreviews", call -> call.reply(404, "404 page not found"));

        fedctl.run("cordon foo --reason why").ok();

        assertThat(notes()).contains("\"by\":\"u\"");
    }

    @Test
    void aNoteGoesWithItsTaintAndComesBackWithIt() {
        fedctl.run("taint clusters foo m:NoSchedule --reason first").ok();
        String noted = notes();

        fedctl.run("taint clusters foo m-").ok();
        assertThat(notes()).isEmpty();

        fedctl.at("2031-01-01T00:00:00Z").run("undo").ok();
        assertThat(notes()).isEqualTo(noted);
    }

    @Test
    void undoKeepsANoteThatWasAddedSince() {
        String first = fedctl.run("taint clusters foo a:NoSchedule --reason first -o report")
                .json()
                .get("id")
                .asText();
        fedctl.run("taint clusters foo b:NoSchedule --reason second").ok();

        fedctl.run("undo " + first).ok();

        assertThat(notes()).contains("second").doesNotContain("first");
    }

    @Test
    void expiresOnlyWhatIsDueOnEveryType() {
        given(Fixtures.node("n"));
        fedctl.run("taint clusters foo later:NoSchedule --ttl 9h").ok();
        assertThat(fedctl.run("expire").ok()).isEmpty();
        fedctl.run("taint clusters foo due:NoSchedule --ttl 1s").ok();
        fedctl.run("cordon node/n --ttl 1s").ok();

        awaitExpiryOn("node/n");
        assertThat(fedctl.run("expire --dry-run --type clusters").ok()).isEqualTo("cluster/foo untainted (dry run)\n");
        assertThat(fedctl.run("expire").ok()).isEqualTo("cluster/foo untainted\nnode/n uncordoned\n");

        assertThat(taintsOf("foo")).containsExactly("later:NoSchedule", "kept:NoSchedule");
        assertThat(notes()).doesNotContain("due");
    }

    @Test
    void sparesATaintThatWasRenewedAMomentAgo() {
        fedctl.run("taint clusters foo m:NoSchedule --ttl 1s").ok();
        awaitExpiryOn("foo");
        Cli colleague = colleague();
        proxy().once(
                        "PATCH",
                        call -> colleague
                                .run("taint clusters foo m:NoSchedule --ttl 1h --overwrite")
                                .ok());

        assertThat(fedctl.run("expire").ok()).isEqualTo("cluster/foo unchanged\n");
        assertThat(taintsOf("foo")).contains("m:NoSchedule");
    }

    @Test
    void aStaleNoteNeverExpiresAnotherTaint() {
        fedctl.run("taint clusters foo m=1:NoSchedule n:NoSchedule --ttl 1s").ok();
        awaitExpiryOn("foo");
        someoneSets("foo", "m=2:NoSchedule");
        fedctl.run("taint clusters foo n:NoSchedule").ok();

        assertThat(fedctl.run("expire").ok()).isEmpty();
    }

    @Test
    void leavesNotesOfALaterVersionIntact() {
        String later = "{\"version\":2,\"notes\":[{\"key\":\"kept\",\"effect\":\"NoSchedule\"}]}";
        annotate(NOTES, later);

        assertThat(fedctl.run("taint clusters foo m:NoSchedule kept- --reason why")
                        .exited(0)
                        .err())
                .contains("later fedctl");
        assertThat(notes()).isEqualTo(later);
    }

    @Test
    void setsTheTaintButNoNotePastTheAnnotationLimit() {
        annotate("filler", "x".repeat(256 * 1024 - 50));

        assertThat(fedctl.run("taint clusters foo m:NoSchedule --reason why")
                        .exited(0)
                        .err())
                .contains("256 KiB");
        assertThat(taintsOf("foo")).contains("m:NoSchedule");
    }

    @ParameterizedTest
    @CsvSource({"cordon foo, foo", "cordon node/n, node/n", "taint clusters foo m:NoSchedule --idempotent, foo"})
    void aTaintThatAColleagueAskedForAgainDoesNotExpire(String command, String object) {
        given(Fixtures.node("n"));
        fedctl.run(command + " --ttl 1s").ok();
        awaitExpiryOn(object);
        colleague().run(command + " --reason INC-9").ok();

        assertThat(fedctl.run("expire").ok()).isEmpty();
        assertThat(colleague().run(command + " --reason INC-9").ok()).contains("unchanged");
        colleague().run("undo").ok();
        assertThat(fedctl.run("expire").ok()).contains(object);
    }

    @Test
    void anApprovedTaintThatSomeoneAddedMeanwhileDoesNotExpire() {
        Path approved = fedctl.file(
                "change.json",
                fedctl.run("cordon foo --reason CHG-1 --dry-run -o report").ok());
        colleague().run("cordon foo --ttl 1h").ok();

        fedctl.run("apply -f " + approved).ok();

        assertThat(notes()).contains("CHG-1").doesNotContain("expires");
    }

    @ParameterizedTest
    @CsvSource({
        "taint clusters foo freeze:NoSchedule, taint clusters foo freeze:NoSchedule --overwrite",
        "taint clusters foo freeze:NoSchedule --reason mine, taint clusters foo freeze:NoSchedule --overwrite",
        "cordon foo --ttl 1h, cordon foo",
        "cordon node/n, cordon node/n"
    })
    void undoLeavesATaintThatAColleagueTookOver(String mine, String theirs) {
        given(Fixtures.node("n"));
        fedctl.run(mine).ok();
        colleague().run(theirs + " --reason INC-9").ok();
        List<JsonNode> before = List.of(stored("foo"), storedNode("n"));

        assertThat(fedctl.run("undo").failed()).contains("is left as it is", "now one by admin, for \"INC-9\"");
        assertThat(List.of(stored("foo"), storedNode("n"))).isEqualTo(before);
    }

    @Test
    void anApprovedRemovalLeavesATaintThatAColleagueTookOver() {
        Path approved = fedctl.file(
                "change.json",
                fedctl.run("taint clusters foo kept- --dry-run -o report").ok());
        colleague()
                .run("taint clusters foo kept:NoSchedule --overwrite --reason INC-9")
                .ok();

        assertThat(fedctl.run("apply -f " + approved).failed()).contains("INC-9");
        assertThat(taintsOf("foo")).containsExactly("kept:NoSchedule");
    }

    @Test
    void expiresByTheServersClock() {
        fedctl.run("taint clusters foo fresh:NoSchedule --ttl 1h").ok();
        fedctl.advance(Duration.ofHours(5));

        assertThat(fedctl.run("expire").exited(0).err()).contains("No taint has expired");
        assertThat(taintsOf("foo")).contains("fresh:NoSchedule");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"version":2,"notes":[]} | later fedctl
            {"version":1,"notes":[   | is damaged
            {"version":1,"notes":[{"key":"kept","effect":"NoSchedule","expires":"soon"}]} | the note on kept:NoSchedule is damaged
            """)
    void unreadableNotesFailExpireAndShowInGetTaintsAndStatus(String notes, String warning) {
        annotate(NOTES, notes);

        assertThat(fedctl.run("expire").failed())
                .contains("Warning: cannot tell what has expired", warning, "cannot be read on cluster/foo")
                .doesNotContain("No taint has expired");
        assertThat(fedctl.run("get taints").exited(0).err()).contains("foo", warning);
        JsonNode status = fedctl.run("status -o json").exited(0).json();
        assertThat(status.at("/problems/0/type").asText()).isEqualTo("unreadable-notes");
        assertThat(status.at("/problems/0/why").asText()).contains(warning);
        assertThat(OnFiles.violations("status", status)).isEmpty();
    }

    @Test
    void expireRemovesWhatItCanAndFailsUntilTheDamagedNoteIsRenewed() {
        someoneSets("foo", "kept:NoSchedule", "old:NoSchedule");
        annotate(NOTES, """
                {"version":1,"notes":[{"key":"kept","effect":"NoSchedule","expires":"soon"},
                {"key":"old","effect":"NoSchedule","expires":"2020-01-01T00:00:00Z"}]}""");

        assertThat(fedctl.run("expire").exited(1).out()).isEqualTo("cluster/foo untainted\n");
        assertThat(taintsOf("foo")).containsExactly("kept:NoSchedule");

        fedctl.run("taint clusters foo kept:NoSchedule --overwrite --ttl 1h").ok();
        assertThat(fedctl.run("expire").exited(0).err()).contains("No taint has expired");
    }

    @Test
    void expireDoesNotWarnOfNodesThatAKarmadaOperatorMayNotList() {
        plane.kubectl("create clusterrole expirer --verb list,patch --resource clusters.cluster.karmada.io")
                .ok();
        plane.kubectl("create clusterrolebinding expirer --clusterrole expirer --user expirer")
                .ok();
        Unchecked.until(() -> fedctl.run("get clusters --as expirer").status() == 0);

        assertThat(fedctl.run("expire --as expirer").exited(0).err())
                .contains("managedclusters")
                .doesNotContain("nodes");
        assertThat(fedctl.run("expire --type nodes --as expirer").failed()).contains("cannot list");
    }

    private Cli colleague() {
        return new Cli(home.resolve("colleague")).with("KUBECONFIG", plane.kubeconfig());
    }

    private void awaitExpiryOn(String object) {
        Unchecked.until(() -> !fedctl.run("expire --dry-run " + object).ok().isEmpty());
    }

    private static void annotate(String key, String value) {
        ObjectNode patch = Json.object();
        patch.withObject("/metadata/annotations").put(key, value);
        plane.patch(ControlPlane.CLUSTERS + "/foo", patch);
    }

    private static String notes() {
        return stored("foo").at("/metadata/annotations").path(NOTES).asText();
    }
}
