package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Fixtures;
import io.fedctl.cli.testkit.Manifests;
import io.fedctl.cli.testkit.OnStandIn;
import io.fedctl.cli.testkit.Ran;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The flags and the rules that only a server shows at work. */
class CopyAndOwnersOnServerTest extends OnStandIn {
    private static final String DB = "/apis/apps/v1/namespaces/shop/deployments/db";

    @Test
    void readsAnOwnersRuleFromTheTemplatesMetadata() {
        plane.create(new Manifests("shop").deployment("db", 2, "", ""));
        plane.patch(DB, Fixtures.yaml("metadata: {annotations: {fedctl.io/drain: skip}}"));
        try {
            assertThat(fedctl.run("drain a --impact").ok())
                    .contains("it is left out; it has fedctl.io/drain: skip", "cluster/a partly drained");
            assertThat(taintsOf("a")).containsExactly(CORDON);
            fedctl.run("drain a --ignore-owner-rules").ok();
            assertThat(taintsOf("a")).contains(DRAIN);
        } finally {
            plane.delete(DB);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"drain a --copy-data", "restore a --copy-data", "roll a --reason R --copy-data -- true"})
    void aRealCopyNeedsSomethingToCopyWith(String command) {
        assertThat(fedctl.run(command).failed())
                .contains("pass --mover-image IMAGE, set FEDCTL_MOVER_IMAGE, or pass --mover CMD");
        assertThat(taintsOf("a")).isEmpty();
    }

    @Test
    void aDrainGoesOnOnlyWithTheCopyThatItBeganWith() {
        CompletableFuture<Ran> first =
                stuckDrain("drain a --copy-data --mover true --accept unverified,data-left-behind");
        fedctl.interrupt();
        first.join();

        assertThat(fedctl.run("drain a").exited(3).err()).contains("had --copy-data", "; pass --copy-data");
    }
}
