package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.OnRealServer;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AdviceTest extends OnRealServer {
    @BeforeEach
    void givenAFleet() {
        givenExampleFleet();
    }

    @Test
    void aFieldThatIsTakenForALabelPointsToTheFieldSelector() {
        assertThat(fedctl.run("drain -l region=nowhere").err()).contains("try --field-selector region=nowhere");
        assertThat(fedctl.run("drain -l regional=x").err()).doesNotContain("--field-selector");
    }

    @Test
    void aBareNameOfANodeSuggestsItsType() {
        assertThat(fedctl.run("cordon worker-1").failed()).contains("did you mean node/worker-1?");
        assertThat(fedctl.run("cordon nope").failed()).doesNotContain("did you mean");
        assertThat(fedctl.run("cordon worker-1 --offline " + Checkout.path("examples/nodes.yaml"))
                        .failed())
                .contains("did you mean node/worker-1?");
    }

    @Test
    void onlyANodeIsSentToKubectlDrain() {
        assertThat(fedctl.run("drain membercluster/m1").failed())
                .contains("fedctl cordon")
                .doesNotContain("kubectl");
    }

    @ParameterizedTest
    @ValueSource(strings = {"tolerate pp/web m:NoExecute", "uncordon foo", "restore foo", "expire"})
    void helpDoesNotListAFlagThatTheCommandRefuses(String line) {
        assertThat(fedctl.run(line + " --help").ok()).doesNotContainPattern("(?m)^ +--ttl");
        assertThat(fedctl.run(line + " --ttl 1h").failed()).contains("this command adds none");
    }

    @Test
    void aDrainThatTimesOutIsNotOnRecordAsDone() {
        fedctl.run("drain bar --method taint --timeout 1s").exited(1);
        String row = fedctl.run("history --no-headers").ok();

        assertThat(row).contains("1 not drained");
        assertThat(fedctl.run("history " + row.substring(0, row.indexOf(' ')) + " -o markdown")
                        .ok())
                .contains("not what happened", "### Predicted impact")
                .doesNotContain("**Impact:**", "mermaid");
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "why deploy/web -n shop", "resilience"})
    void aQuestionOnlyReads(String line) {
        AtomicInteger writes = new AtomicInteger();
        Stream.of("POST", "PUT", "PATCH", "DELETE")
                .forEach(method -> proxy().always(method, call -> writes.incrementAndGet()));

        assertThat(fedctl.run(line + " -o yaml").ok()).contains("apiVersion: fedctl.io/v1", "foo");
        assertThat(writes).hasValue(0);
    }
}
