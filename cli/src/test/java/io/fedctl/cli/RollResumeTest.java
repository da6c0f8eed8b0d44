package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.api.text.Json;
import io.fedctl.cli.testkit.FaultProxy;
import io.fedctl.cli.testkit.OnRolledFleet;
import org.junit.jupiter.api.Test;

/** Whoever goes on with a roll does what the first driver would have done. */
class RollResumeTest extends OnRolledFleet {
    @Test
    void everyStoredOptionAppliesUnlessItIsGivenAgain() {
        String flags = "--max-unavailable 2 --soak 37800s --skip shop/deployment/db --min-ready 1ms --wait-for-jobs 1m"
                + " --timeout 1h --move-timeout 0s --max-moving 3 --parallel 1 --ttl 1d --allow-stranded --delete-claims"
                + " --fail-on at-risk --accept no-room";
        fedctl.file("fail-command-a", "");
        fedctl.run(ROLL + flags + " " + command).failed();

        assertThat(elsewhere().run(ROLL + command).failed()).contains("stored: " + flags + "\n");
        assertThat(flagsOn("c")).isEqualTo(flags);

        elsewhere()
                .run(ROLL + "--soak 0 --max-moving 4 --accept downtime " + command)
                .failed();
        assertThat(flagsOn("c"))
                .isEqualTo(flags.replace("--soak 37800s ", "").replace("moving 3", "moving 4") + " --accept downtime");
    }

    @Test
    void aMissingCommandIsRefused() {
        String flag = "--check";
        fedctl.file("fail-command-a", "");
        fedctl.run(ROLL + flag + " true " + command).failed();
        FaultProxy proxy = proxy();

        assertThat(fedctl.run(ROLL + command).exited(3).err()).contains("was begun with " + flag + ";");
        fedctl.run(ROLL + "--dry-run").exited(3);
        assertThat(fedctl.run(ROLL + flag + " true").exited(3).err()).contains("was begun with a COMMAND");
        assertThat(proxy.calls("PATCH")).isEmpty();
    }

    private static String flagsOn(String cluster) {
        return String.join(" ", Json.strings(recordOn(cluster).get("flags")));
    }
}
