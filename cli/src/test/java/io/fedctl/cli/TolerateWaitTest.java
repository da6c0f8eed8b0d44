package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** {@code tolerate} on a live server, with the test playing the scheduler. */
class TolerateWaitTest extends OnRealServer {
    @BeforeEach
    void givenAPolicyWithABinding() {
        given(
                Fixtures.binding("web", 1, "{}", "foo: 1"),
                Fixtures.binding("other", 1, "{}", "foo: 1"),
                Fixtures.yaml(
                        "{apiVersion: policy.karmada.io/v1alpha1, kind: PropagationPolicy, metadata: {name: web, namespace: shop}, spec: {}}"));
    }

    @Test
    void returnsOnceTheBindingsCarryTheToleration() {
        JsonNode applied = Fixtures.binding("web", 1, "{clusterTolerations: [{key: m, operator: Exists}]}", "foo: 1");
        FaultProxy proxy = proxy().once(
                        "/resourcebindings.*watch=true",
                        call -> plane.patch(
                                "/apis/work.karmada.io/v1alpha2/namespaces/shop/resourcebindings/web-deployment",
                                applied));

        assertThat(fedctl.run("tolerate pp/web -n shop m").exited(0).err()).isEmpty();
        assertThat(proxy.calls()).anyMatch(call -> call.target().contains("watch=true"));
    }

    @Test
    void warnsIfTheyDoNot() {
        assertThat(fedctl.run("tolerate pp/web -n shop m").exited(0).err())
                .contains("have not reached the bindings of Deployment shop/web;");
    }
}
