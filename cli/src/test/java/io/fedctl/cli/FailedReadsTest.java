package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What could not be read is not assumed. */
class FailedReadsTest extends OnStandIn {
    private static final String PROXIED =
            "spec: {syncMode: Push, apiEndpoint: 'https://b', impersonatorSecretRef: {name: b}}";

    @Test
    void anAccountThatSeesNoManifestDeletesNoStatefulSet() {
        plane.patch(BINDINGS + "db-deployment", Fixtures.yaml("spec: {resource: {kind: StatefulSet}}"));
        Stream.of("a", "b", "c")
                .forEach(name -> plane.patch(
                        ControlPlane.CLUSTERS + "/" + name,
                        Fixtures.yaml("status: " + DataRisksTest.cluster(name).get("status"))));
        proxy().always("GET .*/(works|statefulsets)", call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("drain a --impact").exited(3).out()).contains("unverified on a", "Forbidden");
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void throttlingIsNoRefusal() {
        proxy().first(3, "PATCH .*/resourcebindings/", FailedReadsTest::throttle);

        assertThat(fedctl.run("drain a -o report").exited(0).json().get("moves").findValuesAsText("outcome"))
                .containsExactly("moved", "moved");
    }

    @Test
    void aMemberIsNotReliedOnWhileItsProxyIsThrottled() {
        plane.patch(ControlPlane.CLUSTERS + "/b", Fixtures.yaml(PROXIED));
        proxy().always("GET .*/clusters/b/proxy/", FailedReadsTest::throttle);

        CompletableFuture<Ran> drain = fedctl.start("drain a");
        fedctl.awaitErr("shop/db (b does not answer)");
        fedctl.interrupt();

        drain.join().exited(130);
        assertThat(binding("db").at("/spec/gracefulEvictionTasks").findValuesAsText("fromCluster"))
                .containsExactly("a");
    }

    @ParameterizedTest
    @ValueSource(ints = {401, 403, 429})
    void onlyItsVersionLetsARollSkipTheWaitForAMember(int code) {
        plane.patch(ControlPlane.CLUSTERS + "/c", Fixtures.yaml(PROXIED));
        proxy().always("GET .*/clusters/c/proxy/", call -> {
            call.addHeader("Retry-After", "60");
            call.replyStatus(code, "No");
        });

        CompletableFuture<Ran> roll = fedctl.start("roll c --reason X -- true");
        fedctl.awaitErr("Ready to hold until");
        fedctl.interrupt();

        roll.join().exited(130);
    }

    @Test
    void theDialectIsLearntAgainAfterAFailedRead() {
        AtomicBoolean refused = new AtomicBoolean();
        proxy().always("GET /openapi/v3/apis/work", call -> {
                    if (refused.get()) {
                        call.reply(200, """
                                {"components": {"schemas": {"io.karmada.work.v1alpha2.ResourceBinding": {"properties": {"spec": {"properties": {"gracefulEvictionTasks":
                                  {"items": {"properties": {"suppressDeletion": {}, "purgeMode": {"enum": ["Immediately", "Graciously"]}}}}}}}}}}}""");
                    } else {
                        throttle(call);
                    }
                })
                .always("PATCH .*/resourcebindings/", call -> {
                    if (call.text().contains("Gracefully")) {
                        refused.set(true);
                        call.replyStatus(422, "Invalid");
                    }
                });

        assertThat(fedctl.run("drain a").ok()).isEqualTo("cluster/a drained\n");
        assertThat(refused).isTrue();
    }

    private static void throttle(FaultProxy.Call call) throws IOException {
        call.addHeader("Retry-After", "60");
        call.replyStatus(429, "TooManyRequests");
    }
}
