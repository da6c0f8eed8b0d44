package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.Cli;
import io.fedctl.cli.testkit.ControlPlane;
import io.fedctl.cli.testkit.Ran;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The command line, before anything is sent. */
class UsageTest {
    private static final String OFFLINE = " --offline '" + Checkout.path("examples/fleet.yaml") + "'";

    @TempDir
    Path home;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            taint clusters foo a:noschedule              | did you mean NoSchedule?
            taint clusters foo a=b                       | the effect is missing; write a=b:EFFECT with one of NoSchedule, NoExecute
            taint mcl foo a:NoSchedule                   | takes NoSelect, NoSelectIfNew, PreferNoSelect
            tiant clusters foo a-                        | did you mean taint?
            tai clusters foo a-                          | unknown command
            taint clusters foo a- --overwirte            | did you mean --overwrite?
            taint clusters foo a- --over                 | unknown flag --over
            taint clusters foo a- --dry-run server       | write --dry-run=server
            taint clusters foo a- --dry-run=maybe        | it is client, server or none
            taint clusters foo a- --dry-run=server       | needs a server
            taint clusters foo a- --ttl 1h               | adds none
            taint clusters foo --all a-                  | names do not go with
            cordon -l ''                                 | selector is empty
            cordon -l 'a in b'                           | invalid label selector
            cordon --field-selector colour=red           | provider, region, zone
            cordon nodes foo                             | --type nodes
            cordon foo --ttl 4                           | --ttl: invalid duration
            cordon foo --reason --dry-run                | Expected parameter for option '--reason'
            cordon foo --parallel 0                      | --parallel must be
            cordon foo --parallel many                   | not an int
            cordon foo -o table                          | unknown output format
            cordon foo --fail-on moved                   | evicted, stranded or at-risk
            cordon @file                                 | "@file" not found
            drain node/foo                               | kubectl drain
            delete clusters foo                          | deletes only nodes
            wait clusters foo                            | --for=ready or --for=drained
            tolerate pp/web a --seconds 5                | write a:NoExecute
            undo ../../etc/passwd                        | the history has no run
            get                                          | say what to get
            """)
    void namesTheCauseAndTheFix(String line, String message) {
        Ran ran = new Cli(home).run(line + OFFLINE);

        assertThat(ran.failed()).startsWith("error: ").contains(message).hasLineCount(1);
        assertThat(ran.out()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--dry-run cordon foo",
                "--reason taint --dry-run cordon foo",
                "-v 6 cordon --dry-run foo",
                "cordon --dry-run=true -- foo"
            })
    void takesFlagsAnywhere(String line) {
        assertThat(new Cli(home).run(OFFLINE + " " + line).ok()).isEqualTo("cluster/foo cordoned (dry run)\n");
    }

    @Test
    void keepsTheValueOfAMistypedFlagOutOfTheError() {
        assertThat(new Cli(home).run("--tokn s3cret cordon foo").failed())
                .contains("did you mean --token?")
                .doesNotContain("s3cret");
        assertThat(new Cli(home).run("cordon foo --tokn=s3cret").failed()).doesNotContain("s3cret");
    }

    @Test
    void exitsWithTwoOnAUsageErrorOfDiff() {
        assertThat(new Cli(home).run("diff --nope").exited(2).err()).contains("unknown flag");
    }

    @Test
    void reportsItsBuild() {
        assertThat(new Cli(home).run("--version").ok())
                .matches("fedctl \\d+\\.\\d+\\.\\d+, built 20.*\n")
                .isEqualTo(new Cli(home).run("version").ok());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            un                                  | uncordon undo
            taint cl                            | clusters
            taint clusters b                    | bar baz
            taint cluster/f                     | cluster/foo
            taint clusters foo d                | dedicated-
            taint clusters foo a=b:No           | a=b:NoSchedule a=b:NoExecute
            cordon --dry                        | --dry-run
            cordon --dry-run=s                  | --dry-run=server
            cordon --fail-on e                  | evicted
            drain bar --only s                  | shop
            restore bar --skip=pay              | --skip=payments
            drain bar --skip payments/s         | payments/statefulset
            drain bar --only shop/deployment/w  | shop/deployment/web
            get taints q                        | qux
            get clusters -o y                   | yaml
            apply -f x                          | :files
            --context t                         | test
            """)
    void completes(String line, String candidates) {
        Cli fedctl = new Cli(home);
        fedctl.file(".kube/config", ControlPlane.kubeconfigWith("", ""));

        assertThat(fedctl.run("__complete" + OFFLINE + " " + line).ok().lines()).containsExactly(candidates.split(" "));
    }
}
