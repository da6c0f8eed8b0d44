package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.OnLiveFederation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Owners' rules and a partial drain's traffic, judged by what the members have and when. */
class LiveOwnersIT extends OnLiveFederation {

    @Test
    void movesAnApplicationInItsOwnersOrderAndLeavesWhatIsToStay() {
        givenRunning(
                Map.of("db", 1, "api", 1, "legacy", 1),
                yaml.deployment("db", 1, "lab/ready-after: '3'", ""),
                yaml.deployment("api", 1, "lab/ready-after: '3'", ""),
                yaml.deployment("legacy", 1, "", ""),
                yaml.service("api"),
                yaml.policy(PRIMARY, "", "Deployment/db", "Deployment/api", "Service/api"),
                yaml.policy(PRIMARY, "", "Deployment/legacy"));
        kubectl("karmada", "annotate deployment db fedctl.io/order=-1");
        kubectl("karmada", "annotate deployment legacy fedctl.io/drain=skip");

        assertThat(fedctl("why deployment/db -n " + namespace).ok()).contains("fedctl.io/order");
        assertThat(fedctl("roll member1 --reason " + namespace + " -- true")
                        .exited(3)
                        .err())
                .contains("owner-rule", "legacy");
        assertThat(fedctl("drain member1 --traffic 'touch switched'").exited(3).err())
                .contains("under-traffic");

        throughout(
                () -> {
                    if (live("member2", "Deployment").containsKey("api")) {
                        assertThat(running(List.of("member2"))).containsKey("db");
                    }
                    if (!live("member1", "Deployment").containsKey("db")) {
                        assertThat(live("member1", "Deployment")).doesNotContainKey("api");
                    }
                },
                () -> fedctl("drain member1 --traffic 'touch switched' --accept under-traffic")
                        .ok());

        assertThat(home.resolve("switched")).doesNotExist();
        assertThat(running(List.of("member2"))).isEqualTo(Map.of("db", 1, "api", 1));
        eventually(() -> assertThat(running(List.of("member1"))).isEqualTo(Map.of("legacy", 1)));
        fedctl("drain member1 --ignore-owner-rules").ok();
        assertThat(running(List.of("member2"))).containsKey("legacy");
    }
}
