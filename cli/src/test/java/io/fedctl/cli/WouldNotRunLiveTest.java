package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRealServer;
import io.fedctl.cli.testkit.Ran;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Overrides, quotas and MultiClusterServices as a server lists them, or refuses to. */
class WouldNotRunLiveTest extends OnRealServer {
    private record Type(String kind, String plural, String group) {
        String name() {
            return plural + "." + group;
        }
    }

    private static final List<Type> TYPES = List.of(
            new Type("OverridePolicy", "overridepolicies", "policy.karmada.io"),
            new Type("FederatedResourceQuota", "federatedresourcequotas", "policy.karmada.io"),
            new Type("MultiClusterService", "multiclusterservices", "networking.karmada.io"));

    @BeforeAll
    static void serveTheTypes() {
        for (Type type : TYPES) {
            plane.create("""
                    apiVersion: apiextensions.k8s.io/v1
                    kind: CustomResourceDefinition
                    metadata: {name: %s}
                    spec:
                      group: %s
                      scope: Namespaced
                      names: {kind: %s, plural: %s}
                      versions:
                      - name: v1alpha1
                        served: true
                        storage: true
                        schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
                    """.formatted(type.name(), type.group(), type.kind(), type.plural()));
            plane.kubectl("wait --for=condition=Established crd/" + type.name()).exited(0);
        }
    }

    @AfterAll
    static void stopServingThem() {
        TYPES.forEach(type -> plane.kubectl("delete crd " + type.name()).exited(0));
    }

    @ParameterizedTest
    @CsvSource({
        "override-zero-arrival, stranded",
        "quota-exceeded, stranded",
        "mcs-provider, parted@ash",
        "service-refused, parted@elm"
    })
    void aDrainIsRefusedBeforeAnyWrite(String file, String harms) {
        plane.create(Checkout.read(RisksTest.path(file)));
        String snapshot = fedctl.run("snapshot").exited(0).out();

        Ran live = fedctl.run("drain oak -o report").exited(3);
        Ran offline = fedctl.run("drain oak --dry-run -o report --offline " + fedctl.file("fleet.json", snapshot))
                .exited(3);

        assertThat(RisksTest.harms(live.json(), "Deployment api")).isEqualTo(harms);
        assertThat(RisksTest.harms(offline.json(), "Deployment api")).isEqualTo(harms);
        assertThat(taintsOf("oak")).isEmpty();
    }

    @Test
    void anAccountThatMayNotListThemDrainsAnOrdinaryApplicationAndIsTold() {
        given(
                Fixtures.cluster("foo"),
                Fixtures.cluster("bar"),
                Fixtures.binding("web", 2, "{replicaScheduling: {replicaSchedulingType: Divided}}", "{foo: 2}"));
        proxy().always(
                        "GET .*(overridepolicies|quotas|multiclusterservices).*",
                        call -> call.replyStatus(403, "Forbidden"));

        assertThat(fedctl.run("drain foo --dry-run --impact").exited(0).out())
                .containsPattern("overridepolicies, multiclusterservices would do to these moves is not seen");
    }
}
