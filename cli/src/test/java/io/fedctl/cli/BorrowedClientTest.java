package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.fabric8.kubernetes.client.okhttp.OkHttpClientFactory;
import io.fabric8.kubernetes.client.vertx.VertxHttpClientFactory;
import io.fedctl.api.resource.Cluster;
import io.fedctl.api.resource.Ref;
import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.kube.ApiException;
import io.fedctl.patch.Deadline;
import io.fedctl.patch.FleetClient;
import io.fedctl.patch.fleet.ApiServerFleet;
import io.fedctl.patch.fleet.Fleet;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An application hands in its own {@code KubernetesClient}, over each of fabric8's usual adapters. */
class BorrowedClientTest extends OnRealServer {
    private static final Ref FOO = new Ref(Cluster.TYPE, "", "foo");
    private static final ObjectNode TAINT =
            (ObjectNode) Json.tryParse("{\"spec\": {\"taints\": [{\"key\": \"a\", \"effect\": \"NoSchedule\"}]}}");

    enum Adapter {
        JDK,
        OKHTTP,
        VERTX
    }

    @BeforeEach
    void createCluster() {
        given(Fixtures.cluster("foo"));
    }

    @ParameterizedTest
    @EnumSource
    void readsWatchesAndWritesAsTheClientAndLeavesItOpen(Adapter adapter) {
        try (KubernetesClient client =
                client(adapter, Config.fromKubeconfig(plane.kubeconfig().toFile()))) {
            try (Fleet fleet = ApiServerFleet.of(client);
                    Fleet.Watch watch = fleet.watch(List.of(Cluster.TYPE))) {
                assertThat(fleet.verifiedUser()).isEqualTo("admin");
                assertThat(fleet.origin().server()).isEqualTo(plane.server().toString());
                fleet.patch(FOO, TAINT, true);
                assertThat(taintsOf("foo")).isEmpty();

                fleet.patch(FOO, TAINT, false);

                assertThat(taintsOf("foo")).containsExactly("a:NoSchedule");
                Deadline deadline = Deadline.after(Duration.ofSeconds(20));
                while (watch.list(Cluster.TYPE).get(0).taints().isEmpty()) {
                    assertThat(watch.awaitChange(deadline)).isTrue();
                }
            }
            assertThat(client.namespaces().withName("default").get()).isNotNull();
        }
    }

    @ParameterizedTest
    @EnumSource
    void neverRepeatsAWriteWhoseAnswerIsLost(Adapter adapter) {
        proxy().once("PATCH", call -> {
                    call.applyUnseen();
                    call.drop();
                })
                .once("PATCH", call -> call.replyStatus(503, "ServiceUnavailable"));
        try (KubernetesClient client = client(adapter, proxied());
                Fleet fleet = ApiServerFleet.of(client)) {
            for (int writes = 1; writes <= 2; writes++) {
                fleet.get(FOO);

                assertThatThrownBy(() -> fleet.patch(FOO, TAINT, false))
                        .isInstanceOfSatisfying(
                                ApiException.class, e -> assertThat(e.kind()).isEqualTo(ApiException.Kind.FAULT));
                assertThat(proxy().calls("PATCH")).hasSize(writes);
            }
        }
    }

    @Test
    void leavesTheClientItsOwnRetries() {
        proxy().once("namespaces/default", call -> call.replyStatus(503, "ServiceUnavailable"));
        try (KubernetesClient client = client(Adapter.JDK, proxied())) {
            try (FleetClient fleet = FleetClient.of(client)) {
                assertThat(fleet.clusters("foo")
                                .taint("borrowed:NoSchedule")
                                .serverDryRun()
                                .outcome())
                        .isEqualTo("1 tainted");
            }

            assertThat(client.namespaces().withName("default").get()).isNotNull();
        }
    }

    @Test
    void impersonatesAsTheClientDoes() {
        Config config = proxied();
        config.setImpersonateUsername("nobody");
        try (KubernetesClient client = client(Adapter.JDK, config);
                Fleet fleet = ApiServerFleet.of(client)) {
            assertThatThrownBy(() -> fleet.patch(FOO, TAINT, false)).hasMessageContainingAll("Forbidden", "nobody");
        }
    }

    private Config proxied() {
        return Config.fromKubeconfig(
                fedctl.file("borrowed", plane.kubeconfigFor(proxy().url())).toFile());
    }

    private static KubernetesClient client(Adapter adapter, Config config) {
        HttpClient.Factory factory =
                switch (adapter) {
                    case JDK -> new JdkHttpClientFactory();
                    case OKHTTP -> new OkHttpClientFactory();
                    case VERTX -> new VertxHttpClientFactory();
                };
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(factory)
                .build();
    }
}
