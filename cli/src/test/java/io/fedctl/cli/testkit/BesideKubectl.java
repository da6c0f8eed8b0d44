package io.fedctl.cli.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;

/** The base of tests that give one configuration to both kubectl and fedctl, and expect the same of them. */
public abstract class BesideKubectl extends OnRealServer {
    protected String cluster;

    @BeforeEach
    void letAnyoneTaint() {
        cluster = "server: " + plane.server() + ", certificate-authority: " + plane.file("ca.crt");
        given(Fixtures.cluster("foo"));
        Path roles = fedctl.file("roles.yaml", """
                apiVersion: rbac.authorization.k8s.io/v1
                kind: ClusterRoleBinding
                metadata: {name: testers}
                roleRef: {kind: ClusterRole, name: cluster-admin}
                subjects: [{kind: Group, name: testers}, {kind: Group, name: "system:serviceaccounts:kube-public"}]
                """);
        plane.kubectl("apply --validate=false -f " + roles).ok();
    }

    protected void use(String clusterFields, String userFields) {
        fedctl.with(
                "KUBECONFIG", fedctl.file("config/kubeconfig", ControlPlane.kubeconfigWith(clusterFields, userFields)));
    }

    /** Both tools get through, and the server takes both for this user. */
    protected void assertBothAre(String user, String flags) {
        assertThat(kubectl(flags)
                        .exited(0)
                        .json()
                        .at("/status/userInfo/username")
                        .asText())
                .as("kubectl")
                .isEqualTo(user);
        assertThat(fedctl.run("taint clusters foo a:NoSchedule --overwrite --reason test -o report " + flags)
                        .exited(0)
                        .json()
                        .get("user")
                        .asText())
                .isEqualTo(user);
    }

    protected void assertBothRefuse(String flags, String... fragments) {
        assertThat(kubectl(flags).status()).as("kubectl").isNotZero();
        assertThat(fedctl.run("taint clusters foo refused:NoSchedule " + flags).failed())
                .contains(fragments);
        assertThat(taintsOf("foo")).doesNotContain("refused:NoSchedule");
    }

    /** Runs a shell script in the kubeconfig's folder. */
    protected void shell(String script) {
        Ran.process(new ProcessBuilder("sh", "-ec", script)
                        .directory(fedctl.file("config/.keep", "").getParent().toFile()))
                .ok();
    }

    /** Makes {@code user.key} by an openssl command, and {@code user.crt} for it. */
    protected void issue(String user, String makeKey) {
        shell(
                "openssl %s > user.key; openssl req -new -key user.key -subj /O=testers/CN=%s | openssl x509 -req -CA %s -CAkey %s -set_serial 7 -days 1 > user.crt"
                        .formatted(makeKey, user, plane.file("ca.crt"), plane.file("ca.key")));
    }

    /** A real JWT for {@code system:serviceaccount:kube-public:NAME}. */
    protected static String serviceAccountToken(String name) {
        plane.kubectl("-n kube-public create serviceaccount " + name);
        return plane.kubectl("-n kube-public create token " + name).ok().strip();
    }

    protected Ran kubectl(String flags) {
        return Ran.process(fedctl.process(
                plane.kubectlProcess(Cli.words("auth whoami -o json " + flags)).command()));
    }
}
