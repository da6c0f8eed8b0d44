package io.fedctl.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.fedctl.cli.testkit.Checkout;
import io.fedctl.cli.testkit.OnFiles;
import io.fedctl.cli.testkit.Ran;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replicas, weights and the like, as people type them into a fleet's file. */
class CountsInFilesTest extends OnFiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            replicas: three                   | replicas: three                     | spec.replicas is "three"
            replicas: three                   | replicas: -3                        | spec.replicas is "-3"
            replicas: three                   | replicas: 3.5                       | spec.replicas is "3.5"
            replicas: three                   | replicas: true                      | spec.replicas is "true"
            replicas: three                   | replicas: [3]                       | spec.replicas is "[3]"
            replicas: three                   | replicas: ""                        | spec.replicas is ""
            {name: elm, replicas: 1}          | {name: elm, replicas: one}          | spec.clusters[1].replicas is "one"
            readyReplicas: 2                  | readyReplicas: 2/2                  | status.aggregatedStatus[0].status.readyReplicas is "2/2"
            weight: 1}]                       | weight: 0.5}]                       | staticWeightList[1].weight is "0.5"
            readyNum: 3                       | readyNum: all                       | status.nodeSummary.readyNum is "all"
            """)
    void aCountThatIsNoWholeNumberIsRefused(String old, String typed, String said) {
        assertThat(drainEdited(old, typed).failed())
                .containsPattern("fleet.yaml:[0-9]+: in \\w+ \\S+, ")
                .contains(said, "not a whole number");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            replicas: three     | replicas: "3"
            replicas: three     | replicas: 3.0
            labels: {env: prod} | labels: {replicas: many, weight: heavy}
            """)
    void aWholeNumberIsReadHoweverItIsWritten(String old, String typed) {
        assertThat(drainEdited(old, typed).exited(0).out()).contains("elm=3");
    }

    private Ran drainEdited(String old, String typed) {
        String fleet = Checkout.read(RisksTest.path("replicas-word"));
        fleet = (old.equals("replicas: three") ? fleet : fleet.replace("replicas: three", "replicas: 3"))
                .replace(old, typed);
        return fedctl.run("drain oak --dry-run --impact --offline " + fedctl.file("fleet.yaml", fleet));
    }
}
