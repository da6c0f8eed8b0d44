package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Inputs;
import io.fedctl.cli.testkit.OnRealServer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The platforms' own CRDs, which are not part of this project: they must lie beside the checkout. */
class UpstreamCrdsTest {
    private static final Path CRDS = Checkout.ROOT.resolveSibling("shared/crds");
    private static ControlPlane plane;

    @TempDir
    Path home;

    /** Not before all, since Surefire does not count the tests of a class that is aborted there as skipped. */
    @BeforeEach
    void startAServerWithThem() {
        if (plane != null) {
            return;
        }
        Inputs.files(CRDS, ".yaml");
        plane = OnRealServer.startOrSkip();
        plane.kubectl("delete crd --all").ok();
        plane.kubectl("create --recursive -f '" + CRDS + "'").ok();
        plane.kubectl("wait --for=condition=Established crd --all").ok();
    }

    @AfterAll
    static void stopIt() {
        if (plane != null) {
            plane.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cluster.open-cluster-management.io/v1      | ManagedCluster           | {hubAcceptsClient: true}                          | taint mcl/x a=b:NoSelect --reason why
            cluster.open-cluster-management.io/v1      | ManagedCluster           | {hubAcceptsClient: true}                          | cordon mcl/x
            cluster.kubernetes-fleet.io/v1beta1        | MemberCluster            | {identity: {kind: User, name: u}}                 | cordon membercluster/x
            core.kubeadmiral.io/v1alpha1               | FederatedCluster         | {apiEndpoint: e, secretRef: {name: s}}            | taint fcluster/x a:NoExecute
            cluster.open-cluster-management.io/v1beta1 | Placement                | {numberOfClusters: 1}                             | tolerate placement/x a:NoSelect --seconds 5
            policy.karmada.io/v1alpha1                 | PropagationPolicy        | {resourceSelectors: [{apiVersion: v1, kind: Pod}], placement: {}} | tolerate pp/x a=b:NoExecute --seconds 5
            policy.karmada.io/v1alpha1                 | ClusterPropagationPolicy | {resourceSelectors: [{apiVersion: v1, kind: Pod}], placement: {}} | tolerate cpp/x a
            """)
    void acceptsAChangeAndItsUndo(String apiVersion, String kind, String spec, String command) {
        String namespace = List.of("Placement", "PropagationPolicy").contains(kind) ? ", namespace: default" : "";
        JsonNode created = plane.create(Fixtures.yaml("{apiVersion: %s, kind: %s, metadata: {name: x%s}, spec: %s}"
                .formatted(apiVersion, kind, namespace, spec)));
        String object = ControlPlane.collectionOf(created) + "/x";
        Cli fedctl = new Cli(home).with("KUBECONFIG", plane.kubeconfig());

        fedctl.run(command).ok();
        assertThat(plane.get(object).get("spec")).isNotEqualTo(created.get("spec"));
        fedctl.run("undo").ok();

        assertThat(plane.get(object).get("spec")).isEqualTo(created.get("spec"));
        plane.delete(object);
    }
}
