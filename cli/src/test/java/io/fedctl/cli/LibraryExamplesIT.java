package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.OnExampleFleet;
import io.fedctl.cli.testkit.StandIn;
import org.junit.jupiter.api.Test;

/** The programs in examples/library work as written. */
class LibraryExamplesIT extends OnExampleFleet {
    @Test
    void theLibraryExampleTaintsACluster() {
        assertThat(shell("java -cp cli/target/fedctl.jar examples/library/TaintCluster.java bar gpu=true:NoSchedule")
                        .ok())
                .isEqualTo("cluster/bar tainted\n");
        assertThat(taintsOf("bar")).containsExactly("gpu=true:NoSchedule");
    }

    @Test
    void theLibraryExampleFailsWhenTheChangeDoes() {
        assertThat(shell("java -cp cli/target/fedctl.jar examples/library/TaintCluster.java missing gpu:NoSchedule")
                        .failed())
                .contains("not found");
    }

    @Test
    void theLibraryExampleRollsAFleet() {
        givenARollableExample();
        plane.kubectl("label clusters bar baz ring=blue").ok();
        String example = "java -cp cli/target/fedctl.jar examples/library/RollFleet.java ring=blue CHG-1";
        String placements = fedctl.run("get workloads").ok();
        StandIn controllers = new StandIn(plane);
        try (controllers) {
            assertThat(shell(example).ok())
                    .isEqualTo(
                            "upgrading bar\nchecking bar\nupgrading baz\nchecking baz\ncluster/bar rolled\ncluster/baz rolled\n");
        }
        assertThat(fedctl.run("get workloads").ok()).isEqualTo(placements);
        assertThat(shell(example).ok()).isEqualTo("cluster/bar unchanged\ncluster/baz unchanged\n");
        assertThat(shell(example.replace("blue CHG-1", "blue ''")).failed()).contains("a roll needs --reason");
    }
}
