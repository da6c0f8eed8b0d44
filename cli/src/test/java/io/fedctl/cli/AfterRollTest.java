package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.OnRolledFleet;
import org.junit.jupiter.api.Test;

/** What other commands make of a roll that has ended. */
class AfterRollTest extends OnRolledFleet {
    @Test
    void verifyExpectsEveryWorkloadToBeHomeAgain() {
        given(Fixtures.binding("cache", 1, "{}", "{a: 1, b: 1, c: 1}"));
        fedctl.run("wait clusters --all --for=healthy").ok();

        assertThat(fedctl.run("roll a b --reason X -o report -- true")
                        .exited(0)
                        .json()
                        .has("moves"))
                .isFalse();
        assertThat(fedctl.run("verify").ok()).contains("0 of 3 workloads differ");

        elsewhere().run("drain b").ok();
        assertThat(fedctl.run("verify").exited(1).out()).containsPattern("DIFFERS +Deployment shop/cache");
    }
}
