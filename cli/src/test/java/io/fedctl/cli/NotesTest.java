package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who, when and why; and taints that expire. */
class NotesTest extends OnRealServer {
    private static final String NOTES = "fedctl.io/taint-notes";

    @BeforeEach
    void givenACluster() {
        given(Fixtures.cluster("foo", "kept:NoSchedule"));
        fedctl.at("2030-01-01T10:00:00Z");
    }

    @Test
    void notesTheServersUserInTheSameWrite() {
        FaultProxy proxy = proxy();

        fedctl.run("taint clusters foo m:NoExecute --reason CHG-1 --ttl 4h").ok();

        assertThat(proxy.calls("PATCH")).hasSize(1);
        assertThat(Json.tryParse(notes())).isEqualTo(Fixtures.yaml("""
                version: 1
                notes: [{key: m, value: "", effect: NoExecute, by: admin, at: "2030-01-01T10:00:00Z", reason: CHG-1, expires: "2030-01-01T14:00:00Z"}]
                """));
        assertThat(fedctl.at("2030-01-01T11:30:00Z").run("get taints").ok())
                .containsPattern("m +<none> +NoExecute +1h30m +admin +2h30m +CHG-1");
        assertThat(fedctl.at("2030-01-02T00:00:00Z").run("get taints").ok()).contains("expired");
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
        fedctl.run("taint clusters foo due:NoSchedule --ttl 1h").ok();
        fedctl.run("taint clusters foo later:NoSchedule --ttl 9h").ok();
        fedctl.run("cordon node/n --ttl 1h").ok();
        assertThat(fedctl.run("expire").ok()).isEmpty();

        fedctl.at("2030-01-01T12:00:00Z");
        assertThat(fedctl.run("expire --dry-run --type clusters").ok()).isEqualTo("cluster/foo untainted (dry run)\n");
        assertThat(fedctl.run("expire").ok()).isEqualTo("cluster/foo untainted\nnode/n uncordoned\n");

        assertThat(taintsOf("foo")).containsExactly("later:NoSchedule", "kept:NoSchedule");
        assertThat(notes()).doesNotContain("due");
    }

    @Test
    void sparesATaintThatWasRenewedAMomentAgo() {
        fedctl.run("taint clusters foo m:NoSchedule --ttl 1h").ok();
        Cli colleague = new Cli(home).with("KUBECONFIG", plane.kubeconfig()).at("2030-01-01T12:00:00Z");
        proxy().once(
                        "PATCH",
                        call -> colleague
                                .run("taint clusters foo m:NoSchedule --ttl 1h --overwrite")
                                .ok());

        assertThat(fedctl.at("2030-01-01T12:00:00Z").run("expire").ok()).isEqualTo("cluster/foo unchanged\n");
        assertThat(taintsOf("foo")).contains("m:NoSchedule");
    }

    @Test
    void aStaleNoteNeverExpiresAnotherTaint() {
        fedctl.run("taint clusters foo m=1:NoSchedule n:NoSchedule --ttl 1h").ok();
        someoneSets("foo", "m=2:NoSchedule");
        fedctl.run("taint clusters foo n:NoSchedule").ok();

        assertThat(fedctl.at("2031-01-01T00:00:00Z").run("expire").ok()).isEmpty();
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

    private static void annotate(String key, String value) {
        ObjectNode patch = Json.object();
        patch.withObject("/metadata/annotations").put(key, value);
        plane.patch(ControlPlane.CLUSTERS + "/foo", patch);
    }

    private static String notes() {
        return stored("foo").at("/metadata/annotations").path(NOTES).asText();
    }
}
