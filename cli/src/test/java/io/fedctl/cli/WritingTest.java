package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a change reaches the server. */
class WritingTest extends OnRealServer {
    private static final String OLD = "old:NoExecute@2026-01-02T03:04:05Z";

    @Test
    void sendsOneGetAndOneLockedMergePatch() {
        String version = plane.create(Fixtures.cluster("foo", OLD))
                .at("/metadata/resourceVersion")
                .asText();
        FaultProxy proxy = proxy();

        assertThat(fedctl.run("taint cluster/foo a=1:NoSchedule").ok()).isEqualTo("cluster/foo tainted\n");

        assertThat(proxy.methods()).containsExactly("GET", "PATCH");
        FaultProxy.Call patch = proxy.calls().get(1);
        assertThat(patch.header("Content-Type")).isEqualTo("application/merge-patch+json");
        assertThat(patch.header("User-Agent")).isEqualTo("fedctl");
        assertThat(patch.body())
                .isEqualTo(Fixtures.with(
                        Fixtures.withTaints("a=1:NoSchedule", OLD), "metadata: {resourceVersion: '" + version + "'}"));
        assertThat(stored("foo").at("/metadata/managedFields").findValuesAsText("manager"))
                .contains("fedctl");
    }

    @Test
    void sendsNothingWhenNothingChanges() {
        given(Fixtures.cluster("foo", OLD));
        FaultProxy proxy = proxy();

        assertThat(fedctl.run("taint clusters foo old:NoExecute --overwrite").ok())
                .isEqualTo("cluster/foo modified\n");

        assertThat(proxy.methods()).containsExactly("GET");
        assertThat(taintsOf("foo")).containsExactly(OLD);
    }

    @Test
    void restartsTheClockOnlyOfATaintWhoseValueChanges() {
        given(Fixtures.cluster("foo", "a=1:NoExecute@2026-01-01T00:00:00Z", OLD));

        fedctl.run("taint clusters foo old:NoExecute a=2:NoExecute --overwrite").ok();

        assertThat(taintsOf("foo")).containsExactly(OLD, "a=2:NoExecute");
    }

    @Test
    void keepsWhatSomeoneAddedAndRemovedBetweenReadAndWrite() {
        given(Fixtures.cluster("foo", "gone:NoSchedule"));
        proxy().once("PATCH", call -> someoneSets("foo", "theirs:NoSchedule"));

        fedctl.run("taint clusters foo mine:NoSchedule").ok();

        assertThat(taintsOf("foo")).containsExactly("mine:NoSchedule", "theirs:NoSchedule");
        assertThat(proxy().methods()).containsExactly("GET", "PATCH", "GET", "PATCH");
    }

    @Test
    void checksForOverwritingAgainAfterAConflict() {
        given(Fixtures.cluster("foo"));
        proxy().once("PATCH", call -> someoneSets("foo", "a=theirs:NoSchedule"));

        assertThat(fedctl.run("taint clusters foo a=mine:NoSchedule").failed()).contains("already has a taint(s)");
        assertThat(taintsOf("foo")).containsExactly("a=theirs:NoSchedule");
    }

    @Test
    void leavesAClusterThatWasReplacedMeanwhile() {
        given(Fixtures.cluster("foo"));
        proxy().once("PATCH", call -> {
            plane.delete(ControlPlane.CLUSTERS + "/foo");
            given(Fixtures.cluster("foo"));
        });

        assertThat(fedctl.run("taint clusters foo a:NoSchedule").failed()).contains("replaced");
        assertThat(taintsOf("foo")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {405, 415})
    void fallsBackToAnUpdateThatKeepsUnknownFields(int status) {
        JsonNode before = plane.create(Fixtures.with(
                Fixtures.cluster("foo"),
                "spec: {big: 9007199254740993, taints: [{key: k, effect: NoSchedule, extra: [1]}]}"));
        proxy().always("PATCH", call -> call.replyStatus(status, "Unsupported"))
                .once("PUT", call -> plane.patch(ControlPlane.CLUSTERS + "/foo", "{\"spec\":{\"late\":true}}"));

        fedctl.run("taint clusters foo a:NoSchedule").ok();

        JsonNode after = stored("foo");
        assertThat(after.get("spec"))
                .isEqualTo(
                        Fixtures.yaml(
                                "{big: 9007199254740993, late: true, taints: [{key: a, effect: NoSchedule}, {key: k, effect: NoSchedule, extra: [1]}]}"));
        assertThat(after.get("status")).isEqualTo(before.get("status"));
    }

    @Test
    void neverFallsBackWhenForbidden() {
        given(Fixtures.cluster("foo"));
        proxy().always("PATCH", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("taint clusters foo a:NoSchedule").failed()).startsWith("Error from server (Forbidden)");
        assertThat(proxy().methods()).containsExactly("GET", "PATCH");
    }

    @Test
    void writesNothingAtomicallyUnlessEveryClusterCanTakeTheEdit() {
        given(Fixtures.cluster("foo"), Fixtures.cluster("bar", "a=1:NoSchedule"));

        Ran ran = fedctl.run("taint clusters foo bar a=2:NoSchedule --atomic").exited(1);

        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains("cluster/foo skipped");
        assertThat(taintsOf("foo")).isEmpty();
    }

    @Test
    void rollsAnAtomicRunBackWithoutErasingOthersTaints() {
        given(Fixtures.cluster("foo"), Fixtures.cluster("bar"), Fixtures.cluster("baz"));
        proxy().always("PATCH .*/bar", call -> {
            someoneSets("foo", "a:NoSchedule", "theirs:NoSchedule");
            call.replyStatus(403, "Forbidden");
        });

        JsonNode report = fedctl.run("taint clusters foo bar baz a:NoSchedule --atomic --parallel 1 -o report")
                .exited(1)
                .json();

        assertThat(report.findValuesAsText("result")).containsExactly("reverted", "failed", "skipped");
        assertThat(taintsOf("foo")).containsExactly("theirs:NoSchedule");
        assertThat(taintsOf("baz")).isEmpty();
    }

    @Test
    void warnsOfAnotherValueAndOfAControllersKey() {
        given(Fixtures.cluster("foo", "a=1:NoSchedule"));

        Ran ran = fedctl.run("taint clusters foo a=2:NoSchedule- cluster.karmada.io/not-ready:NoSchedule")
                .exited(0);

        assertThat(ran.err())
                .contains(
                        "Warning: a=2:NoSchedule- removes a=1:NoSchedule",
                        "cluster.karmada.io/not-ready belongs to the controllers");
    }

    @Test
    void escapesANameInTheUrl() {
        given(Fixtures.cluster("x"));

        assertThat(fedctl.run("taint clusters x#y x?y a:NoSchedule").failed())
                .contains("\"x#y\" not found", "\"x?y\" not found");
        assertThat(fedctl.run("taint clusters .. a:NoSchedule").failed()).contains("invalid name");
        assertThat(taintsOf("x")).isEmpty();
    }
}
