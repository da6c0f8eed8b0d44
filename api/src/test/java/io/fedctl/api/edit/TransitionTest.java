package io.fedctl.api.edit;

import static io.fedctl.api.Samples.RULES;
import static io.fedctl.api.Samples.cluster;
import static io.fedctl.api.Samples.taints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # before       | after          | live                       | replayed                   | undone
                           | a:NoSchedule   |                            | a:NoSchedule               |
                           | a:NoSchedule   | a:NoSchedule               | a:NoSchedule               |
                           | a:NoSchedule   | b:NoExecute                | a:NoSchedule b:NoExecute   | b:NoExecute
            a=1:NoSchedule | a=2:NoSchedule | a=2:NoSchedule b:NoExecute | a=2:NoSchedule b:NoExecute | a=1:NoSchedule b:NoExecute
            a:NoSchedule   |                | b:NoExecute                | b:NoExecute                | a:NoSchedule b:NoExecute
            """)
    void movesOnlyWhatItRecorded(String before, String after, String live, String replayed, String undone) {
        Transition transition = between(before, after);

        assertThat(transition
                        .replay(RULES, PolicyRules.NONE, TaintAttribution.NONE)
                        .apply(cluster(live))
                        .after()
                        .taints())
                .isEqualTo(taints(replayed));
        assertThat(transition
                        .undo(RULES, PolicyRules.NONE, TaintAttribution.NONE)
                        .apply(cluster(live))
                        .after()
                        .taints())
                .isEqualTo(taints(undone));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # before       | after          | live
                           | a=1:NoSchedule | a=2:NoSchedule
            a=1:NoSchedule | a=2:NoSchedule |
            a=1:NoSchedule |                | a=3:NoSchedule
            """)
    void leavesWhatSomeoneChangedSince(String before, String after, String live) {
        Transition transition = between(before, after);

        assertThatThrownBy(() -> transition
                        .undo(RULES, PolicyRules.NONE, TaintAttribution.NONE)
                        .apply(cluster(live)))
                .hasMessageContaining("was changed since");
        assertThat(transition.isMadeOn(cluster(live), RULES, PolicyRules.NONE)).isFalse();
    }

    private static Transition between(String before, String after) {
        return Transition.between(cluster(before), cluster(after), PolicyRules.NONE);
    }
}
